#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/basics/limits.h"

// The pixels of a picture file as it stores them, and a decoder for each format.
namespace breakeven {

struct Raster {
  std::int64_t height = 0;
  std::int64_t width = 0;
  std::size_t stride = 1;            // values for each pixel: grey or three colours, and then perhaps alpha
  bool deep = false;                 // each value has two bytes, the high one first
  int orientation = 1;               // as EXIF numbers them
  std::vector<std::uint8_t> values;  // row by row from the top

  [[nodiscard]] bool has_usable_size() const {
    return height > 0 && width > 0 && height <= limits::picture_pixels / width;
  }
  [[nodiscard]] std::size_t bytes() const { return height * width * stride * (deep ? 2 : 1); }
};

// Each gives nothing for a file that is damaged or past the limit, and with `size_only` no values.
std::optional<Raster> decode_png(std::string_view bytes, bool size_only);
// It may come smaller than it is, but with no side under `enough`.
std::optional<Raster> decode_jpeg(std::string_view bytes, bool size_only, std::int64_t enough);
// Without compression, as nearly all are.
std::optional<Raster> decode_bmp(std::string_view bytes, bool size_only);
// PBM, PGM and PPM, as text or as bytes.
std::optional<Raster> decode_netpbm(std::string_view bytes, bool size_only);

// From an EXIF block, which starts with its byte order. 1 means upright.
int exif_orientation(std::string_view exif);

// An unsigned number of up to four bytes. Those past the end count as 0.
inline std::uint32_t number_in(std::string_view bytes, std::uint64_t at, std::size_t size, bool big_endian) {
  std::uint32_t number = 0;
  for (std::size_t i = 0; i < size; ++i) {
    const std::uint64_t place = at + (big_endian ? i : size - 1 - i);
    number = (number << 8U) | (place < bytes.size() ? static_cast<unsigned char>(bytes[place]) : 0U);
  }
  return number;
}

}  // namespace breakeven
