#pragma once

#include "core/measure/result.h"

namespace breakeven {

// What a race shows about particular settings, in sentences: how several devices scale, whether equal
// contenders repeat bit for bit, and what new input sizes and starting a loader cost.
Notes observations(const Result& result);

}  // namespace breakeven
