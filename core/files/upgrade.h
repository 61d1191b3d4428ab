#pragma once

#include "core/measure/map.h"

// Fills in what version 1 did not store. It follows from that version's recipes and estimates, which keep
// their meaning. Stored verdicts are never judged again.
namespace breakeven {

void upgrade(Result& result);
void upgrade(MapResult& map);

}  // namespace breakeven
