#pragma once

#include "core/measure/result.h"

namespace breakeven {

// The experiment supplies everything but the batch size and the width.
struct MapGrid {
  std::vector<std::int64_t> batches;
  std::vector<std::int64_t> widths;
  std::vector<std::int64_t> sample_counts;  // for time per epoch against the size of the data set
  double budget_seconds = 60;

  bool operator==(const MapGrid&) const = default;
};

MapGrid default_map_grid(Workload workload);
// Sorts the lists, and refuses empty ones and sizes past the limits.
MapGrid checked(MapGrid plan, const Experiment& experiment);
// "32, 256, 1024" for the setting `key` of an experiment.
std::vector<std::int64_t> parse_axis(std::string_view text, std::string_view key);

enum class CellStatus : std::uint8_t { pending, measured, skipped };
inline Names names_of(CellStatus /*tag*/) { return {"pending", "measured", "skipped"}; }

// Times are estimates from sampled rounds. The lists have an entry for each contender, and `verdicts`
// one for each after the first.
struct Cell {
  std::int64_t batch = 0;
  std::int64_t width = 0;
  std::int64_t samples = 0;
  std::int64_t parameters = 0;
  CellStatus status = CellStatus::pending;
  Note reason;          // why it was skipped
  bool failed = false;  // a contender failed, or failed the agreement check
  Note failure;         // which, and how; version 1 does not say
  std::vector<std::optional<double>> epoch_seconds;
  std::vector<Verdict> verdicts;
  std::vector<Trial> visits;

  // In all its visits.
  [[nodiscard]] std::size_t round_count(std::size_t contender) const;
  [[nodiscard]] const Verdict* verdict(std::size_t contender) const;
  bool operator==(const Cell&) const = default;
};

struct MapResult : Record {
  MapGrid grid;
  ContenderNames contenders;         // their titles
  std::vector<std::string> devices;  // all but the CPU, as "CUDA: NVIDIA H100"
  std::vector<Cell> cells;           // width by width, and batch by batch within each
  std::vector<Cell> sample_cells;    // one batch and width, for each of the plan's sample counts
  double seconds = 0;                // of the budget, spent so far
  double startup_seconds = 0;        // of the first start of each device, outside the budget

  [[nodiscard]] const Cell& cell(std::size_t width_index, std::size_t batch_index) const {
    return cells.at((width_index * grid.batches.size()) + batch_index);
  }
  bool operator==(const MapResult&) const = default;
};

// What `devices` holds for these contenders, all of which must be in the list.
std::vector<std::string> device_names(const std::vector<Contender>& contenders, const DeviceList& list);
// The seconds that measuring on would take: the rest of a stopped map's budget, or else a whole one more.
double next_budget(const MapResult& map);
// The race that a cell estimates.
Experiment cell_experiment(const MapResult& map, const Cell& cell);

}  // namespace breakeven
