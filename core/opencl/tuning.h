#pragma once

#include <string>

#include "core/basics/control.h"

namespace breakeven::opencl {

struct Tuning {
  std::string choice;
  bool searched = false;  // now, and not in an earlier run
  bool skipped = false;
};

// Gives CLBlast the fastest parameters for this device. They are found by a measured search of about
// 15 s on first use, which can be skipped, and are cached by device and driver.
Tuning tune_products(int index, Control& control);

}  // namespace breakeven::opencl
