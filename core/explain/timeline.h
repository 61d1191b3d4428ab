#pragma once

#include "core/measure/result.h"

namespace breakeven {

// Maps between a contender's steps and its own seconds of training. The steps of a round share its time.
class Timeline {
 public:
  explicit Timeline(const std::vector<Round>& rounds);
  [[nodiscard]] double seconds_at(double step) const;
  [[nodiscard]] double step_at(double seconds) const;

 private:
  std::vector<double> steps_{0};
  std::vector<double> seconds_{0};
};

// Of each contender in a race that is over: all epochs, or as many as its time limit allowed.
std::int64_t planned_steps(const Result& result);
}  // namespace breakeven
