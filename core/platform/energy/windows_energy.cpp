// Windows: the Energy Meter Interface, as its performance counters show it.
#include <windows.h>

#include <pdh.h>

#include <map>
#include <memory>

#include "core/basics/text.h"
#include "core/platform/energy/energy_meters.h"

namespace breakeven::os {
namespace {

class EnergyCounters {
 public:
  EnergyCounters() {
    if (PdhOpenQueryA(nullptr, 0, &query_) == ERROR_SUCCESS)
      PdhAddEnglishCounterA(query_, "\\Energy Meter(*)\\Energy", 0, &counter_);
  }
  EnergyCounters(const EnergyCounters&) = delete;
  EnergyCounters& operator=(const EnergyCounters&) = delete;
  ~EnergyCounters() {
    if (query_ != nullptr) PdhCloseQuery(query_);
  }

  // Joules by channel.
  [[nodiscard]] std::map<std::string, double> read() const {
    if (counter_ == nullptr || PdhCollectQueryData(query_) != ERROR_SUCCESS) return {};
    DWORD bytes = 0;
    DWORD count = 0;
    PdhGetRawCounterArrayA(counter_, &bytes, &count, nullptr);
    std::vector<PDH_RAW_COUNTER_ITEM_A> items((bytes / sizeof(PDH_RAW_COUNTER_ITEM_A)) +
                                              1);  // and their names
    if (PdhGetRawCounterArrayA(counter_, &bytes, &count, items.data()) != ERROR_SUCCESS) return {};
    constexpr double picowatt_hour = 3.6e-9;
    std::map<std::string, double> joules;
    for (DWORD i = 0; i < count; ++i)
      joules[items[i].szName] = static_cast<double>(items[i].RawValue.FirstValue) * picowatt_hour;
    return joules;
  }

 private:
  PDH_HQUERY query_ = nullptr;
  PDH_HCOUNTER counter_ = nullptr;
};

}  // namespace

// The channels for cores and graphics repeat their package's.
std::vector<EnergyMeter> energy_meters(const std::filesystem::path& /*sys*/) {
  const auto counters = std::make_shared<EnergyCounters>();
  std::vector<EnergyMeter> meters;
  for (const auto& channel : counters->read()) {
    const std::string name = channel.first;
    const bool package = lower(name).ends_with("_pkg");
    if (!package && !lower(name).ends_with("_dram")) continue;
    // Laptops list a channel for memory that never moves.
    if (channel.second <= 0) continue;
    meters.push_back(
        {name, package ? EnergyMeter::Covers::processor : EnergyMeter::Covers::memory, [counters, name] {
           const auto joules = counters->read();
           return joules.contains(name) ? std::optional(joules.at(name)) : std::nullopt;
         }});
  }
  return meters;
}

}  // namespace breakeven::os
