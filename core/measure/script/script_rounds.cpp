#include "core/measure/script/script_rounds.h"
#include <algorithm>
#include <cmath>
#include "core/measure/script/script_pace.h"

namespace breakeven {

namespace {

constexpr double script_rounds = 16;
constexpr double shortest_turn = 0.06;  // seconds: a process that was suspended needs some to regain its pace
constexpr double settling_share = 0.06;         // of the time limit
constexpr std::int64_t rounds_in_a_script = 8;  // at least, so that a short one need not start again
constexpr std::int64_t most_growth = 4;
constexpr std::int64_t most_script_steps = 200'000;

// Of all contenders together. One that has not started is taken to be like those that have.
struct Spending {
  double step_seconds = 0;
  double quickest_step = HUGE_VAL;  // of one contender
  double timed_seconds = 0;
  double settling_seconds = 0;
  std::int64_t steps = 0;
  std::int64_t counted_rounds = 0;
  bool has_opening = false;
};

Spending spending_of(const Result& result) {
  Spending spent;
  double started = 0;
  double racing = 0;
  for (const ContenderResult& contender : result.contenders) {
    if (contender.status == Status::failed) continue;
    ++racing;
    if (contender.rounds.empty()) continue;
    ++started;
    std::int64_t counted = 0;
    for (const Round& round : std::span(contender.rounds).subspan(1)) {
      (round.counts ? spent.timed_seconds : spent.settling_seconds) += round.seconds;
      counted += round.counts ? 1 : 0;
    }
    const Round& latest = contender.rounds.back();
    const double step = counted > 0 ? step_seconds(result, contender).value_or(0)
                                    : latest.seconds / static_cast<double>(latest.steps);
    spent.step_seconds += step;
    spent.quickest_step = std::min(spent.quickest_step, std::max(step, 1e-9));
    spent.steps = std::max<std::int64_t>(spent.steps, std::ssize(contender.losses));
    spent.counted_rounds = started == 1 ? counted : std::min(spent.counted_rounds, counted);
    spent.has_opening |= has_timed_opening(contender);
  }
  const double scale = racing / std::max(started, 1.0);
  spent.step_seconds = std::max(spent.step_seconds * scale, 1e-9);
  spent.timed_seconds *= scale;
  spent.settling_seconds *= scale;
  return spent;
}

std::int64_t steps_within(double seconds, const Spending& spent) {
  return std::llround(std::clamp(seconds / spent.step_seconds, 1.0, double{most_script_steps}));
}

// Without a loader, an epoch cannot be ended early to time its end. So the race goes on to it, if it is near.
bool awaits_epoch_end(const Result& result, const Spending& spent, double budget) {
  const std::int64_t left = result.epoch_steps() - (spent.steps % result.epoch_steps());
  return result.epoch_steps() > 1 && !spent.has_opening && !result.length.batch &&
         spent.timed_seconds + (static_cast<double>(left) * spent.step_seconds) < 2 * budget;
}

}  // namespace

std::optional<Turn> ScriptRounds::turn(std::size_t number, const Result& result) {
  if (number < turns_.size()) return turns_[number];
  const std::optional<Turn> next = is_closed_ ? std::nullopt : next_turn(result);
  is_closed_ = !next;
  if (next) turns_.push_back(*next);
  return next;
}

std::optional<Turn> ScriptRounds::next_turn(const Result& result) const {
  const double budget = result.experiment.sample_seconds.value_or(default_script_seconds);
  const Spending spent = spending_of(result);
  const std::int64_t length =
      std::min(length_.value_or(result.length.steps.value_or(most_script_steps)), most_script_steps);
  const bool has_time =
      spent.timed_seconds < budget * (1 - (0.5 / script_rounds)) || awaits_epoch_end(result, spent, budget);
  if (spent.counted_rounds >= fewest_rounds && (!has_time || spent.steps >= length)) return std::nullopt;
  if (std::ssize(turns_) > 10 * wanted_rounds)
    return std::nullopt;  // no round counts, as in a suspended program

  const std::int64_t longest = std::max<std::int64_t>(length / (rounds_in_a_script + 2), 1);
  const std::int64_t grown = most_growth * turns_.back().steps;
  const double seconds = std::clamp(shortest_turn * spent.step_seconds / spent.quickest_step,
                                    budget / script_rounds, budget / fewest_rounds);
  Turn turn{.steps = std::min({steps_within(seconds, spent), longest, grown})};
  const double settling_left = (settling_share * budget) - spent.settling_seconds;
  if (spent.counted_rounds == 0 && settling_left > spent.step_seconds && spent.steps < longest) {
    turn.steps = std::min({steps_within(settling_left, spent), longest - spent.steps, grown});
    turn.counts = false;
  }
  if (spent.steps < length) turn.steps = std::min(turn.steps, length - spent.steps);
  const std::int64_t in_time =
      std::min(spent.steps + steps_within(budget - spent.timed_seconds, spent), length);
  turn.total_steps = std::max(
      in_time, spent.steps + (turn.steps * std::max<std::int64_t>(fewest_rounds - spent.counted_rounds, 1)));
  return turn;
}

}  // namespace breakeven
