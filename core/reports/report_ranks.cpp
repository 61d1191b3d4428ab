// The tables of other computers, and of the ranks of DistributedDataParallel.
#include "core/basics/format.h"
#include "core/reports/report.h"

namespace breakeven {
namespace {

// torchrun numbers the ranks computer by computer.
std::vector<DeviceId> devices_by_rank(const Contender& contender) {
  std::vector<DeviceId> devices;
  for (const Site& site : contender.sites()) {
    std::ranges::copy_if(contender.devices, std::back_inserter(devices),
                         [&](const DeviceId& id) { return id.site == site; });
  }
  return devices;
}

}  // namespace

Table computers_table(const Result& result) {
  Table table{{worded("Contender"), worded("Computer"), worded("Allotted cores"), worded("Other load")}};
  table.tips = {"", "", "", worded("How many of those cores other programs kept busy during its rounds.")};
  for (const ContenderResult& contender : result.contenders) {
    for (const FarComputer& computer : contender.computers) {
      table.rows.push_back({worded(contender.title()), Site{computer.host}.name(),
                            std::to_string(computer.machine.cores),
                            computer.other_load ? fmt::format("{:.1f}", *computer.other_load) : "–"});
    }
  }
  return table;
}

Table ranks_table(const Result& result) {
  Table table{
      {worded("Contender"), worded("Samples per second"), worded("Exchanging"), worded("Slowest rank")}};
  table.tips = {
      "", "",
      worded("What the slowest rank waits for the gradients in each step, after its own backward pass."),
      worded("With the time of its own work in each step.")};
  const auto is_ddp = [](const ContenderResult& each) { return each.plan.parallel == Parallel::ddp; };
  if (std::ranges::none_of(result.contenders, is_ddp)) return table;
  for (const ContenderResult& contender : result.contenders) {
    const auto rate = samples_per_second(result, contender);
    auto& row = table.rows.emplace_back(std::vector<TableCell>{
        worded(contender.title()), rate ? format_count(std::llround(std::min(*rate, 1e15))) : "–", "–", "–"});
    const std::vector<DeviceId> devices = devices_by_rank(contender.contender);
    if (contender.ranks.size() != devices.size() || devices.size() < 2) continue;
    const auto slowest = std::ranges::max_element(contender.ranks, {}, &RankTime::own_seconds);
    const auto rank = slowest - contender.ranks.begin();
    row[2] = format_seconds(slowest->exchange_seconds);
    row[3] = fmt::format("{} ({}), {}", rank, to_string(devices[rank]), format_seconds(slowest->own_seconds));
  }
  return table;
}

}  // namespace breakeven
