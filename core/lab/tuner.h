#pragma once

#include <functional>
#include "core/measure/race/race.h"

namespace breakeven {

constexpr double default_tuning_seconds = 120;

struct TuningOrder {
  double budget = default_tuning_seconds;
  Names ticked;  // the moves that may be kept although they change what is learned
  // A tuning whose short races stand. Only the proof is then run again, with these ticks.
  std::optional<Result> earlier;
};

// What tuning needs of the world.
struct TuningBench {
  // Runs a race with so many trials, and stores nothing.
  std::function<Result(const Experiment&, const RaceOptions&, std::int64_t trials)> race;
  std::function<double()> now;
  std::optional<std::int64_t> free_bytes;
  // With the first race's result, and what has been found so far.
  std::function<void(const Result&)> changed;
};

// Profiles the experiment's contenders, tries the moves that may pay in short races, and proves the winners
// together in fresh trials.
Result tune(const Experiment& experiment, const TuningOrder& order, const TuningBench& bench,
            Control& control);

}  // namespace breakeven
