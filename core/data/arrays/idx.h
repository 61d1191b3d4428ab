#pragma once

#include "core/data/arrays/arrays.h"

namespace breakeven {

ArrayHeader peek_idx_header(ByteSource& source);

std::string to_idx_images(const Images& images);
std::string to_idx_labels(const Images& images);

}  // namespace breakeven
