#pragma once

#include "core/measure/result.h"

namespace breakeven {

// A race as it stood before its first round, and its rounds in the order in which they ran.
struct Replay {
  Result start;
  std::vector<RoundDone> rounds;
};

Replay replay_of(const Result& result);

}  // namespace breakeven
