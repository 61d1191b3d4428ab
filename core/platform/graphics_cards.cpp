#include "core/platform/graphics_cards.h"

#include <array>

#include "core/basics/errors.h"
#include "core/platform/driver.h"
#include "core/platform/system.h"

namespace breakeven {
namespace {

// HIP mirrors CUDA's driver calls under another prefix.
GraphicsDriver ask(const Driver& driver, bool cuda) {
  const std::string prefix = cuda ? "cu" : "hip";
  const int status = driver.call(prefix + "Init", 0U);
  GraphicsDriver found{.installed = status != -1, .error = std::max(status, 0)};
  driver.call(prefix + "DriverGetVersion", &found.version);
  int count = 0;
  if (status == 0) driver.call(cuda ? "cuDeviceGetCount" : "hipGetDeviceCount", &count);
  for (int index = 0; index < count; ++index) {
    int device = 0;
    std::array<char, 256> name{};
    std::size_t memory = 0;
    driver.call(prefix + "DeviceGet", &device, index);
    driver.call(prefix + "DeviceGetName", name.data(), static_cast<int>(name.size() - 1), device);
    driver.call(cuda ? "cuDeviceTotalMem_v2" : "hipDeviceTotalMem", &memory, device);
    const auto attribute = [&](int number) {
      int value = 0;
      if (cuda) driver.call("cuDeviceGetAttribute", &value, number, device);
      return value;
    };
    constexpr int integrated = 18;
    constexpr int capability_major = 75;
    constexpr int capability_minor = 76;
    found.cards.push_back({name.data(), static_cast<std::int64_t>(memory),
                           (attribute(capability_major) * 10) + attribute(capability_minor),
                           attribute(integrated) != 0});
  }
  return found;
}

}  // namespace

GraphicsDriver ask_nvidia_driver() {
  return ask(Driver(os::is_windows ? "nvcuda.dll" : "libcuda.so.1"), true);
}

GraphicsDriver ask_rocm_driver() { return ask(Driver("libamdhip64.so"), false); }

std::string cuda_version_text(int version) {
  return fmt::format("{}.{}", version / 1000, version % 1000 / 10);
}

// The rule of libtorch_variant in packaging/environment.
int newest_cuda_for(const GraphicsDriver& driver) {
  int oldest = 0;
  for (const GraphicsCard& card : driver.cards) {
    if (card.capability >= 50 && (oldest == 0 || card.capability < oldest)) oldest = card.capability;
  }
  return driver.version >= 13000 && oldest >= 75 ? 13 : driver.version >= 12000 && oldest > 0 ? 12 : 0;
}

Note why_no_cuda(const GraphicsDriver& driver, const std::optional<CudaBuild>& build) {
  constexpr int no_device = 100;
  if (!driver.installed) {
    return build ? Note(
                       "This build has CUDA {version}, but no NVIDIA driver is installed. If the computer "
                       "has an NVIDIA card, install its driver.",
                       cuda_version_text(build->version))
                 : Note("No NVIDIA driver is installed.");
  }
  if (driver.error != 0 && driver.error != no_device) {
    return Note(
        "The NVIDIA driver does not start (CUDA error {error}). Restart the computer, or reinstall the "
        "driver.",
        driver.error);
  }
  if (driver.cards.empty() || !build)
    return Note("The NVIDIA driver shows no card. Check that CUDA_VISIBLE_DEVICES does not hide it.");
  return Note(
      "LibTorch cannot use {card}: this build needs CUDA {needed}, and the driver supports {supported}. "
      "Update the driver.",
      driver.cards.front().name, cuda_version_text(build->version), cuda_version_text(driver.version));
}

std::optional<Note> why_card_is_unusable(const GraphicsCard& card, const CudaBuild& build) {
  if (card.capability == 0 || card.capability >= build.oldest_capability) return std::nullopt;
  const Note too_old =
      Note("{card} has compute capability {capability:.1f}, and this build of CUDA starts at {oldest:.1f}.",
           card.name, card.capability / 10.0, build.oldest_capability / 10.0);
  const bool suits_cuda_12 = card.capability >= 50 && build.version >= 13000;
  return sentences({too_old, suits_cuda_12 ? Note("Use the CUDA 12 build.") : Note("Use its OpenCL route.")});
}

}  // namespace breakeven
