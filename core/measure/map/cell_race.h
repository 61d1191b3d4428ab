#pragma once

#include "core/measure/map/map.h"

namespace breakeven {

// A measured cell as the race that it was: its rounds and its verdicts. A cell keeps no losses and no
// profile.
Result race_of_cell(const MapResult& map, const Cell& cell);
bool is_race_of_cell(const Result& result);

}  // namespace breakeven
