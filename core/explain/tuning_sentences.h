#pragma once

#include "core/measure/result.h"

namespace breakeven {

// What is said about a result that has a tuning.

// The verdict on all kept moves together, if fresh trials show them to be faster.
std::optional<Verdict> proven_gain(const Result& result);

// Whether the user may put this move, which changes what is learned, among those that are kept.
bool can_be_ticked(const Result& result, const TriedMove& move);

Note tuning_headline(const Result& result);
// What was kept, or what stands in the way, and the ceiling.
Note tuning_lead(const Result& result);

}  // namespace breakeven
