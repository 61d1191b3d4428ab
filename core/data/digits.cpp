#include "core/data/digits.h"

#include <array>
#include <cmath>

#include "core/basics/hash.h"
#include "core/basics/limits.h"

namespace breakeven {
namespace {

constexpr int digit_side = 28;
constexpr int field_side = 128;  // a glyph's strokes lie on a grid of this size
constexpr int field_unit = 8;    // distances are kept in eighths of a grid step

struct Point {
  int x = 0;
  int y = 0;
};
using Stroke = std::vector<Point>;
using Field = std::vector<std::uint8_t>;

// clang-format off
// Two ways to write each digit, as pen strokes.
const std::array<std::vector<Stroke>, 20>& glyphs() {
  static const std::array<std::vector<Stroke>, 20> table{{
      {{{64, 24}, {48, 31}, {40, 52}, {40, 78}, {48, 98}, {63, 104}, {79, 97}, {88, 76}, {88, 50}, {80, 31}, {64, 24}}},
      {{{74, 26}, {56, 28}, {42, 50}, {36, 80}, {44, 100}, {62, 102}, {82, 86}, {92, 56}, {86, 32}, {66, 32}}},
      {{{66, 24}, {62, 104}}},
      {{{46, 44}, {68, 24}, {66, 104}}},
      {{{42, 42}, {50, 28}, {66, 24}, {81, 31}, {84, 47}, {72, 68}, {40, 102}, {92, 102}}},
      {{{44, 36}, {62, 24}, {78, 32}, {78, 58}, {62, 90}, {44, 102}, {36, 92}, {48, 80}, {66, 88}, {92, 102}}},
      {{{43, 32}, {62, 24}, {80, 31}, {80, 48}, {58, 62}, {80, 69}, {87, 85}, {77, 100}, {58, 104}, {40, 95}}},
      {{{42, 26}, {84, 26}, {58, 57}, {78, 62}, {86, 80}, {78, 98}, {58, 104}, {42, 97}}},
      {{{76, 104}, {76, 24}, {36, 80}, {94, 80}}},
      {{{48, 26}, {39, 68}, {88, 68}}, {{82, 28}, {76, 104}}},
      {{{86, 25}, {48, 25}, {44, 60}, {64, 55}, {81, 63}, {86, 82}, {77, 99}, {58, 104}, {41, 96}}},
      {{{92, 26}, {54, 32}, {46, 58}, {70, 64}, {80, 82}, {70, 100}, {52, 103}, {38, 92}}},
      {{{80, 26}, {60, 28}, {46, 48}, {41, 78}, {48, 98}, {65, 104}, {82, 96}, {86, 78}, {76, 62}, {58, 61}, {42, 76}}},
      {{{72, 22}, {52, 48}, {44, 80}, {52, 100}, {70, 102}, {84, 88}, {82, 70}, {66, 70}, {56, 88}}},
      {{{38, 27}, {89, 27}, {70, 64}, {56, 104}}},
      {{{40, 40}, {42, 28}, {86, 26}, {62, 104}}, {{54, 68}, {90, 66}}},
      {{{64, 62}, {47, 50}, {47, 33}, {64, 24}, {81, 33}, {81, 50}, {45, 74}, {43, 92}, {63, 104}, {84, 93}, {83, 75}, {64, 62}}},
      {{{84, 32}, {64, 24}, {47, 35}, {52, 53}, {76, 76}, {78, 95}, {60, 104}, {45, 94}, {51, 74}, {88, 36}}},
      {{{86, 52}, {70, 67}, {52, 66}, {42, 50}, {47, 31}, {64, 24}, {81, 31}, {87, 52}, {82, 82}, {68, 101}, {48, 102}}},
      {{{84, 32}, {66, 24}, {48, 32}, {42, 50}, {52, 63}, {70, 59}, {84, 38}, {74, 104}}},
  }};
  return table;
}
// clang-format on

std::int64_t squared_distance(Point p, Point a, Point b) {
  const auto square = [](std::int64_t x, std::int64_t y) { return (x * x) + (y * y); };
  constexpr std::int64_t scale = std::int64_t{field_unit} * field_unit;
  const std::int64_t length = square(b.x - a.x, b.y - a.y);
  const int along = ((p.x - a.x) * (b.x - a.x)) + ((p.y - a.y) * (b.y - a.y));
  if (along <= 0) return square(p.x - a.x, p.y - a.y) * scale;
  if (along >= length) return square(p.x - b.x, p.y - b.y) * scale;
  const std::int64_t across = ((p.x - a.x) * (b.y - a.y)) - ((p.y - a.y) * (b.x - a.x));
  return across * across * scale / length;
}

// Each grid point's distance from the nearest stroke.
Field distance_field(const std::vector<Stroke>& strokes) {
  Field field;
  for (int at = 0; at < field_side * field_side; ++at) {
    std::int64_t nearest = std::int64_t{255} * 255;
    for (const Stroke& stroke : strokes) {
      for (std::size_t i = 1; i < stroke.size(); ++i) {
        nearest =
            std::min(nearest, squared_distance({at % field_side, at / field_side}, stroke[i - 1], stroke[i]));
      }
    }
    field.push_back(
        static_cast<std::uint8_t>(std::sqrt(static_cast<double>(nearest))));  // exact under IEEE 754
  }
  return field;
}

// Views a glyph through a random scale, slant, turn, bend and shift, with a random pen. Returns the label.
std::uint16_t draw(const std::vector<Field>& fields, std::uint64_t index, std::uint8_t* out) {
  std::uint64_t state = mix_bits(index);
  const auto random = [&](int low, int high) {
    state = mix_bits(state);
    return low + static_cast<int>(state % static_cast<std::uint64_t>(high - low + 1));
  };
  const int glyph = random(0, 19);
  // In 256ths of a grid step for each half pixel. The list is evaluated in order on every compiler.
  const std::array<int, 9> look{random(500, 700), random(-110, 190),   random(-70, 70),
                                random(520, 640), random(-1500, 1500), random(-1300, 1300),
                                random(-2, 2),    random(-2, 2),       random(44, 76)};
  const auto [xx, xy, yx, yy, shift_x, shift_y, bend_x, bend_y, pen] = look;
  const Field& field = fields[glyph];
  for (int v = 1 - digit_side; v < digit_side; v += 2) {
    for (int u = 1 - digit_side; u < digit_side; u += 2) {
      const int x = ((field_side * 128) + (xx * u) + (xy * v) + (bend_x * v * v) + shift_x) / 256;
      const int y = ((field_side * 128) + (yx * u) + (yy * v) + (bend_y * u * u) + shift_y) / 256;
      const int distance =
          field[(std::clamp(y, 0, field_side - 1) * field_side) + std::clamp(x, 0, field_side - 1)];
      *out++ = static_cast<std::uint8_t>(std::clamp((pen - distance) * 7, 0, 255));
    }
  }
  return static_cast<std::uint16_t>(glyph / 2);
}

Images draw_images(std::int64_t first, std::int64_t count, const Control& control) {
  static const std::vector<Field> fields = [] {
    std::vector<Field> all;
    for (const auto& strokes : glyphs()) all.push_back(distance_field(strokes));
    return all;
  }();
  Images images{count, digit_side, digit_side};
  images.pixels.reserve(count * digit_side * digit_side);
  for (std::int64_t i = 0; i < count; ++i) {
    control.throw_if_stopping();
    images.pixels.resize((i + 1) * digit_side * digit_side);
    images.labels.push_back(draw(fields, first + i, &images.pixels[i * digit_side * digit_side]));
  }
  return images;
}

}  // namespace

Dataset builtin_digits(std::int64_t count, const Control& control) {
  check_data_size(Note("A set of {count:count} built-in digits", count),
                  static_cast<double>(count) * digit_side * digit_side);
  return {.name = as_term("built-in digits"),
          .synthetic = true,
          .train = draw_images(0, count, control),
          .held_out =
              draw_images(limits::samples, std::clamp<std::int64_t>(count / 6, 100, most_held_out), control),
          .classes = 10,
          .reading = {Note("Synthetic digits, drawn by code from a fixed seed.")}};
}

}  // namespace breakeven
