#pragma once

#include "core/data/bytes/byte_source.h"
#include "core/experiment/dataset.h"

namespace breakeven {

// A table with one image in each row. Fills `train`, `class_names` and `reading`.
Dataset read_csv(ByteSource& source, const std::string& encoding);

// Whether the file starts like such a table. Refuses a table of something else, with what that is.
bool looks_like_table(ByteSource& source, const std::string& encoding);

}  // namespace breakeven
