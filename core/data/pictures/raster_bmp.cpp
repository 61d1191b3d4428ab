#include <array>
#include <bit>
#include <cstdlib>

#include "core/data/pictures/raster.h"

namespace breakeven {
namespace {

using ColourMasks = std::array<std::uint32_t, 3>;

struct BmpHeader {
  explicit BmpHeader(std::string_view bytes) {
    const auto field = [&](std::size_t at, std::size_t size) { return number_in(bytes, at, size, false); };
    constexpr std::uint32_t with_masks = 3;
    pixels_at = field(10, 4);
    palette_at = std::uint64_t{14} + field(14, 4);
    width = static_cast<std::int32_t>(field(18, 4));
    height = static_cast<std::int32_t>(field(22, 4));
    bits = field(28, 2);
    const std::uint32_t compression = field(30, 4);
    if (bits == 16) masks = {0x7C00, 0x3E0, 0x1F};
    if (compression == with_masks) masks = {field(54, 4), field(58, 4), field(62, 4)};
    readable = field(14, 4) >= 40 && (compression == 0 || compression == with_masks) &&
               (bits == 24 || (std::has_single_bit(bits) && bits <= 32));
  }

  std::uint64_t pixels_at = 0;
  std::uint64_t palette_at = 0;
  std::int64_t width = 0;
  std::int64_t height = 0;  // negative if the rows run from the top
  std::uint32_t bits = 0;   // for each pixel; up to 8 of them choose from the palette
  ColourMasks masks{0xFF0000, 0xFF00, 0xFF};
  bool readable = false;
};

std::uint32_t bmp_colour(std::string_view bytes, const BmpHeader& header, std::uint64_t row_at,
                         std::uint64_t x) {
  const std::uint64_t bit = x * header.bits;
  if (header.bits > 8) return number_in(bytes, row_at + (bit / 8), header.bits / 8, false);
  const std::uint32_t byte = number_in(bytes, row_at + (bit / 8), 1, false);
  const std::uint64_t index = (byte >> (8 - header.bits - (bit % 8))) & ((1U << header.bits) - 1);
  return number_in(bytes, header.palette_at + (4 * index), 3, false);
}

}  // namespace

std::optional<Raster> decode_bmp(std::string_view bytes, bool size_only) {
  const BmpHeader header(bytes);
  Raster raster{.height = std::abs(header.height), .width = header.width, .stride = 3};
  if (!header.readable || !raster.has_usable_size()) return std::nullopt;
  const std::uint64_t row_bytes = ((raster.width * header.bits) + 31) / 32 * 4;
  if (header.pixels_at + (raster.height * row_bytes) > bytes.size()) return std::nullopt;
  if (size_only) return raster;
  raster.values.reserve(raster.bytes());
  for (std::int64_t y = 0; y < raster.height; ++y) {
    const std::uint64_t row_at =
        header.pixels_at + ((header.height < 0 ? y : raster.height - 1 - y) * row_bytes);
    for (std::int64_t x = 0; x < raster.width; ++x) {
      const std::uint64_t colour = bmp_colour(bytes, header, row_at, x);
      for (const std::uint32_t mask : header.masks)
        raster.values.push_back(static_cast<std::uint8_t>(mask == 0 ? 0 : (colour & mask) * 255 / mask));
    }
  }
  return raster;
}

}  // namespace breakeven
