#pragma once

#include "core/experiment/dataset.h"

// One PNG, JPEG, BMP or Netpbm file. Its first bytes say which, whatever it is called.
namespace breakeven {

constexpr int deepest_white = 0xFFFF;

struct PictureRequest {
  bool size_only = false;     // and no pixels
  std::int64_t enough = 0;    // a JPEG may come smaller than it is, but with no side under this
  int white = deepest_white;  // of 16-bit values
};

struct Picture {
  Images image;  // a single one: upright, grey if no pixel has a colour, and without its transparency
  bool turned = false;
  bool drawn_in_alpha = false;
  int brightest_deep = 0;  // its largest value, if it has values that 8 bits cannot hold
};

bool looks_like_picture(std::string_view start);

// Nothing if the file is damaged, or past the limit.
std::optional<Picture> decode_picture(std::string_view bytes, const PictureRequest& request = {});

}  // namespace breakeven
