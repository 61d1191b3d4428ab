#include "core/data/pixel_scale.h"

#include <cmath>

namespace breakeven {
namespace {

void stretch(std::span<std::uint8_t> pixels) {
  for (std::uint8_t& pixel : pixels) pixel = pixel == 0 ? 0 : 255;
}

}  // namespace

const char* PixelScale::store(double value, std::uint8_t& out, std::span<std::uint8_t> stored) {
  constexpr double rounding = 1e-4;  // of a value that passed through single precision
  if (!(value >= 0 && value <= 255 + rounding)) return "is outside the pixel range of 0 to 255";
  const bool whole = std::abs(value - std::round(value)) < rounding;
  if (value > 1 + rounding) {
    if (scale_ == Scale::unit) return "is above 1, while earlier pixels ran from 0 to 1";
    if (!whole) return "is neither a whole number up to 255 nor a fraction up to 1";
    scale_ = Scale::bytes;
  } else if (!whole) {
    if (scale_ == Scale::bytes) return "is a fraction, while earlier pixels ran from 0 to 255";
    if (scale_ == Scale::unknown) stretch(stored);
    scale_ = Scale::unit;
  }
  out = static_cast<std::uint8_t>(std::lround(scale_ == Scale::unit ? value * 255 : value));
  return nullptr;
}

std::string PixelScale::finish(std::span<std::uint8_t> stored) {
  if (scale_ == Scale::bytes) return "Pixels run from 0 to 255.";
  if (scale_ == Scale::unit) return "Pixels run from 0 to 1, and were scaled to 255.";
  stretch(stored);
  return "Every pixel is 0 or 1, read as black and white.";
}

}  // namespace breakeven
