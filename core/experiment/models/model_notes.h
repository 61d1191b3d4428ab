#pragma once

#include "core/experiment/experiment.h"

namespace breakeven {

// What must stand beside every verdict on a user's model: what was assumed, what was taken from its
// file, and what was not timed. Empty for a built-in workload.
Notes model_notes(const Experiment& experiment);
// The same for under a headline, where room is short. It leaves out what was taken.
Notes brief_model_notes(const Experiment& experiment);

}  // namespace breakeven
