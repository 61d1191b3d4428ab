#pragma once

#include "core/measure/map/map.h"
#include "core/measure/setup.h"

namespace breakeven {

// Checks the plan and lays out a map whose cells are all pending.
MapResult set_up_map(const Experiment& experiment, const MapGrid& plan, const DataSummary& data,
                     const Host& host);

using DataSource = std::function<std::shared_ptr<const Dataset>(const Experiment&)>;

// Spends the plan's budget on the cells that are not measured yet, coarse ones first, and what is left on
// those near the break-even line. Passing a stopped or finished map again resumes it.
MapResult run_map(MapResult map, const DataSource& data, const Host& host, Control& control,
                  const std::function<void(const MapResult&, double fraction)>& changed);

// Indexes into `cells`: the corners, then the midpoints, and so on. Cheaper cells lead within each level.
std::vector<std::size_t> coarse_first(const MapGrid& plan);

}  // namespace breakeven
