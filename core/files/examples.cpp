#include "core/files/examples.h"

#include <cmath>

#include "core/measure/map/cell_race.h"
#include "resources/resources.h"

namespace breakeven {
namespace {

// Half way between two recordings, the smaller one is nearer.
double distance(const Experiment& experiment, std::int64_t batch, std::int64_t width) {
  constexpr double downward = 1e-6;
  const auto apart = [](std::int64_t wanted, std::int64_t recorded) {
    return std::abs(std::log2(static_cast<double>(wanted) / static_cast<double>(recorded)) - downward);
  };
  return apart(experiment.batch.value_or(INT32_MAX), batch) + apart(experiment.width, width);
}

std::optional<RecordedRace> nearest_in_grid(const Experiment& experiment, const Recordings& recordings) {
  std::map<double, std::string_view> races;
  for (const auto& [name, content] : recordings) {
    const Names parts = split(name, '-');
    if (parts.size() == 3 && parts[0] == "grid")
      races[distance(experiment, parse_integer(parts[1]).value_or(1), parse_integer(parts[2]).value_or(1))] =
          content;
  }
  if (races.empty()) return std::nullopt;
  return RecordedRace{std::get<Result>(parse_document(races.begin()->second))};
}

std::optional<RecordedRace> nearest_in_map(const Experiment& experiment, const Recordings& recordings) {
  const auto map =
      std::make_shared<const MapResult>(std::get<MapResult>(parse_document(recordings.at("2-map"))));
  std::map<double, std::size_t> cells;
  for (std::size_t i = 0; i < map->cells.size(); ++i) {
    const Cell& cell = map->cells[i];
    if (cell.status == CellStatus::measured && !cell.failed)
      cells[distance(experiment, cell.batch, cell.width)] = i;
  }
  if (cells.empty()) return std::nullopt;
  const std::size_t nearest = cells.begin()->second;
  return RecordedRace{race_of_cell(*map, map->cells[nearest]), map, nearest};
}

}  // namespace

const Recordings& shipped_recordings() {
  static const Recordings recordings = [] {
    Recordings found;
    for (const auto& [name, content] : embedded_files()) {
      if (name.starts_with("examples/")) found[std::filesystem::path(name).stem().string()] = content;
    }
    return found;
  }();
  return recordings;
}

std::vector<Document> recorded_examples() {
  std::vector<Document> examples;
  for (const auto& [name, content] : shipped_recordings()) {
    if (parse_integer(split(name, '-').front())) examples.push_back(parse_document(content));
  }
  return examples;
}

Document recorded_example(const std::string& name) { return parse_document(shipped_recordings().at(name)); }

std::optional<RecordedRace> nearest_recorded_race(const Experiment& experiment,
                                                  const Recordings& recordings) {
  std::optional<RecordedRace> nearest = nearest_in_grid(experiment, recordings);
  if (!nearest) nearest = nearest_in_map(experiment, recordings);
  if (nearest && nearest->race.experiment.workload != experiment.workload) return std::nullopt;
  return nearest;
}

}  // namespace breakeven
