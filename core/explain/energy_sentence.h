#pragma once

#include "core/measure/result.h"

namespace breakeven {

// The second verdict: the best rival against the first. Empty if energy was not measured.
Note energy_sentence(const Result& result);
// These meters count every other program too, so two digits are all that mean anything.
std::string two_digits(double value);

}  // namespace breakeven
