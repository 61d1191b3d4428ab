#include "core/measure/round_plan.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace breakeven {
namespace {

constexpr double most_round_steps = 100'000;

std::int64_t steps_in(double seconds, double step_seconds) {
  return std::llround(std::clamp(seconds / std::max(step_seconds, 1e-9), 1.0, most_round_steps));
}

}  // namespace

RoundPlan RoundPlan::whole(std::int64_t epoch_steps, std::int64_t epochs,
                           std::span<const double> step_seconds) {
  const std::int64_t total = epoch_steps * epochs;
  const double fastest = step_seconds.empty() ? round_seconds : std::ranges::min(step_seconds);
  return {epoch_steps, total,
          std::clamp<std::int64_t>(total / wanted_rounds, 1, steps_in(round_seconds, fastest))};
}

RoundPlan RoundPlan::sampled(std::int64_t epoch_steps, std::int64_t epochs,
                             std::span<const double> step_seconds, double budget) {
  RoundPlan plan = whole(epoch_steps, epochs, step_seconds);
  const double everyone = std::max(std::accumulate(step_seconds.begin(), step_seconds.end(), 0.0), 1e-9);
  if (budget / everyone >= static_cast<double>(plan.total_steps_)) return plan;
  // A short budget buys fewer rounds first and shorter ones after that.
  plan.round_steps_ = std::min(plan.round_steps_, steps_in(budget / (2 * fewest_rounds), everyone));
  const std::int64_t affordable =
      std::max<std::int64_t>(std::llround(budget / everyone), fewest_rounds * plan.round_steps_);
  std::int64_t steps = 0;
  while (plan.steps_after(steps) > 0 && steps + plan.steps_after(steps) <= affordable)
    steps += plan.steps_after(steps);
  plan.total_steps_ = steps;
  return plan;
}

std::int64_t RoundPlan::steps_after(std::int64_t done) const {
  if (round_steps_ >= epoch_steps_)
    return std::min(round_steps_ / epoch_steps_ * epoch_steps_, total_steps_ - done);
  const std::int64_t left = epoch_steps_ - (done % epoch_steps_);
  const std::int64_t rounds = (left + round_steps_ - 1) / round_steps_;
  return std::min((left + rounds - 1) / rounds, total_steps_ - done);
}

}  // namespace breakeven
