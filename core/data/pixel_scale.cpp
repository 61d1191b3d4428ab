#include "core/data/pixel_scale.h"

#include <cmath>

namespace breakeven {
namespace {

void stretch(std::span<std::uint8_t> pixels) {
  for (std::uint8_t& pixel : pixels) pixel = pixel == 0 ? 0 : 255;
}

}  // namespace

std::optional<Note> PixelScale::store(double value, std::uint8_t& out, std::span<std::uint8_t> stored) {
  constexpr double rounding = 1e-4;  // of a value that passed through single precision
  if (value < 0 && value >= -1 - rounding && scale_ != Scale::bytes && scale_ != Scale::centred) {
    if (scale_ == Scale::unknown) stretch(stored);
    for (std::uint8_t& pixel : stored) pixel = static_cast<std::uint8_t>((pixel + 256) / 2);
    scale_ = Scale::centred;
  }
  if (scale_ == Scale::centred) {
    if (!(std::abs(value) <= 1 + rounding)) return Note("pixel:outside-centred");
    out = static_cast<std::uint8_t>(std::lround((value + 1) * 127.5));
    return std::nullopt;
  }
  if (!(value >= 0 && value <= 255 + rounding)) return Note("pixel:outside-pixel-range");
  const bool whole = std::abs(value - std::round(value)) < rounding;
  if (value > 1 + rounding) {
    if (scale_ == Scale::unit) return Note("pixel:above-while-earlier");
    if (!whole) return Note("pixel:neither-whole-number");
    scale_ = Scale::bytes;
  } else if (!whole) {
    if (scale_ == Scale::bytes) return Note("pixel:fraction-while-earlier");
    if (scale_ == Scale::unknown) stretch(stored);
    scale_ = Scale::unit;
  }
  out = static_cast<std::uint8_t>(std::lround(scale_ == Scale::unit ? value * 255 : value));
  return std::nullopt;
}

int PixelScale::stored_for(int value) const {
  if (scale_ == Scale::centred) return value == 0 ? 128 : 255;
  return scale_ == Scale::unit ? 255 * value : value;
}

Note PixelScale::finish(std::span<std::uint8_t> stored) {
  if (scale_ == Scale::bytes) return Note("pixel:pixels-run");
  if (scale_ == Scale::centred) return Note("pixel:centred");
  if (scale_ == Scale::unit) return Note("pixel:pixels-run-scaled");
  stretch(stored);
  return Note("pixel:every-pixel-read");
}

}  // namespace breakeven
