#pragma once

#include "core/experiment/experiment.h"

namespace breakeven {

// A user's model has one size unless its call names `width`. The setting then means nothing, and is not
// shown.
inline bool has_width(const Experiment& experiment) { return !experiment.own || experiment.own->takes_width; }

}  // namespace breakeven
