#include "core/data/pixel_scale.h"

#include <cmath>

namespace breakeven {
namespace {

void stretch(std::span<std::uint8_t> pixels) {
  for (std::uint8_t& pixel : pixels) pixel = pixel == 0 ? 0 : 255;
}

}  // namespace

std::optional<Misfit> PixelScale::store(double value, std::uint8_t& out, std::span<std::uint8_t> stored) {
  constexpr double rounding = 1e-4;  // of a value that passed through single precision
  if (value < 0 && value >= -1 - rounding && scale_ != Scale::bytes && scale_ != Scale::centred) {
    if (scale_ == Scale::unknown) stretch(stored);
    for (std::uint8_t& pixel : stored) pixel = static_cast<std::uint8_t>((pixel + 256) / 2);
    scale_ = Scale::centred;
  }
  if (scale_ == Scale::centred) {
    if (!(std::abs(value) <= 1 + rounding)) return Misfit::outside_centred;
    out = static_cast<std::uint8_t>(std::lround((value + 1) * 127.5));
    return std::nullopt;
  }
  if (!(value >= 0 && value <= 255 + rounding)) return Misfit::outside_bytes;
  const bool whole = std::abs(value - std::round(value)) < rounding;
  if (value > 1 + rounding) {
    if (scale_ == Scale::unit) return Misfit::above_one;
    if (!whole) return Misfit::neither_form;
    scale_ = Scale::bytes;
  } else if (!whole) {
    if (scale_ == Scale::bytes) return Misfit::fraction;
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
  if (scale_ == Scale::bytes) return Note("Pixels run from 0 to 255.");
  if (scale_ == Scale::centred)
    return Note("Pixels run from -1 to 1, and were scaled to the range 0 to 255.");
  if (scale_ == Scale::unit) return Note("Pixels run from 0 to 1, and were scaled to 255.");
  stretch(stored);
  return Note("Every pixel is 0 or 1, read as black and white.");
}

Note misfit_sentence(Misfit misfit, const Note& value) {
  switch (misfit) {
    case Misfit::outside_centred:
      return Note("{value} is outside -1 to 1, the range of the earlier pixels.", value);
    case Misfit::outside_bytes: return Note("{value} is outside the pixel range of 0 to 255.", value);
    case Misfit::above_one: return Note("{value} is above 1, while earlier pixels ran from 0 to 1.", value);
    case Misfit::neither_form:
      return Note("{value} is neither a whole number up to 255 nor a fraction up to 1.", value);
    case Misfit::fraction:
      return Note("{value} is a fraction, while earlier pixels ran from 0 to 255.", value);
  }
  return {};
}

}  // namespace breakeven
