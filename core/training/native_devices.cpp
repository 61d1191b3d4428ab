#include "core/platform/control_group.h"
#include "core/platform/files.h"
#include "core/platform/graphics_cards.h"
#include "core/platform/system.h"
#include "core/training/cpu_libraries.h"
#include "core/training/libtorch.h"
#include "core/training/process_settings.h"
#include "core/training/training.h"

#ifdef __APPLE__
#if TORCH_VERSION_MINOR >= 13 && defined(__aarch64__)
#include <ATen/mps/MPSDevice.h>
#define BREAKEVEN_NAMES_MPS
#endif
#endif

namespace breakeven {
namespace {

// The build's settings list each architecture as "code=sm_75".
CudaBuild cuda_build() {
  CudaBuild build{.version = static_cast<int>(at::globalContext().versionCUDART())};
  const std::string config = at::show_config();
  for (auto at = config.find("sm_"); at != std::string::npos; at = config.find("sm_", at + 1)) {
    const std::size_t end = config.find_first_not_of("0123456789", at + 3);
    const auto capability = static_cast<int>(parse_integer(config.substr(at + 3, end - at - 3)).value_or(0));
    if (capability > 0 && (build.oldest_capability == 0 || capability < build.oldest_capability))
      build.oldest_capability = capability;
  }
  return build;
}

// ROCm builds of LibTorch call their devices "cuda" too.
void probe_cuda(DeviceList& list) {
  if (at::detail::getMPSHooks().isBuilt()) return;  // no Mac has CUDA
  at::Context& context = at::globalContext();
  const bool rocm = at::Context::hasROCM();
  const bool built = at::detail::getCUDAHooks().isBuilt();
  const GraphicsDriver driver = rocm ? ask_rocm_driver() : ask_nvidia_driver();
  const auto build = built && !rocm ? std::optional(cuda_build()) : std::nullopt;
  const int count = built && (rocm || driver.installed) ? static_cast<int>(torch::cuda::device_count()) : 0;
  if (count == 0 && rocm) {
    list.notes.push_back(Note("This build has ROCm, but it finds no AMD card. Check the amdgpu driver."));
  } else if (!build && !rocm && !driver.cards.empty()) {
    list.card_without_cuda = CardWithoutCuda{driver.cards.front().name, newest_cuda_for(driver)};
  } else if (count == 0) {
    Notes& notes = build || driver.installed ? list.notes : list.absent_drivers;
    notes.push_back(why_no_cuda(driver, build));
  }
  for (int index = 0; index < count; ++index) {
    const GraphicsCard card =
        index < std::ssize(driver.cards) ? driver.cards[index] : GraphicsCard{fmt::format("GPU {}", index)};
    if (const auto reason = build ? why_card_is_unusable(card, *build) : std::nullopt) {
      list.notes.push_back(*reason);
      continue;
    }
    DeviceInfo device{{DeviceType::cuda, index}, card.name, rocm ? "ROCm" : "CUDA", true, card.integrated};
    if (card.memory_bytes > 0) device.memory_bytes = card.memory_bytes;
    if (card.capability > 0) device.facts[fact::capability] = fmt::format("{:.1f}", card.capability / 10.0);
    if (build) device.facts["CUDA"] = cuda_version_text(build->version);
    if (build && context.hasCuDNN()) {
      const auto cudnn = context.versionCuDNN();
      device.facts["cuDNN"] = fmt::format("{}.{}.{}", cudnn / 10000, cudnn % 10000 / 100, cudnn % 100);
    }
    list.devices.push_back(device);
  }
}

void probe_mps([[maybe_unused]] DeviceList& list) {
#ifdef __APPLE__
  if (!torch::mps::is_available()) {
    list.notes.push_back(
        Note("Apple's GPU (MPS) is not available. It needs macOS 14 or later, and many virtual machines lack "
             "it."));
    return;
  }
  DeviceInfo device{{DeviceType::mps}, os::cpu_name() + " GPU", "MPS", true};
#ifdef BREAKEVEN_NAMES_MPS
  device.name = at::mps::MPSDevice::getInstance()->getName();
  device.facts[as_term("GPU cores")] = std::to_string(at::mps::MPSDevice::getInstance()->getCoreCount());
#endif
  device.memory_bytes = static_cast<std::int64_t>(at::detail::getMPSHooks().getRecommendedMaxMemory());
  list.devices.push_back(device);
#endif
}

// LibTorch names an XPU only through SYCL's headers.
void probe_xpu(DeviceList& list) {
  for (int index = 0; index < static_cast<int>(torch::xpu::device_count()); ++index) {
    list.devices.push_back({{DeviceType::xpu, index}, fmt::format("Intel GPU {}", index), "XPU", true});
  }
}

}  // namespace

DeviceList probe_native_devices() {
  DeviceList list{{{.name = os::cpu_name(),
                    .route = "CPU",
                    .memory_bytes = os::total_memory(),
                    .threads = default_threads(),
                    .facts = {{as_term("cores"), std::to_string(os::cpu_cores())},
                              {as_term("threads"), std::to_string(within_cpu_quota(os::cpu_threads()))},
                              {as_term("instructions"), at::get_cpu_capability()}}}}};
  if (const int slower = os::slower_cores(); slower > 0)
    list.devices.front().facts[as_term("slower cores")] = std::to_string(slower);
  for (const auto probe : {probe_cuda, probe_mps, probe_xpu}) {
    try {
      probe(list);
    } catch (const std::exception& error) {
      list.notes.push_back(Note("Looking for a GPU failed: {cause}", split(error.what(), '\n').front()));
    }
  }
  return list;
}

// The program may have been built without CUDA, and so not import it.
void load_cuda_beside_program() {
  const std::filesystem::path folder = os::executable().parent_path();
  const std::filesystem::path library =
      os::is_windows ? folder / "torch_cuda.dll" : folder / "../lib/libtorch_cuda.so";
  if (std::error_code error; !std::filesystem::exists(library, error)) return;
  os::library_function(os::is_windows ? "torch_cuda.dll" : "libtorch_cuda.so", "");
  if (!at::detail::getCUDAHooks().isBuilt())
    fail("{library} does not load. Remove CUDA, and add it again.", utf8(library));
}

Facts torch_versions() { return {{"libtorch", TORCH_VERSION}, {"blas", blas_name()}}; }

}  // namespace breakeven
