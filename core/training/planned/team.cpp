#include "core/training/planned/team.h"

#include "core/basics/scope_exit.h"
#include "core/platform/system.h"
#include "core/training/libtorch.h"

namespace breakeven::planned {
namespace {

// On Windows oneDNN has Microsoft's OpenMP, which cannot tell that it is inside a region of LibTorch's.
template <typename Function>
Function* microsofts(const char* name) {
  return os::is_windows ? reinterpret_cast<Function*>(os::library_function("vcomp140.dll", name)) : nullptr;
}

}  // namespace

Team::Team(std::size_t size)
    : slots_(at::empty({static_cast<std::int64_t>(size)}, at::kByte)),
      loop_(at::TensorIterator::nullary_op(slots_)) {}

// at::parallel_for would be compiled here without OpenMP, and so run on one thread. This loop is LibTorch's
// own.
void Team::run(const std::function<void(std::size_t)>& work) {
  static auto* const get_threads = microsofts<int()>("omp_get_max_threads");
  static auto* const set_threads = microsofts<void(int)>("omp_set_num_threads");
  const int before = get_threads != nullptr ? get_threads() : 0;
  const ScopeExit restore([&] {
    if (set_threads != nullptr) set_threads(before);
  });
  const auto* start = static_cast<const char*>(slots_.const_data_ptr());
  loop_.for_each(
      [&](char** slot, const std::int64_t*, std::int64_t count, std::int64_t) {
        if (set_threads != nullptr) set_threads(1);
        for (std::int64_t i = 0; i < count; ++i) work(*slot - start + i);
      },
      1);
}

}  // namespace breakeven::planned
