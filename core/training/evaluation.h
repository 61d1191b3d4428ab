#pragma once

#include "core/training/loop.h"

namespace breakeven {

Evaluation evaluate_model(Loop& loop, const Control& control);
Evaluation glimpse_model(Loop& loop, const Control& control);

}  // namespace breakeven
