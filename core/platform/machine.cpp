#include "core/platform/machine.h"

#include "core/basics/errors.h"
#include "core/basics/format.h"
#include "core/platform/system.h"

namespace breakeven {

Machine describe_machine() {
  Machine machine{.os = os::name(),
                  .cpu = os::cpu_name(),
                  .cores = os::cpu_cores(),
                  .threads = os::cpu_threads(),
                  .memory_bytes = os::total_memory(),
                  .on_battery = os::on_battery(),
                  .low_power = os::low_power_mode(),
                  .app_version = app_version()};
#ifndef NDEBUG
  machine.debug_build = true;
#endif
  return machine;
}

std::string machine_line(const Machine& machine) {
  std::string line = machine.cpu + ", " + count_of(machine.cores, "core");
  if (machine.threads != machine.cores) line += ", " + count_of(machine.threads, "thread");
  if (machine.memory_bytes) line += ", " + format_bytes(static_cast<double>(*machine.memory_bytes));
  line += fmt::format(" · {} · LibTorch {} ({})", machine.os, machine.libtorch, machine.blas);
  if (machine.on_battery == true) line += " · on battery";
  if (machine.low_power == true) line += " · low-power mode";
  return line;
}

std::string app_version() { return BREAKEVEN_VERSION; }

}  // namespace breakeven
