#pragma once

#include <cstdint>
#include <span>

namespace breakeven {

constexpr double round_seconds = 0.1;  // what a GPU that has just idled needs to reach its pace
constexpr std::int64_t wanted_rounds = 24;
constexpr std::int64_t fewest_rounds = 6;  // for a 95% interval

// Cuts a race into rounds. Long epochs are split evenly, and short ones are grouped whole.
class RoundPlan {
 public:
  // `step_seconds` holds a rough step time for each contender.
  static RoundPlan whole(std::int64_t epoch_steps, std::int64_t epochs, std::span<const double> step_seconds);
  // Stops after about `budget` seconds in all, but not before there are enough rounds for a verdict.
  static RoundPlan sampled(std::int64_t epoch_steps, std::int64_t epochs,
                           std::span<const double> step_seconds, double budget);

  [[nodiscard]] std::int64_t total_steps() const { return total_steps_; }
  // The length of the round that starts after `done` steps; 0 at the end.
  [[nodiscard]] std::int64_t steps_after(std::int64_t done) const;
  void end_at(std::int64_t steps) { total_steps_ = steps; }

 private:
  RoundPlan(std::int64_t epoch_steps, std::int64_t total_steps, std::int64_t round_steps)
      : epoch_steps_(epoch_steps), total_steps_(total_steps), round_steps_(round_steps) {}

  std::int64_t epoch_steps_;
  std::int64_t total_steps_;
  std::int64_t round_steps_;
};

}  // namespace breakeven
