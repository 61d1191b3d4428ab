#pragma once

#include "core/data/dataset.h"

// One PNG or JPEG file. Its first bytes say which, whatever it is called.
namespace breakeven {

// A single image: grey if no pixel has a colour, and without its transparency. With `size_only` it has no
// pixels. A JPEG may come smaller than it is, but no side under `enough`. Nothing if the file is damaged, or
// past the limit.
std::optional<Images> decode_picture(std::string_view bytes, bool size_only = false, std::int64_t enough = 0);

}  // namespace breakeven
