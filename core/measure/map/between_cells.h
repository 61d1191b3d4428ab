#pragma once

#include "core/measure/map/map.h"

// What a map says of sizes that were not measured. Speed-ups are interpolated in the logarithms of all three.
namespace breakeven {

// The batch at which a contender and the first change places, at one width. The interval runs from where
// one's lead stops being clear to where the other's is. An end is empty where that is outside the map.
struct BreakEven {
  std::int64_t contender = 0;
  std::int64_t winner = 0;  // from there on: this contender, or the first
  std::int64_t width = 0;
  std::int64_t batch = 0;
  std::optional<std::int64_t> low;
  std::optional<std::int64_t> high;
};

// For each width at which the clear winner of the largest batch is behind at a smaller one.
std::vector<BreakEven> break_even_points(const MapResult& map);
// From the smallest rectangle of measured cells around this one. Nothing outside them.
std::optional<double> filled_speedup(const MapResult& map, std::size_t cell, std::size_t contender);

}  // namespace breakeven
