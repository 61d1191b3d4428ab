#pragma once

#include "core/measure/race/trainer_pool.h"
#include "core/measure/setup.h"

namespace breakeven {

// Computes the CPU's first losses for about `seconds` at most, unless the result has them or a contender will
// supply them. A failure becomes a warning.
void take_reference(Result& result, const std::shared_ptr<const Dataset>& data, const Host& host,
                    TrainerPool& pool, Control& control, double seconds);

}  // namespace breakeven
