#pragma once

#include "core/measure/map/map.h"

// A visit is a race cut short, which measures one cell of a map.
namespace breakeven {

// Adds its rounds to the cell, and judges that anew. A contender that crashes leaves the earlier visits as
// they are. One that computes wrongly leaves their times, but no verdict.
void add_visit(MapResult& map, Cell& cell, const Result& visit);

// What went wrong in the first visit that failed.
std::optional<Note> first_failure(const MapResult& map);

}  // namespace breakeven
