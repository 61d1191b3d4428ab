#pragma once

#include "core/basics/errors.h"

namespace breakeven {

// The refusals that a search among files acts on.
enum class Problem : std::uint8_t {
  other,
  measurements,    // a table, but not of pixels
  lists_pictures,  // a table of pictures that are not there, or cannot be read
  no_pixel_rows,
  no_data_set,
  two_pictures,  // fit one name in a table
  unpacks_too_far,
};

class DataError : public InputError {
 public:
  DataError(Problem problem, const Note& note) : InputError(note), problem_(problem) {}
  [[nodiscard]] Problem problem() const { return problem_; }

 private:
  Problem problem_;
};

inline Problem problem_of(const InputError& error) {
  const auto* typed = dynamic_cast<const DataError*>(&error);
  return typed != nullptr ? typed->problem() : Problem::other;
}

}  // namespace breakeven
