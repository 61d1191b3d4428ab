#include "core/training/process_settings.h"

#include <thread>

#include "core/platform/control_group.h"
#include "core/platform/system.h"
#include "core/training/cpu_libraries.h"
#include "core/training/libtorch.h"
#include "core/training/planned/team.h"

namespace breakeven {
namespace {

template <typename Function>
Function* openmp(const char* name) {
  return reinterpret_cast<Function*>(os::loaded_function(name));
}

void on_every_thread(const std::function<void()>& action) {
  planned::Team(at::get_num_threads()).run([&](std::size_t) { action(); });
}

// LLVM's OpenMP spins for 200 ms after its last task, which slows a rival in another process by more than
// a tenth. A block time of 0 for one small task sends its threads to sleep at once.
void park_threads() {
  static auto* const get_block_time = openmp<int()>("kmp_get_blocktime");
  static auto* const set_block_time = openmp<void(int)>("kmp_set_blocktime");
  if (get_block_time == nullptr || set_block_time == nullptr) return;
  const int block_time = get_block_time();
  set_block_time(0);
  on_every_thread([] {});
  set_block_time(block_time);
}

void apply(const Plan& plan, int threads) {
  at::Context& context = at::globalContext();
  context.setBenchmarkCuDNN(plan.cudnn_benchmark);
  context.setDeterministicCuDNN(plan.deterministic);
  // cuDNN's default is TF32, which would make "fp32" untrue.
  context.setAllowTF32CuDNN(plan.precision == Precision::tf32);
  context.setAllowTF32CuBLAS(plan.precision == Precision::tf32);
  // A backward pass on a device is handed to another thread and waited for, which only several devices need.
  c10::AutogradState::get_tls_state().set_multithreading_enabled(!plan.inline_backward);
  context.setUserEnabledNNPACK(plan.nnpack);
  if (at::get_num_threads() != threads) at::set_num_threads(threads);
  // These belong to each thread, and LLVM's OpenMP restores the caller's denormal mode when a parallel region
  // ends, so they are set outside as well. The region also wakes the team before the clock starts.
  const auto set_thread = [&] {
    context.setFlushDenormal(plan.flush_denormals);
    limit_accelerate(plan.step == Step::planned ? 1 : threads);  // which shares out the work itself
  };
  set_thread();
  on_every_thread(set_thread);
}

}  // namespace

void wait_out_spinning() {
  if (openmp<int()>("kmp_get_blocktime") == nullptr && openmp<int()>("omp_get_max_threads") != nullptr)
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
}

int default_threads() {
  static const int threads = within_cpu_quota(at::get_num_threads());
  return threads;
}

ProcessSettings::ProcessSettings(const Plan& plan, int threads, std::shared_ptr<CpuMemory> memory) {
  default_threads();
  CpuMemory::use(std::move(memory));
  apply(plan, threads);
}

ProcessSettings::~ProcessSettings() {
  apply(Plan{}, at::get_num_threads());
  park_threads();
  if (at::get_num_threads() != default_threads()) at::set_num_threads(default_threads());
  CpuMemory::use(nullptr);
}

// at::set_num_threads would change every thread's count. The first call lets LibTorch set up this thread,
// which it would otherwise do later, over ours.
void compute_alone_on_this_thread() {
  at::get_num_threads();
  if (auto* set_threads = openmp<void(int)>("omp_set_num_threads")) set_threads(1);
}

}  // namespace breakeven
