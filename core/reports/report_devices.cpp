#include <fmt/ranges.h>

#include "core/reports/report.h"
#include "core/wording/format.h"

namespace breakeven {

std::string machine_line(const Machine& machine) {
  std::string line = machine.cpu + ", " + worded("count:cores", machine.cores);
  if (machine.slower_cores > 0) line += worded("report:them-slower", *machine.slower_cores);
  if (machine.threads != machine.cores) line += ", " + worded("detail:threads", machine.threads);
  if (machine.memory_bytes) line += ", " + format_bytes(static_cast<double>(*machine.memory_bytes));
  line += " · " + machine.os + " · " + worded("report:libtorch", machine.libtorch, machine.blas);
  if (machine.on_battery == true) line += " · " + worded("comparison:battery");
  if (machine.low_power == true) line += " · " + worded("comparison:low-power-mode");
  return line;
}

std::string device_details(const DeviceInfo& device) {
  Names details;
  if (device.memory_bytes) details.push_back(format_bytes(static_cast<double>(*device.memory_bytes)));
  for (const auto& [key, value] : device.facts) details.push_back(term(key) + " " + value);
  return fmt::format("{}", fmt::join(details, ", "));
}

Table device_table(const DeviceList& list) {
  Table table{
      {worded("report:device"), worded("report:kind"), worded("report:name"), worded("report:details")}};
  for (const DeviceInfo& device : list.devices) {
    if (device.same_as) continue;
    std::string ids = to_string(device.id);
    std::string routes = device.route;
    for (const DeviceInfo& other : list.devices) {
      if (!other.same_as || list.card_of(other.id) != device.id) continue;
      ids += worded("report:or", to_string(other.id));
      if (other.route != device.route) routes += worded("report:or", other.route);
    }
    const std::string kind = device.gpu                          ? worded("report:gpu", routes)
                             : device.id.type == DeviceType::cpu ? "CPU"
                                                                 : worded("report:cpu", routes);
    table.rows.push_back({ids, kind, device.name, device_details(device)});
  }
  return table;
}

}  // namespace breakeven
