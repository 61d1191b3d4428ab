#pragma once

#include "core/training/loop.h"

// The passes that follow a race's timed rounds.
namespace breakeven {

Evaluation evaluate_model(Loop& loop, const Control& control);

// All but the peak memory, which the trainer tracks. Takes the loop, to free it before the later
// measurements.
Profile profile_loop(std::unique_ptr<Loop> loop, const Control& control);

}  // namespace breakeven
