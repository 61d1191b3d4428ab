#include "core/training/accelerator.h"
#include "core/basics/stored.h"

namespace breakeven {
namespace {

at::Device torch_device(const DeviceId& id) {
  const auto index = static_cast<at::DeviceIndex>(id.index);
  switch (id.type) {
    case DeviceType::cpu: return at::kCPU;
    case DeviceType::cuda: return {at::kCUDA, index};
    case DeviceType::mps: return {at::kMPS, 0};
    case DeviceType::xpu: return {at::kXPU, index};
    case DeviceType::opencl: return {at::kPrivateUse1, index};
    default: fail(coded("engine:libtorch-no-device", to_string(id)));
  }
}

// MPS has the generic allocator only from LibTorch 2.13, and asking an allocator before its first use is an
// error.
c10::DeviceAllocator* allocator_of(at::Device device) {
  auto* allocator =
      device.is_cpu() ? nullptr : dynamic_cast<c10::DeviceAllocator*>(c10::GetAllocator(device.type()));
  return allocator != nullptr && allocator->initialized() ? allocator : nullptr;
}

}  // namespace

std::vector<at::Device> torch_devices(const Plan& plan) {
  std::vector<at::Device> devices;
  std::ranges::transform(plan.devices, std::back_inserter(devices), torch_device);
  return devices;
}

// A steady clock and a full wait, because timing events can hang on MPS.
Timer timer_for(const std::vector<at::Device>& devices) {
  return {[devices] {
    for (const at::Device device : devices) {
      if (device.is_mps()) {
        torch::mps::synchronize();
      } else if (!device.is_cpu()) {
        at::accelerator::synchronizeDevice(device.index());
      }
    }
  }};
}

void reset_peak_memory(at::Device device) {
  if (auto* allocator = allocator_of(device)) allocator->resetPeakStats(device.index());
}

std::optional<std::int64_t> allocated_memory(at::Device device, bool peak) {
  auto* allocator = allocator_of(device);
  if (allocator == nullptr) return std::nullopt;
  const auto bytes = allocator->getDeviceStats(device.index()).allocated_bytes[0];
  return peak ? bytes.peak : bytes.current;
}

void release_cached_memory(at::Device device) {
  if (device.is_mps()) {
    at::detail::getMPSHooks().emptyCache();
  } else if (auto* allocator = allocator_of(device)) {
    allocator->emptyCache();
  }
}

}  // namespace breakeven
