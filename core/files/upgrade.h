#pragma once

#include "core/measure/map/map.h"

// Fills in what an earlier release did not store. Stored verdicts are never judged again.
namespace breakeven {

// `revision` is the file's, and 0 if it names none.
void upgrade(Result& result, std::int64_t revision);
void upgrade(MapResult& map, std::int64_t revision);

}  // namespace breakeven
