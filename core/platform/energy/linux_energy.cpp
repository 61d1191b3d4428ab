// Linux: the kernel's powercap and hwmon files.
#include <algorithm>
#include <fstream>
#include <set>

#include "core/platform/energy/energy_meters.h"

namespace breakeven::os {
namespace {

using Covers = EnergyMeter::Covers;

template <typename T>
std::optional<T> first_word(const std::filesystem::path& file) {
  T value{};
  return std::ifstream(file) >> value ? std::optional(value) : std::nullopt;
}

auto millionths_in(const std::filesystem::path& file) {
  return [file] {
    const auto value = first_word<double>(file);
    return value ? std::optional(*value / 1e6) : std::nullopt;
  };
}

std::set<std::filesystem::path> entries_of(const std::filesystem::path& folder) {
  std::error_code missing;
  return {std::filesystem::directory_iterator(folder, missing), {}};
}

// A package's zones for cores and graphics repeat it, as intel-rapl-mmio does. AMD's have Intel's name too.
void add_rapl(std::vector<EnergyMeter>& meters, const std::filesystem::path& zone) {
  const std::string name = first_word<std::string>(zone / "name").value_or("");
  const bool package = name.starts_with("package");
  if (!zone.filename().string().starts_with("intel-rapl:") || (!package && name != "dram" && name != "psys"))
    return;
  meters.push_back({"RAPL " + name,
                    package          ? Covers::processor
                    : name == "dram" ? Covers::memory
                                     : Covers::computer,
                    millionths_in(zone / "energy_uj"), false,
                    millionths_in(zone / "max_energy_range_uj")().value_or(0)});
}

// Only AMD's integrated GPUs have a second voltage, and their power takes in the CPU's.
void add_hwmon(std::vector<EnergyMeter>& meters, const std::filesystem::path& chip, bool has_package) {
  const std::string name = first_word<std::string>(chip / "name").value_or("");
  if (name == "i915" || name == "xe")
    meters.push_back({"hwmon " + name, Covers::card, millionths_in(chip / "energy1_input")});
  const bool integrated = first_word<std::string>(chip / "in1_label") == "vddnb";
  if (name != "amdgpu" || (integrated && has_package)) return;
  const char* power = first_word<double>(chip / "power1_average") ? "power1_average" : "power1_input";
  meters.push_back(
      {"hwmon amdgpu", integrated ? Covers::processor : Covers::card, millionths_in(chip / power), true});
}

}  // namespace

// As a rule only root may read powercap, but an administrator may have opened it.
std::vector<EnergyMeter> energy_meters(const std::filesystem::path& sys) {
  std::vector<EnergyMeter> meters;
  const auto unreadable = [](const EnergyMeter& meter) { return !meter.read(); };
  for (const std::filesystem::path& zone : entries_of(sys / "class/powercap")) add_rapl(meters, zone);
  std::erase_if(meters, unreadable);
  const bool has_package = std::ranges::count(meters, Covers::processor, &EnergyMeter::covers) > 0;
  for (const std::filesystem::path& chip : entries_of(sys / "class/hwmon"))
    add_hwmon(meters, chip, has_package);
  std::erase_if(meters, unreadable);
  return meters;
}

}  // namespace breakeven::os
