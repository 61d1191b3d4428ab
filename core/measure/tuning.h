#pragma once

#include <optional>
#include <string>
#include <vector>
#include "core/basics/note.h"
#include "core/protocol/script.h"

namespace breakeven {

// Its name without the value: "workers" of "workers=2".
inline std::string kind_of_move(const std::string& name) { return name.substr(0, name.find('=')); }

struct TriedMove {
  std::string name;
  Note title;
  std::optional<double> speedup;  // from a short race, against the moves that were kept before it
  bool kept = false;
  bool changes_learning = false;
  Note remark;       // why it was not tried or not kept, or what it did to the loss
  std::string code;  // the lines to add by hand, if no patch holds them
  Note place;        // near which they belong, if their edit could not be placed for certain

  bool operator==(const TriedMove&) const = default;
};

// A tuning is a result with this. If any move was kept, its race is the original against all of them, in
// fresh trials.
struct Tuning {
  std::vector<TriedMove> moves;
  std::optional<double> ceiling;  // the speed-up of a step whose data is free
  std::optional<Patch> patch;     // of a script
  bool has_proof = false;         // its race is that one

  bool operator==(const Tuning&) const = default;
};

}  // namespace breakeven
