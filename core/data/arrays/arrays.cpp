#include "core/data/arrays/arrays.h"

#include <bit>
#include <cmath>

#include "core/basics/encoding.h"
#include "core/basics/limits.h"
#include "core/data/arrays/idx.h"
#include "core/data/arrays/npy.h"
#include "core/data/bytes/content.h"
#include "core/data/classes.h"
#include "core/data/pixel_scale.h"
#include "core/data/pixels.h"
#include "core/data/tables/measurements.h"

namespace breakeven {
namespace {

using ValueType = ArrayHeader::Type;

double from_half(std::uint64_t bits) {
  const auto exponent = static_cast<int>((bits >> 10U) & 31U);
  const auto fraction = static_cast<double>(bits & 1023U);
  const double size = exponent == 31  ? NAN
                      : exponent == 0 ? std::ldexp(fraction, -24)
                                      : std::ldexp(fraction + 1024, exponent - 25);
  return (bits >> 15U) != 0 ? -size : size;
}

double value_in(const ArrayHeader& header, std::string_view bytes) {
  const std::size_t size = header.value_bytes;
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < size; ++i)
    bits = (bits << 8U) | static_cast<unsigned char>(bytes[header.big_endian ? i : size - 1 - i]);
  if (header.type == ValueType::natural) return static_cast<double>(bits);
  if (header.type == ValueType::integer) {
    const std::uint64_t sign = std::uint64_t{1} << (((8 * size) - 1) % 64);
    return static_cast<double>(static_cast<std::int64_t>((bits ^ sign) - sign));
  }
  return size == 2   ? from_half(bits)
         : size == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                     : std::bit_cast<double>(bits);
}

// Calls `take` with `values` values for each item in turn, and insists that the file ends with the last.
void read_items(ByteSource& source, const ArrayHeader& header, std::int64_t values, bool images,
                const std::function<void(std::int64_t, std::string_view)>& take) {
  const std::int64_t count = header.sizes[0];
  const std::size_t item_bytes = values * header.value_bytes;
  source.read(header.length);
  for (std::int64_t i = 0; i < count; ++i) {
    const std::string_view bytes = source.read(item_bytes);
    if (bytes.size() < item_bytes) {
      if (images)
        refuse(
            "{file} is cut off in image {image:count} of the {count:count} that its header promises. "
            "Download or copy it again.",
            source.name(), i + 1, count);
      refuse(
          "{file} is cut off in label {label:count} of the {count:count} that its header promises. Download "
          "or copy it again.",
          source.name(), i + 1, count);
    }
    take(i, bytes);
  }
  if (!source.peek(1).empty()) {
    refuse("{file} goes on after the {items} that its header promises, so one of the two is wrong.",
           source.name(), images ? Note("{images:#image}", count) : Note("{labels:#label}", count));
  }
}

Images shape_of(const std::string& source, const std::vector<std::int64_t>& sizes) {
  if (sizes.size() == 2) {
    const auto square = square_of(sizes[1]);
    if (!square) refuse("{file} has rows of {values} values, which make no square image.", source, sizes[1]);
    return *square;
  }
  if (sizes.size() == 3) return {.height = sizes[1], .width = sizes[2]};
  if (sizes[3] == 1 || (sizes[3] == 3 && sizes[1] != 1))
    return {.height = sizes[1], .width = sizes[2], .channels = sizes[3]};
  if (sizes[1] != 1 && sizes[1] != 3)
    refuse(
        "{file} has images of {channels}×{height}×{width} values; only grey ones and those with three "
        "colours are read.",
        source, sizes[1], sizes[2], sizes[3]);
  return {.height = sizes[2], .width = sizes[3], .channels = sizes[1]};
}

std::vector<std::uint8_t> by_rows(const std::vector<std::uint8_t>& values,
                                  const std::vector<std::int64_t>& sizes) {
  std::vector<std::uint8_t> out(values.size());
  for (std::int64_t from = 0; from < std::ssize(values); ++from) {
    std::int64_t to = 0;
    std::int64_t rest = from;
    for (const std::int64_t size : sizes) {
      to = (to * size) + (rest % size);
      rest /= size;
    }
    out[to] = values[from];
  }
  return out;
}

Dataset read_words(ByteSource& source, const ArrayHeader& header) {
  Names words;
  const char* encoding = header.big_endian ? "UTF-32BE" : "UTF-32LE";
  read_items(source, header, 1, false, [&](std::int64_t /*index*/, std::string_view bytes) {
    const std::string word =
        header.type == ValueType::bytes ? std::string(bytes) : decode_text(bytes, encoding);
    words.emplace_back(word.substr(0, word.find('\0')));
  });
  Dataset data;
  name_classes(source.name(), words, data);
  return data;
}

Dataset read_one_hot(ByteSource& source, const ArrayHeader& header) {
  const std::int64_t count = header.sizes[0];
  const std::int64_t columns = header.sizes[1];
  if (columns > limits::classes)
    refuse("{file} has more than {limit} different labels.", source.name(), limits::classes);
  constexpr std::uint16_t unset = 0xFFFF;
  Dataset data;
  std::vector<std::uint16_t>& labels = data.train.labels;
  read_items(source, header, columns, false, [&](std::int64_t index, std::string_view bytes) {
    for (std::int64_t i = 0, at = index * columns; i < columns; ++i, ++at) {
      const std::int64_t row = header.by_columns ? at % count : index;
      if (row == std::ssize(labels)) labels.push_back(unset);
      const double value = value_in(header, std::string_view(bytes).substr(i * header.value_bytes));
      if (value == 0) continue;
      if (value != 1 || labels[row] != unset)
        refuse(
            "{file}, label {label:count}: the row does not have a single 1 among zeros. Each image needs one "
            "class.",
            source.name(), row + 1);
      labels[row] = static_cast<std::uint16_t>(header.by_columns ? at / count : i);
    }
  });
  if (const auto blank = std::ranges::find(labels, unset); blank != labels.end())
    refuse(
        "{file}, label {label:count}: the row does not have a single 1 among zeros. Each image needs one "
        "class.",
        source.name(), blank - labels.begin() + 1);
  return data;
}

}  // namespace

bool ArrayHeader::holds_labels() const {
  if (sizes.size() != 2) return sizes.size() == 1;
  return (sizes[1] <= 8 && sizes[1] != 4) || (numpy && !square_of(sizes[1]));
}

bool ArrayHeader::may_be_measurements() const {
  return numpy && type == Type::real && sizes.size() == 2 && sizes[1] > 1 &&
         std::cmp_less(sizes[1], long_row);
}

ArrayHeader peek_array_header(ByteSource& source) {
  const std::string_view start = source.peek(sniffed_bytes);
  if (const auto what = foreign_content(source.name(), start)) refuse(*what);
  const ArrayHeader header = looks_like_npy(start) ? peek_npy_header(source) : peek_idx_header(source);
  if (std::ranges::count(header.sizes, 0) > 0)
    refuse("{file} holds nothing: its header has a size of 0.", source.name());
  if (header.sizes[0] > limits::samples) {
    refuse(
        "The header of {file} claims {items:count} items, past the limit of {limit:count}. The file is "
        "probably damaged.",
        source.name(), header.sizes[0], limits::samples);
  }
  return header;
}

Dataset read_array_images(ByteSource& source) {
  const ArrayHeader header = peek_array_header(source);
  const bool flat = header.numpy && header.sizes.size() == 2;
  const bool short_rows = flat && std::cmp_less(header.sizes[1], long_row);
  if (header.may_be_measurements() && !square_of(header.sizes[1])) refuse_measurements(source.name());
  if (header.type > ValueType::real ||
      (header.holds_labels() && (header.sizes.size() == 1 || header.sizes[1] <= 8)))
    refuse("{file} holds labels, not images. Open the images file or the folder.", source.name());
  Dataset data{.train = shape_of(source.name(), header.sizes)};
  Images& images = data.train;
  images.count = header.sizes[0];
  check_image_size(source.name(), images.height, images.width);
  const std::int64_t promised = images.count * images.image_bytes();
  const std::int64_t present = std::min(promised, source.size().value_or(promised));
  check_data_size(foreign(source.name()), static_cast<double>(present));
  images.pixels.reserve(present);

  PixelScale scale;
  const bool plain = header.type == ValueType::natural && header.value_bytes == 1;
  read_items(source, header, images.image_bytes(), true, [&](std::int64_t index, std::string_view bytes) {
    if (plain) {
      const auto* first = reinterpret_cast<const std::uint8_t*>(bytes.data());
      images.pixels.insert(images.pixels.end(), first, first + bytes.size());
      return;
    }
    for (; !bytes.empty(); bytes.remove_prefix(header.value_bytes)) {
      const double value = value_in(header, bytes);
      std::uint8_t pixel = 0;
      if (const auto problem = scale.store(value, pixel, images.pixels)) {
        if (short_rows) refuse_measurements(source.name());
        refuse(about(Note("{file}, image {image:count}", source.name(), index + 1),
                     misfit_sentence(*problem, Note("the value {value}", value))));
      }
      images.pixels.push_back(pixel);
    }
  });
  if (!plain) data.reading.push_back(scale.finish(images.pixels));
  if (header.by_columns) images.pixels = by_rows(images.pixels, header.sizes);
  if (images.channels == 3 && header.sizes.size() == 2) data.reading.push_back(settle_colours(images));
  if (images.channels == 3 && header.sizes.size() == 4 && header.sizes[3] == 3) split_into_planes(images);
  if (flat) check_rows_are_pictures(source.name(), images);
  return data;
}

Dataset read_array_labels(ByteSource& source) {
  const ArrayHeader header = peek_array_header(source);
  const std::int64_t values = header.sizes.size() == 1 ? 1 : header.sizes[1];
  const bool words = header.type > ValueType::real;
  if (header.sizes.size() > 2 || (values > 1 && words) || (!header.numpy && !header.holds_labels()))
    refuse("{file} holds images where labels were expected.", source.name());
  if (words) return read_words(source, header);
  if (header.numpy && values > 1) return read_one_hot(source, header);
  Dataset data;
  read_items(source, header, values, false, [&](std::int64_t index, std::string_view bytes) {
    const double value = value_in(header, bytes);
    if (!(value >= 0 && value < limits::classes) || value != std::floor(value)) {
      refuse("{file}, label {label:count}: {value} is not a whole number from 0 to {limit}.", source.name(),
             index + 1, value, limits::classes - 1);
    }
    data.train.labels.push_back(static_cast<std::uint16_t>(value));
  });
  return data;
}

}  // namespace breakeven
