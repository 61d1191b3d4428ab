#pragma once

#include <cmath>

#include "core/basics/limits.h"
#include "core/measure/race/trainer_pool.h"
#include "core/measure/setup.h"

namespace breakeven {

struct RaceProgress {
  double fraction = 0;
  std::int64_t epoch = 1;
  double seconds_left = 0;
  std::int64_t total_steps = 0;  // of each contender
  std::int64_t steps = 0;        // that the latest one has taken
};

// All are called on the race's thread, and never inside a measurement. A copy of the result stays equal to
// the race's own if it is replaced on `changed` and gets add_round on `round`.
struct RaceListener {
  std::function<void(const Result&)> changed = [](const Result&) {};
  std::function<void(const RoundDone&, const RaceProgress&)> round = [](const RoundDone&,
                                                                        const RaceProgress&) {};
};

// What a race may take, beside the experiment's own `sample_seconds`.
struct Budget {
  double reference_seconds = 3;  // for the CPU's first losses, where no contender supplies them
  // It gives up before the rounds if the fewest that make a verdict would take longer than this.
  std::optional<double> longest_verdict;
  // The seconds until it should be over. It then samples fewer rounds, and does without the explanation if
  // that would not fit.
  std::function<double()> time_left = [] { return HUGE_VAL; };
  std::int64_t most_steps = limits::race_steps;  // of all contenders together
};

struct RaceOptions {
  bool profile = true;  // split a step and test the model after the timing
  Budget budget;
  bool glimpses = false;    // look at the model's answers some ten times in mid-race
  std::int64_t trials = 1;  // where the experiment does not say; Lab runs them
  bool reversed = false;    // the last contender goes first
  bool is_repeat = false;   // of a race whose losses were checked
  // For tuning. The second may give a script more work after its rounds, with the index of its contender.
  std::function<void(std::size_t, const ScriptStart&)> script_started = [](std::size_t, const ScriptStart&) {
  };
  std::function<void(const Result&, std::size_t, Trainer&)> after_script;
  // Each contender's seconds, if an earlier race has shown them.
  std::vector<std::optional<double>> known_steps;
  TrainerPool* pool = nullptr;  // that Lab takes the trainers from, where races of one cast share them
};

// Thrown for a race that does not fit its budget.
struct TooSlow : Failure {
  explicit TooSlow(double needed) : Failure(Note("The race would take too long.")), seconds(needed) {}
  double seconds;
};

// Runs a result that set_up_race laid out. A contender that throws is marked failed while the others go
// on, and a stop keeps what was measured.
Result run_race(Result result, std::shared_ptr<const Dataset> data, const Host& host, TrainerPool& pool,
                Control& control, const RaceListener& listener = {}, const RaceOptions& options = {});

}  // namespace breakeven
