#pragma once

#include "core/basics/control.h"
#include "core/experiment/dataset.h"

namespace breakeven {

// Labelled 28×28 digits drawn by code. Image n is the same on every system and for every `count`,
// because the drawing uses integers only and a fixed seed.
Dataset builtin_digits(std::int64_t count, const Control& control = {});

}  // namespace breakeven
