#include "core/platform/energy_meters.h"

#include "core/platform/system.h"

namespace breakeven {
namespace {

// 0 is success.
template <typename... Arguments>
int nvml(const char* name, Arguments... arguments) {
  auto* function = reinterpret_cast<int (*)(Arguments...)>(
      os::library_function(os::is_windows ? "nvml.dll" : "libnvidia-ml.so.1", name));
  return function == nullptr ? -1 : function(arguments...);
}

}  // namespace

// Every card counts for every contender, so it does not matter that NVML numbers them in its own way.
std::vector<EnergyMeter> find_energy_meters() {
  std::vector<EnergyMeter> meters = os::energy_meters();
  static const bool started = nvml("nvmlInit_v2") == 0;
  unsigned cards = 0;
  if (started) nvml("nvmlDeviceGetCount_v2", &cards);
  for (unsigned index = 0; index < cards; ++index) {
    void* card = nullptr;
    if (nvml("nvmlDeviceGetHandleByIndex_v2", index, &card) != 0) continue;
    meters.push_back(
        {"NVML " + std::to_string(index), EnergyMeter::Covers::card, [card]() -> std::optional<double> {
           unsigned long long millijoules = 0;
           if (nvml("nvmlDeviceGetTotalEnergyConsumption", card, &millijoules) != 0) return std::nullopt;
           return static_cast<double>(millijoules) / 1e3;
         }});
  }
  std::erase_if(meters, [](const EnergyMeter& meter) { return !meter.read(); });
  return meters;
}

}  // namespace breakeven
