#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "core/basics/note.h"

namespace breakeven {

// Why a value is no pixel of the scale found so far.
enum class Misfit : std::uint8_t { outside_centred, outside_bytes, above_one, neither_form, fraction };
Note misfit_sentence(Misfit misfit, const Note& value);

// Works out, value by value, whether a file's pixels run from 0 to 255, from 0 to 1 or from -1 to 1. While
// only 0 and 1 have been seen all are possible, so they are stored as they are and stretched later if need
// be.
class PixelScale {
 public:
  // Writes the value to `out`. Returns what is wrong with it, or null. `stored` holds all earlier pixels.
  std::optional<Misfit> store(double value, std::uint8_t& out, std::span<std::uint8_t> stored);
  // Whether whole numbers up to 255 may be stored without asking.
  [[nodiscard]] bool takes_bytes() const { return scale_ == Scale::bytes; }
  [[nodiscard]] bool zero_is_black() const { return scale_ != Scale::centred; }
  // What a 0 or a 1 in the file has become so far.
  [[nodiscard]] int stored_for(int value) const;
  // Returns a sentence on the scale found.
  Note finish(std::span<std::uint8_t> stored);

 private:
  enum class Scale : std::uint8_t { unknown, bytes, unit, centred };
  Scale scale_ = Scale::unknown;
};

}  // namespace breakeven
