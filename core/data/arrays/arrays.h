#pragma once

#include "core/data/bytes/byte_source.h"
#include "core/experiment/dataset.h"

// Images and labels as one block of numbers behind a header: IDX, and NumPy's .npy.
namespace breakeven {

struct ArrayHeader {
  enum class Type : std::uint8_t { natural, integer, real, bytes, characters };

  Type type = Type::natural;
  std::size_t value_bytes = 1;
  bool big_endian = true;
  bool numpy = false;
  bool by_columns = false;  // Fortran's order, in which the first index runs fastest
  std::size_t length = 0;   // of the header itself
  std::vector<std::int64_t> sizes;

  // One value for each item, or a few: a one-hot row, or as in QMNIST, where the first is the label.
  [[nodiscard]] bool holds_labels() const;
  // Short rows of fractions.
  [[nodiscard]] bool may_be_measurements() const;
};

// Leaves the source where it was.
ArrayHeader peek_array_header(ByteSource& source);

// Fills `train` and `reading`.
Dataset read_array_images(ByteSource& source);
// Fills the training labels, and the class names if the labels are words.
Dataset read_array_labels(ByteSource& source);

}  // namespace breakeven
