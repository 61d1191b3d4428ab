#pragma once

#include "core/protocol/step.h"

namespace breakeven {

// `gpu` stands for the best one present, until resolve_devices replaces it.
enum class DeviceType : std::uint8_t { cpu, gpu, cuda, mps, xpu, opencl, dml };

// What planning must know of a type of device.
struct DeviceKind {
  DeviceType type{};
  std::string word;   // in a SPEC
  std::string route;  // its usual one
  bool numbered = true;
  bool native = true;  // PyTorch's own. Any other computes in fp32 only, and may be a second route to a card
  std::vector<Step> prepared_steps;  // that the fastest recipe may take, the best first
  bool plans_convolutions = true;    // in its planned step
  bool fuses_optimizer = true;
  bool pins_memory = false;
  bool has_cudnn = false;
  bool gains_from_half = false;   // precision
  bool inlines_backward = false;  // the backward pass can stay on the calling thread
  bool remembers_sizes = false;   // it keeps a plan for each input size, for the whole process
  bool shares_kernels = false;    // freeing one contender's memory drops the compiled kernels of all
  bool unfolds_inputs = false;    // of a convolution, which takes memory
  bool distributes = false;       // DistributedDataParallel has a backend for it
  bool disturbs_process = false;  // it breaks the backward pass of other devices there
};

inline const std::vector<DeviceKind>& device_kinds() {
  static const std::vector<DeviceKind> kinds{
      {.type = DeviceType::cpu,
       .word = "cpu",
       .route = "CPU",
       .numbered = false,
       .prepared_steps = {Step::planned, Step::compiled},
       .distributes = true},
      {.type = DeviceType::gpu, .word = "gpu", .numbered = false, .distributes = true},
      {.type = DeviceType::cuda,
       .word = "cuda",
       .route = "CUDA",
       .prepared_steps = {Step::graph, Step::compiled},
       .pins_memory = true,
       .has_cudnn = true,
       .gains_from_half = true,
       .inlines_backward = true,
       .remembers_sizes = true,
       .distributes = true},
      {.type = DeviceType::mps,
       .word = "mps",
       .route = "MPS",
       .numbered = false,
       .remembers_sizes = true,
       .shares_kernels = true},
      {.type = DeviceType::xpu,
       .word = "xpu",
       .route = "XPU",
       .prepared_steps = {Step::compiled},
       .pins_memory = true,
       .gains_from_half = true},
      {.type = DeviceType::opencl,
       .word = "opencl",
       .route = "OpenCL",
       .native = false,
       .prepared_steps = {Step::planned},
       .plans_convolutions = false,
       .inlines_backward = true,
       .unfolds_inputs = true,
       .disturbs_process = true},
      {.type = DeviceType::dml,
       .word = "dml",
       .route = "DirectML",
       .native = false,
       .fuses_optimizer = false},
  };
  return kinds;
}

inline const DeviceKind& kind_of(DeviceType type) {
  return *std::ranges::find(device_kinds(), type, &DeviceKind::type);
}

inline Names names_of(DeviceType /*tag*/) {
  Names words(device_kinds().size());
  for (const DeviceKind& kind : device_kinds()) words.at(static_cast<std::size_t>(kind.type)) = kind.word;
  return words;
}

}  // namespace breakeven
