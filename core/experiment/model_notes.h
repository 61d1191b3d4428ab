#pragma once

#include "core/experiment/experiment.h"

namespace breakeven {

// What must stand beside every verdict on a user's model: what was assumed, what was taken from its
// file, and what was not timed. Empty for a built-in workload.
Notes model_notes(const Experiment& experiment);

}  // namespace breakeven
