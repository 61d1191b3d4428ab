// at::cuda::CUDAGraph, reached by the names of its functions: the program is built without CUDA's headers,
// and meets its libraries only when it runs.
#include "core/training/cuda_graph.h"

#include <c10/core/StreamGuard.h>

#include <array>

#include "core/platform/system.h"
#include "core/training/accelerator.h"

namespace breakeven {
namespace {

template <typename... Arguments>
auto* graph_function(const char* itanium, const char* microsoft) {
  return reinterpret_cast<void (*)(void*, Arguments...)>(
      os::is_windows ? os::library_function("torch_cuda.dll", microsoft)
                     : os::library_function("libtorch_cuda.so", itanium));
}

// The class takes under 1 kB in LibTorch 2.10 to 2.14.
struct alignas(64) GraphBytes {
  std::array<std::byte, 16384> bytes{};
};

}  // namespace

std::function<void()> record_cuda_graph(at::Device device, const std::function<void()>& work) {
  if (!device.is_cuda()) return {};
  using Pool = std::pair<unsigned long long, unsigned long long>;
  auto* const construct =
      graph_function<bool>("_ZN2at4cuda9CUDAGraphC1Eb", "??0CUDAGraph@cuda@at@@QEAA@_N@Z");
  auto* const destroy = graph_function<>("_ZN2at4cuda9CUDAGraphD1Ev", "??1CUDAGraph@cuda@at@@QEAA@XZ");
  auto* const begin = graph_function<Pool, int>(
      "_ZN2at4cuda9CUDAGraph13capture_beginESt4pairIyyE21cudaStreamCaptureMode",
      "?capture_begin@CUDAGraph@cuda@at@@QEAAXU?$pair@_K_K@std@@W4cudaStreamCaptureMode@@@Z");
  auto* const end =
      graph_function<>("_ZN2at4cuda9CUDAGraph11capture_endEv", "?capture_end@CUDAGraph@cuda@at@@QEAAXXZ");
  auto* const replay =
      graph_function<>("_ZN2at4cuda9CUDAGraph6replayEv", "?replay@CUDAGraph@cuda@at@@QEAAXXZ");
  if (construct == nullptr || destroy == nullptr || begin == nullptr || end == nullptr || replay == nullptr)
    return {};

  // The default stream cannot be recorded, and the libraries set up their workspaces for each stream.
  at::accelerator::synchronizeDevice(device.index());
  const c10::StreamGuard aside(c10::impl::VirtualGuardImpl(device.type()).getStreamFromGlobalPool(device));
  for (int i = 0; i < 3; ++i) work();
  at::accelerator::synchronizeDevice(device.index());
  release_cached_memory(
      device);  // the graph has a pool of its own, and nothing can be freed while it records

  const auto bytes = std::make_shared<GraphBytes>();
  construct(bytes.get(), false);
  const std::shared_ptr<void> graph(bytes.get(), [bytes, destroy](void* object) { destroy(object); });
  constexpr int this_thread_only = 1;  // a loader's threads may pin memory meanwhile
  begin(graph.get(), {0, 0}, this_thread_only);
  try {
    work();
  } catch (...) {
    try {
      end(graph.get());  // or the stream would go on recording
    } catch (const std::exception&) {
      // Ignored: the first error says more.
    }
    throw;
  }
  end(graph.get());
  at::accelerator::synchronizeDevice(device.index());
  return [graph, replay] { replay(graph.get()); };
}

}  // namespace breakeven
