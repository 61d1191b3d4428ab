#pragma once

#include "core/measure/result.h"

// Looks at a model between its rounds, off the clock. Both take a round that has not been added yet.
namespace breakeven {

// Ten times in a race, and more often early, when most is learned. Never for large images, which would swell
// the result, nor where a new input size or a first use is what is being timed.
bool is_glimpse_due(const Result& result, const RoundDone& round, std::int64_t total_steps);
// Nothing if it fails: the round was measured all the same, and the next one shows whether the trainer lives.
std::optional<Glimpse> take_glimpse(const Result& result, const RoundDone& round, Trainer& trainer,
                                    Control& control);

}  // namespace breakeven
