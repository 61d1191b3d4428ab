#include "core/opencl/allocator.h"

#include "core/basics/errors.h"
#include "core/basics/stored.h"

namespace breakeven::opencl {
namespace {

struct Block {
  cl::Buffer buffer;
  std::int64_t bytes = 0;
  c10::DeviceIndex device = 0;
};

struct Pool {
  std::unordered_map<std::int64_t, std::vector<std::unique_ptr<Block>>> kept;
  std::int64_t budget = 0;
  std::int64_t used = 0;
  std::int64_t reserved = 0;  // used and kept
  std::int64_t peak = 0;

  void drop_kept() {
    kept.clear();
    reserved = used;
  }
};

class Allocator final : public c10::DeviceAllocator {
 public:
  c10::DataPtr allocate(std::size_t size) override {
    const c10::Device where(at::kPrivateUse1, current_device());
    const auto bytes = static_cast<std::int64_t>((std::max<std::size_t>(size, 1) + 63) / 64 * 64);
    const std::scoped_lock lock(mutex_);
    Pool& pool = pool_of(where.index());
    std::unique_ptr<Block> block;
    if (auto& spare = pool.kept[bytes]; !spare.empty()) {
      block = std::move(spare.back());
      spare.pop_back();
    } else {
      block = create(pool, where.index(), bytes);
    }
    pool.used += bytes;
    pool.peak = std::max(pool.peak, pool.used);
    Block* held = block.release();
    return {held, held, release, where};
  }

  void copy_data(void* /*to*/, const void* /*from*/, std::size_t /*count*/) const override {
    TORCH_CHECK_NOT_IMPLEMENTED(false, "OpenCL storage cannot be copied by address");
  }

  bool initialized() override { return true; }
  void recordStream(const c10::DataPtr& /*data*/, c10::Stream /*stream*/) override {}  // there is only one
  void resetAccumulatedStats(c10::DeviceIndex /*index*/) override {}                   // none are kept

  void emptyCache(c10::MempoolId_t /*pool*/) override {
    const std::scoped_lock lock(mutex_);
    for (auto& [index, pool] : pools_) pool.drop_kept();
  }

  c10::CachingDeviceAllocator::DeviceStats getDeviceStats(c10::DeviceIndex index) override {
    const std::scoped_lock lock(mutex_);
    c10::CachingDeviceAllocator::DeviceStats stats;
    stats.allocated_bytes[0].current = pool_of(index).used;
    stats.allocated_bytes[0].peak = pool_of(index).peak;
    stats.reserved_bytes[0].current = pool_of(index).reserved;
    return stats;
  }

  void resetPeakStats(c10::DeviceIndex index) override {
    const std::scoped_lock lock(mutex_);
    pool_of(index).peak = pool_of(index).used;
  }

 private:
  Pool& pool_of(c10::DeviceIndex index) {
    Pool& pool = pools_[index];
    if (pool.budget == 0) pool.budget = memory_budget(device(index).handle);
    return pool;
  }

  static std::unique_ptr<Block> create(Pool& pool, c10::DeviceIndex index, std::int64_t bytes) {
    const Device& target = device(index);
    const auto largest = static_cast<std::int64_t>(target.handle.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>());
    if (pool.used + bytes > pool.budget || bytes > largest)
      fail(coded("opencl:tensor-too-large", int{index}, bytes, pool.used, pool.budget, largest));
    // With input sizes that keep changing, kept buffers are seldom reused and would pile up.
    if (pool.reserved + bytes > std::min(pool.budget, (3 * pool.peak) + 100'000'000)) pool.drop_kept();
    auto block = std::make_unique<Block>(Block{make_buffer(target, bytes), bytes, index});
    pool.reserved += bytes;
    return block;
  }

  static void release(void* context) {
    std::unique_ptr<Block> block(static_cast<Block*>(context));
    auto& self = static_cast<Allocator&>(allocator());
    const std::scoped_lock lock(self.mutex_);
    Pool& pool = self.pools_[block->device];
    pool.used -= block->bytes;
    auto& spare = pool.kept[block->bytes];
    spare.push_back(std::move(block));
  }

  std::mutex mutex_;
  std::map<c10::DeviceIndex, Pool> pools_;
};

}  // namespace

c10::DeviceAllocator& allocator() {
  static auto* const instance = new Allocator;
  return *instance;
}

cl_mem buffer_of(const at::Tensor& tensor) {
  TORCH_CHECK(tensor.is_privateuseone(), "An OpenCL operator was given a tensor on ", tensor.device(), ".");
  return static_cast<const Block*>(tensor.storage().data_ptr().get_context())->buffer();
}

c10::DeviceIndex& current_device() {
  thread_local c10::DeviceIndex index = 0;
  return index;
}

}  // namespace breakeven::opencl
