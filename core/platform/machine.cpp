#include "core/platform/machine.h"

#include "core/basics/errors.h"
#include "core/platform/control_group.h"
#include "core/platform/system.h"

namespace breakeven {

Machine describe_machine() {
  Machine machine{.os = os::name(),
                  .cpu = os::cpu_name(),
                  .cores = os::cpu_cores(),
                  .threads = os::cpu_threads(),
                  .memory_bytes = os::total_memory(),
                  .on_battery = os::on_battery(),
                  .app_version = app_version(),
                  .slower_cores = os::slower_cores()};
  // Left unset otherwise, so that this computer equals itself in results that lack the field.
  if (os::is_emulated()) machine.emulated = true;
  if (const auto quota = cpu_quota(); quota && *quota < machine.threads) {
    const int fastest = machine.fastest_cores();
    machine.cpu_quota = quota;
    machine.cores = within_cpu_quota(machine.cores, quota);
    machine.threads = within_cpu_quota(machine.threads, quota);
    machine.slower_cores = std::max(machine.cores - fastest, 0);
  }
  if (const auto mode = os::power_mode()) {
    machine.power_mode = mode->name;
    machine.low_power = mode->saves_power;
  }
  if (const auto half = os::half_arithmetic()) {
    machine.has_fp16 = half->fp16;
    machine.has_bf16 = half->bf16;
  }
#ifndef NDEBUG
  machine.debug_build = true;
#endif
  return machine;
}

std::string app_version() { return BREAKEVEN_VERSION; }

}  // namespace breakeven
