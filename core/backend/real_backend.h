#pragma once

#include "core/lab/backend.h"

namespace breakeven {

// LibTorch in this process, breakeven-helper beside this program, and the user's Python.
std::unique_ptr<Backend> make_real_backend();

}  // namespace breakeven
