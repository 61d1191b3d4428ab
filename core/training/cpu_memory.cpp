#include "core/training/cpu_memory.h"

#include "core/training/libtorch.h"

namespace breakeven {
namespace {

// Stands before each tensor's data. oneDNN frees by bare pointer, so a block must know its own owner.
struct alignas(64) Header {
  std::shared_ptr<CpuMemory> owner;
  std::size_t bytes = 0;
};

class Allocator final : public c10::Allocator {
 public:
  void use(std::shared_ptr<CpuMemory> memory) {
    const std::scoped_lock lock(mutex_);
    current_ = std::move(memory);
  }

  c10::DataPtr allocate(std::size_t size) override {
    if (size == 0) return {nullptr, nullptr, release, at::kCPU};
    std::unique_lock lock(mutex_);
    std::shared_ptr<CpuMemory> owner = current_;
    lock.unlock();
    const std::size_t bytes = size + sizeof(Header);
    void* block = owner ? owner->take(bytes) : c10::alloc_cpu(bytes);
    void* data = new (block) Header{std::move(owner), bytes} + 1;
    return {data, data, release, at::kCPU};
  }

  [[nodiscard]] c10::DeleterFnPtr raw_deleter() const override { return release; }
  void copy_data(void* to, const void* from, std::size_t count) const override {
    default_copy_data(to, from, count);
  }

 private:
  static void release(void* data) {
    if (data == nullptr) return;
    Header* header = static_cast<Header*>(data) - 1;
    const Header facts = std::move(*header);
    std::destroy_at(header);
    if (facts.owner) {
      facts.owner->give_back(header, facts.bytes);
    } else {
      c10::free_cpu(header);
    }
  }

  std::mutex mutex_;
  std::shared_ptr<CpuMemory> current_;
};

}  // namespace

// The allocator is installed once and never destroyed, since tensors may outlive any scope.
void CpuMemory::use(std::shared_ptr<CpuMemory> memory) {
  static Allocator* const allocator = [] {
    auto* installed = new Allocator;
    c10::SetCPUAllocator(installed, 100);
    return installed;
  }();
  allocator->use(std::move(memory));
}

void CpuMemory::close() {
  const std::scoped_lock lock(mutex_);
  keep_freed_ = false;
  drop_kept();
}

std::size_t CpuMemory::peak_bytes() {
  const std::scoped_lock lock(mutex_);
  return peak_bytes_;
}

void* CpuMemory::take(std::size_t bytes) {
  const std::scoped_lock lock(mutex_);
  void* block = nullptr;
  if (const auto found = kept_.find(bytes); found != kept_.end() && !found->second.empty()) {
    block = found->second.back();
    found->second.pop_back();
    kept_bytes_ -= bytes;
  } else {
    block = c10::alloc_cpu(bytes);
  }
  used_bytes_ += bytes;
  peak_bytes_ = std::max(peak_bytes_, used_bytes_);
  return block;
}

// Blocks of sizes that are no longer asked for would pile up, so past twice the peak the cache starts afresh.
void CpuMemory::give_back(void* block, std::size_t bytes) {
  const std::scoped_lock lock(mutex_);
  used_bytes_ -= bytes;
  if (!keep_freed_) {
    c10::free_cpu(block);
    return;
  }
  if (kept_bytes_ + bytes > 2 * peak_bytes_) drop_kept();
  kept_[bytes].push_back(block);
  kept_bytes_ += bytes;
}

void CpuMemory::drop_kept() {
  kept_bytes_ = 0;
  for (const auto& [bytes, blocks] : std::exchange(kept_, {})) std::ranges::for_each(blocks, c10::free_cpu);
}

}  // namespace breakeven
