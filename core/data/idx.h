#pragma once

#include "core/data/byte_source.h"
#include "core/data/dataset.h"

namespace breakeven {

struct IdxHeader {
  int type = 0;
  std::vector<std::int64_t> sizes;

  // One value for each item, or a few as in QMNIST, where the first is the label.
  [[nodiscard]] bool holds_labels() const {
    return sizes.size() == 1 || (sizes.size() == 2 && sizes[1] <= 8 && sizes[1] != 4);
  }
};

// Leaves the source where it was.
IdxHeader peek_idx_header(ByteSource& source);

Images read_idx_images(ByteSource& source);
std::vector<std::uint16_t> read_idx_labels(ByteSource& source);

std::string to_idx_images(const Images& images);
std::string to_idx_labels(const Images& images);

// The side of a square of that many pixels, if there is one.
std::optional<std::int64_t> square_side(std::int64_t pixels);

}  // namespace breakeven
