#pragma once

#include "core/protocol/device_kinds.h"

namespace breakeven {

enum class EngineKind : std::uint8_t { libtorch, python };
inline Names names_of(EngineKind /*tag*/) { return {"libtorch", "python"}; }
// What an engine can do, as its greeting says. Planning takes the rest out of a request, and measuring skips
// what is missing.
struct Abilities {
  std::vector<DeviceType> lacks_devices;
  std::vector<Step> prepared_steps;
  bool tunes_kernels =
      false;  // activations in place, freed tensors kept, an inline backward pass, channels last
  bool restarts_workers = false;  // in every epoch, as PyTorch's DataLoader does
  bool shares_process = false;    // among several contenders
  bool rewinds = false;           // and takes steps that learn nothing, as a warm-up and a profile need
  bool splits_steps = false;      // into phases
  bool evaluates = false;

  [[nodiscard]] bool trains_on(DeviceType type) const { return std::ranges::count(lacks_devices, type) == 0; }
  bool operator==(const Abilities&) const = default;
};

// torch-directml has no C++ interface.
inline Abilities libtorch_abilities() {
  return {.lacks_devices = {DeviceType::dml},
          .prepared_steps = {Step::planned, Step::graph},
          .tunes_kernels = true,
          .shares_process = true,
          .rewinds = true,
          .splits_steps = true,
          .evaluates = true};
}

}  // namespace breakeven
