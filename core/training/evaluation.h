#pragma once

#include "core/training/loop.h"

namespace breakeven {

Evaluation evaluate_model(Loop& loop, const EvaluationOrder& order, const Control& control);

}  // namespace breakeven
