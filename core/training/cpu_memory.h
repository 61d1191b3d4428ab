#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

namespace breakeven {

// One contender's CPU tensors: counts their bytes and, if asked, keeps freed blocks for reuse. The system's
// allocator hands large blocks back to the kernel, and getting them again costs a page fault for every
// 4 kB. A cache of our own behaves alike on every system and can be switched between rounds.
class CpuMemory {
 public:
  explicit CpuMemory(bool keep_freed) : keep_freed_(keep_freed) {}
  CpuMemory(const CpuMemory&) = delete;
  CpuMemory& operator=(const CpuMemory&) = delete;
  ~CpuMemory() { close(); }

  // Sends LibTorch's CPU allocations to `memory`, or with null to the plain allocator.
  static void use(std::shared_ptr<CpuMemory> memory);

  // Frees what is kept, and keeps nothing from now on.
  void close();
  [[nodiscard]] std::size_t peak_bytes();

  void* take(std::size_t bytes);
  void give_back(void* block, std::size_t bytes);

 private:
  void drop_kept();

  std::mutex mutex_;
  bool keep_freed_;
  std::unordered_map<std::size_t, std::vector<void*>> kept_;
  std::size_t kept_bytes_ = 0;
  std::size_t used_bytes_ = 0;
  std::size_t peak_bytes_ = 0;
};

}  // namespace breakeven
