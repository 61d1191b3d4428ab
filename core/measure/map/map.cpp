#include "core/measure/map/map.h"

#include <cmath>

#include "core/basics/limits.h"
#include "core/measure/setup.h"

namespace breakeven {

const Verdict* Cell::verdict(std::size_t contender) const {
  return status == CellStatus::measured && contender >= 1 && contender <= verdicts.size()
             ? &verdicts[contender - 1]
             : nullptr;
}

std::size_t Cell::round_count(std::size_t contender) const {
  std::size_t count = 0;
  for (const Trial& visit : visits) count += visit.runs.at(contender).rounds.size();
  return count;
}

MapGrid default_map_grid(Workload workload) {
  return {info_of(workload).map_batches, info_of(workload).map_widths};
}

std::vector<std::int64_t> parse_axis(std::string_view text, std::string_view key) {
  SettingInfo info = find_setting(experiment_settings(), key);
  info.unset.clear();
  std::vector<std::int64_t> values;
  for (const std::string& word :
       split(replace_all(replace_all(std::string(text), ";", ","), " ", ","), ',')) {
    if (!word.empty()) setting_detail::read(info, word, values.emplace_back());
  }
  return values;
}

MapGrid checked(MapGrid plan, const Experiment& experiment) {
  if (is_script(experiment))
    refuse(
        "A map varies the batch size and the width, which a script sets itself. Map only its model, with "
        "--model.");
  for (auto* axis : {&plan.batches, &plan.widths, &plan.sample_counts}) {
    std::ranges::sort(*axis);
    axis->erase(std::ranges::unique(*axis).begin(), axis->end());
  }
  if (plan.batches.empty() || plan.widths.empty())
    refuse("A map needs at least one batch size and one width.");
  if (const auto cells =
          (std::ssize(plan.batches) * std::ssize(plan.widths)) + std::ssize(plan.sample_counts);
      cells > limits::map_cells) {
    refuse("This map has {cells} cells, past the limit of {limit}. Give fewer batch sizes or widths.", cells,
           limits::map_cells);
  }
  if (!(plan.budget_seconds >= 0.1 && plan.budget_seconds <= limits::budget_seconds)) {
    refuse("budget must be from 0.1 to {limit:count} seconds, not {budget}.", limits::budget_seconds,
           plan.budget_seconds);
  }
  for (const auto& [key, axis] :
       {std::pair("batch", plan.batches), {"width", plan.widths}, {"samples", plan.sample_counts}}) {
    for (const std::int64_t value : axis) validate(with_settings(experiment, {{key, std::to_string(value)}}));
  }
  return plan;
}

std::vector<std::string> device_names(const std::vector<Contender>& contenders, const DeviceList& list) {
  Names names;
  for (const Contender& contender : contenders) {
    const DeviceInfo& device = *list.find(contender.devices.front());
    const std::string where = device.id.site.is_far() ? " @" + device.id.site.name() : "";
    if (!contender.is_this_cpu()) add_once(names, device.route + ": " + device.name + where);
  }
  return names;
}

double next_budget(const MapResult& map) {
  const double budget = map.grid.budget_seconds;
  return map.status == Status::finished || map.status == Status::failed
             ? budget
             : budget - std::fmod(map.seconds, budget);
}

Experiment cell_experiment(const MapResult& map, const Cell& cell) {
  Experiment experiment = map.experiment;
  experiment.batch = cell.batch;
  experiment.width = cell.width;
  if (cell.samples != map.data.shape.count) experiment.samples = cell.samples;
  return experiment;
}

}  // namespace breakeven
