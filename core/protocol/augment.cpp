#include "core/protocol/augment.h"

#include <cmath>
#include <numbers>

#include "core/basics/hash.h"

namespace breakeven {

std::vector<std::uint8_t> augmented(const Tensor& images, std::int64_t index, std::int64_t seed,
                                    std::int64_t epoch) {
  const std::uint64_t bits = mix_bits(mix_bits(mix_bits(seed) ^ epoch) ^ index);
  const double angle = (static_cast<double>(bits % 31) - 15) * std::numbers::pi / 180;
  const auto shift_x = static_cast<std::int64_t>((bits >> 16U) % 5) - 2;
  const auto shift_y = static_cast<std::int64_t>((bits >> 32U) % 5) - 2;
  const std::int64_t cosine = std::llround(std::cos(angle) * 1024);
  const std::int64_t sine = std::llround(std::sin(angle) * 1024);

  const std::int64_t height = images.shape.at(2);
  const std::int64_t width = images.shape.at(3);
  const std::int64_t bytes = images.shape.at(1) * height * width;
  const auto source = images.bytes.subspan(index * bytes, bytes);
  std::vector<std::uint8_t> out(source.size());
  for (std::int64_t y = 0; y < height; ++y) {
    for (std::int64_t x = 0; x < width; ++x) {
      // u and v count half pixels from the centre; the nearest source pixel is taken.
      const std::int64_t u = (2 * (x - shift_x)) - (width - 1);
      const std::int64_t v = (2 * (y - shift_y)) - (height - 1);
      const std::int64_t from_x = (cosine * u) + (sine * v) + (1024 * width);
      const std::int64_t from_y = (cosine * v) - (sine * u) + (1024 * height);
      if (from_x >= 0 && from_y >= 0 && from_x / 2048 < width && from_y / 2048 < height) {
        for (std::int64_t plane = 0; plane < bytes; plane += height * width)
          out[plane + (y * width) + x] = source[plane + (from_y / 2048 * width) + (from_x / 2048)];
      }
    }
  }
  return out;
}

}  // namespace breakeven
