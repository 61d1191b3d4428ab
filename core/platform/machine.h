#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace breakeven {

// The conditions of a measurement. Nothing here identifies a person or a computer.
struct Machine {
  std::string os;
  std::string cpu;
  int cores = 1;
  int threads = 1;
  std::optional<std::int64_t> memory_bytes;
  std::optional<bool> on_battery;
  std::optional<bool> low_power;
  bool debug_build = false;
  std::string app_version;
  std::string libtorch;
  std::string blas;
  std::optional<int> slower_cores;  // among `cores`; older results do not say
  std::optional<std::string> power_mode;
  std::optional<bool> has_fp16;  // the processor's own arithmetic
  std::optional<bool> has_bf16;
  std::optional<double> cpu_quota;  // in cores, of a container; `cores` and `threads` stay within it
  std::optional<bool> emulated;     // by Windows on Arm

  [[nodiscard]] int fastest_cores() const { return cores - slower_cores.value_or(0); }
  bool operator==(const Machine&) const = default;
};

// Everything but `libtorch` and `blas`, which the training room knows.
Machine describe_machine();

std::string app_version();

}  // namespace breakeven
