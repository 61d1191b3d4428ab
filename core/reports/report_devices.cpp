#include <fmt/ranges.h>

#include "core/basics/format.h"
#include "core/reports/report.h"

namespace breakeven {

std::string machine_line(const Machine& machine) {
  std::string line = machine.cpu + ", " + worded("{cores:#core}", machine.cores);
  if (machine.slower_cores > 0) line += worded(" ({slower_cores} of them slower)", *machine.slower_cores);
  if (machine.threads != machine.cores) line += ", " + worded("{threads:#thread}", machine.threads);
  if (machine.memory_bytes) line += ", " + format_bytes(static_cast<double>(*machine.memory_bytes));
  line += " · " + machine.os;
  if (!machine.libtorch.empty())
    line += " · " + worded("LibTorch {version} ({blas})", machine.libtorch, machine.blas);
  if (machine.on_battery == true) line += " · " + worded("on battery");
  if (machine.low_power == true) line += " · " + worded("low-power mode");
  return line;
}

std::string device_details(const DeviceInfo& device) {
  Names details;
  if (device.memory_bytes) details.push_back(format_bytes(static_cast<double>(*device.memory_bytes)));
  for (const auto& [key, value] : device.facts) details.push_back(term(key) + " " + value);
  return fmt::format("{}", fmt::join(details, ", "));
}

Table device_table(const DeviceList& list) {
  Table table{{worded("Device"), worded("Kind"), worded("Name"), worded("Details")}};
  for (const DeviceInfo& device : list.devices) {
    if (device.same_as) continue;
    Names ids{to_string(device.id)};
    Names all_routes{device.route};
    for (const DeviceInfo& other : list.devices) {
      if (!other.same_as || list.card_of(other.id) != device.id) continue;
      ids.push_back(to_string(other.id));
      add_once(all_routes, other.route);
    }
    const std::string routes = list_of(all_routes, "or");
    const std::string kind = device.gpu                          ? worded("GPU ({routes})", routes)
                             : device.id.type == DeviceType::cpu ? "CPU"
                                                                 : worded("{route} on the CPU", routes);
    table.rows.push_back({list_of(ids, "or"), kind, device.name, device_details(device)});
  }
  return table;
}

}  // namespace breakeven
