#pragma once

#include <functional>

#include "core/basics/control.h"
#include "core/experiment/contender.h"

namespace breakeven {

// A device as the clock sees it: work is queued, and is done only once `wait` returns.
struct Timer {
  std::function<void()> wait;
  std::function<double()> now = steady_seconds;

  // Waits before both clock reads, so that neither earlier nor unfinished work is misplaced.
  [[nodiscard]] double time(const std::function<void()>& work) const;
};

struct TimedSteps {
  std::int64_t steps = 0;
  double seconds = 0;
};

// Times up to `steps` calls of `step`, which gets its number in the round. A stop ends it after the current
// one.
TimedSteps time_steps(const Timer& timer, std::int64_t steps, const Control& control, Mistake mistake,
                      const std::function<void(std::int64_t)>& step);

// The median time of `work`, repeated for about `budget` seconds and at least `fewest` times.
double typical_seconds(const Timer& timer, double budget, int fewest, const Control& control,
                       const std::function<void()>& work);

}  // namespace breakeven
