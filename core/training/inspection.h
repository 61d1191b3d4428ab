#pragma once

#include "core/training/loop.h"

// The passes that follow a race's timed rounds.
namespace breakeven {

Evaluation evaluate_model(Loop& loop, const Control& control);

// All but the peak memory, which the trainer tracks.
Profile profile_loop(Loop& loop, const Control& control);

}  // namespace breakeven
