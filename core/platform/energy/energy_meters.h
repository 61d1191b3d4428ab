#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace breakeven {

// No two meters of processors and cards overlap. A processor's takes in a GPU that is built into it.
struct EnergyMeter {
  enum class Covers : std::uint8_t { processor, card, memory, computer };

  std::string name;
  Covers covers = Covers::processor;
  // Joules since any start, or with `gives_watts` the power now. Nothing if it cannot be read.
  std::function<std::optional<double>()> read;
  bool gives_watts = false;
  double wraps_at = 0;      // joules; 0 if it never does
  bool wakes_card = false;  // reading it keeps a laptop's card from sleeping
};

// All that can be read without administrator rights.
std::vector<EnergyMeter> find_energy_meters();

namespace os {
// The system's own. Linux has them under `sys`, which the others ignore.
std::vector<EnergyMeter> energy_meters(const std::filesystem::path& sys = "/sys");
}  // namespace os

}  // namespace breakeven
