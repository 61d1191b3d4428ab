#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace breakeven {

// SplitMix64's output function: the same well-mixed bits on every system, and easy to repeat in Python.
constexpr std::uint64_t mix_bits(std::uint64_t x) {
  x += 0x9E3779B97F4A7C15ULL;
  x = (x ^ (x >> 30U)) * 0xBF58476D1CE4E5B9ULL;
  x = (x ^ (x >> 27U)) * 0x94D049BB133111EBULL;
  return x ^ (x >> 31U);
}

// 16 hexadecimal digits that name a text, the same in every run. Not for checking downloads.
inline std::string fingerprint(std::string_view text) {
  std::uint64_t hash = 0;
  for (const char c : text) hash = mix_bits(hash ^ static_cast<unsigned char>(c));
  return fmt::format("{:016x}", hash);
}

}  // namespace breakeven
