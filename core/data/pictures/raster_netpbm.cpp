#include <algorithm>

#include "core/basics/text.h"
#include "core/data/pictures/raster.h"

namespace breakeven {
namespace {

// Takes the next number off a text that may have comments. -1 if there is none.
std::int64_t take_number(std::string_view& text, std::size_t most_digits = 9) {
  const auto skip_to = [&](std::size_t at) { text.remove_prefix(std::min(at, text.size())); };
  constexpr const char* blanks = " \t\r\n";
  for (skip_to(text.find_first_not_of(blanks)); text.starts_with('#');
       skip_to(text.find_first_not_of(blanks)))
    skip_to(text.find_first_of("\r\n"));
  const std::string_view start = text.substr(0, most_digits);
  const std::string_view digits = start.substr(0, start.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return parse_integer(digits).value_or(-1);
}

}  // namespace

// P1 to P3 hold bits, greys and colours as text, and P4 to P6 the same as bytes.
std::optional<Raster> decode_netpbm(std::string_view bytes, bool size_only) {
  const bool text = bytes[1] <= '3';
  const bool bits = bytes[1] == '1' || bytes[1] == '4';
  Raster raster{.stride = bytes[1] == '3' || bytes[1] == '6' ? 3U : 1U};
  bytes.remove_prefix(2);
  raster.width = take_number(bytes);
  raster.height = take_number(bytes);
  const std::int64_t white = bits ? 1 : take_number(bytes);
  if (!raster.has_usable_size() || white < 1 || white > 0xFFFF || bytes.empty()) return std::nullopt;
  bytes.remove_prefix(1);
  const std::size_t count = raster.bytes();
  const std::size_t value_bytes = white > 255 ? 2 : 1;
  const std::size_t row_bytes = (raster.width + 7) / 8;  // of bits
  const std::size_t stored = bits ? raster.height * row_bytes : count * value_bytes;
  if (bytes.size() < (text ? count : stored)) return std::nullopt;
  if (size_only) return raster;
  raster.deep = white == 0xFFFF;  // which, unlike any other, may say nothing of the camera's range
  const auto value_at = [&](std::size_t i) -> std::int64_t {
    if (text) return take_number(bytes, bits ? 1 : 9);
    if (!bits) return number_in(bytes, i * value_bytes, value_bytes, true);
    const std::size_t x = i % raster.width;
    return (number_in(bytes, (i / raster.width * row_bytes) + (x / 8), 1, true) >> (7 - (x % 8))) & 1U;
  };
  for (std::size_t i = 0; i < count; ++i) {
    const std::int64_t stated = value_at(i);
    if (stated < 0 || stated > white) return std::nullopt;
    const std::int64_t value = bits ? 1 - stated : stated;  // a set bit is black
    if (raster.deep) raster.values.push_back(static_cast<std::uint8_t>(value / 256));
    raster.values.push_back(
        static_cast<std::uint8_t>(raster.deep ? value : ((value * 255) + (white / 2)) / white));
  }
  return raster;
}

}  // namespace breakeven
