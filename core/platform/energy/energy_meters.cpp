#include "core/platform/energy/energy_meters.h"

#include "core/platform/driver.h"

namespace breakeven {

// Every card counts for every contender, so it does not matter that NVML numbers them in its own way.
std::vector<EnergyMeter> find_energy_meters() {
  std::vector<EnergyMeter> meters = os::energy_meters();
  const Driver nvml(os::is_windows ? "nvml.dll" : "libnvidia-ml.so.1");
  static const bool started = nvml.call("nvmlInit_v2") == 0;
  unsigned cards = 0;
  if (started) nvml.call("nvmlDeviceGetCount_v2", &cards);
  for (unsigned index = 0; index < cards; ++index) {
    void* card = nullptr;
    if (nvml.call("nvmlDeviceGetHandleByIndex_v2", index, &card) != 0) continue;
    meters.push_back(
        {"NVML " + std::to_string(index), EnergyMeter::Covers::card, [nvml, card]() -> std::optional<double> {
           unsigned long long millijoules = 0;
           if (nvml.call("nvmlDeviceGetTotalEnergyConsumption", card, &millijoules) != 0) return std::nullopt;
           return static_cast<double>(millijoules) / 1e3;
         }});
    meters.back().wakes_card = true;
  }
  std::erase_if(meters, [](const EnergyMeter& meter) { return !meter.read(); });
  return meters;
}

}  // namespace breakeven
