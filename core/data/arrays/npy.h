#pragma once

#include "core/data/arrays/arrays.h"

namespace breakeven {

// Refuses arrays of Python objects: reading those would mean running a pickle.
ArrayHeader peek_npy_header(ByteSource& source);

}  // namespace breakeven
