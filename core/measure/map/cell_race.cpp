#include "core/measure/map/cell_race.h"

#include <fmt/format.h>
#include "core/experiment/engine_choice.h"

namespace breakeven {
namespace {

// A map lists each device but this computer's CPU once, as "ROUTE: NAME".
void name_devices(Result& race, const MapResult& map) {
  std::vector<DeviceId> seen;
  for (ContenderResult& contender : race.contenders) {
    contender.device = map.machine.cpu;
    if (contender.contender.is_this_cpu() || map.devices.empty()) continue;
    const DeviceId id = contender.contender.devices.front();
    if (std::ranges::count(seen, id) == 0) seen.push_back(id);
    const auto place = static_cast<std::size_t>(std::ranges::find(seen, id) - seen.begin());
    const std::string& listed = map.devices[std::min(place, map.devices.size() - 1)];
    const std::size_t colon = listed.find(": ");
    contender.route = listed.substr(0, colon);
    contender.device = colon == std::string::npos ? listed : listed.substr(colon + 2);
    contender.gpu = contender.name.kind == NameKind::gpu;
  }
}

}  // namespace

Result race_of_cell(const MapResult& map, const Cell& cell) {
  Result race;
  static_cast<Record&>(race) = map;
  race.id = fmt::format("{}-{}-{}", map.id, cell.batch, cell.width);
  race.status = Status::finished;
  race.experiment = cell_experiment(map, cell);
  race.data.shape.count = cell.samples;
  race.model.parameters = cell.parameters;
  race.verdicts = cell.verdicts;
  for (std::size_t i = 0; i < map.contenders.size(); ++i) {
    ContenderResult contender{
        .contender = map.experiment.contenders.at(i), .name = map.contenders[i], .status = Status::finished};
    static_cast<Options&>(contender.plan) = contender.contender;
    contender.plan.engine = engine_of(contender.contender);
    for (const Trial& visit : cell.visits) contender.repeats.push_back(visit.runs.at(i));
    if (!contender.repeats.empty()) {
      const Run& first = contender.repeats.front();
      contender.rounds = first.rounds;
      contender.threads = first.threads;
      contender.plan.workers = first.workers;
      contender.repeats.erase(contender.repeats.begin());
    }
    race.contenders.push_back(contender);
  }
  name_devices(race, map);
  return race;
}

bool is_race_of_cell(const Result& result) {
  return std::ranges::any_of(result.contenders, [](const ContenderResult& contender) {
    return contender.losses.empty() && !contender.rounds.empty();
  });
}

}  // namespace breakeven
