#include "core/measure/race/round_plan.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/measure/race/lead_in.h"

namespace breakeven {
namespace {

constexpr double most_round_steps = 100'000;
constexpr std::int64_t sampled_rounds = 16;
// Adam is slow on the CPU while its moments hold zeros, and most of those that go have gone by then.
constexpr std::int64_t settling_steps = 64;
constexpr std::int64_t settling_samples = 4096;

std::int64_t steps_in(double seconds, double step_seconds) {
  return std::llround(std::clamp(seconds / std::max(step_seconds, 1e-9), 1.0, most_round_steps));
}

}  // namespace

RoundPlan::RoundPlan(const RaceOutline& outline)
    : epoch_steps_(outline.epoch_steps), total_steps_(outline.epoch_steps * outline.epochs) {
  const double fastest =
      outline.step_seconds.empty() ? round_seconds : std::ranges::min(outline.step_seconds);
  const std::int64_t shortest =
      std::max<std::int64_t>(std::min(outline.workers, total_steps_ / fewest_rounds), 1);
  round_steps_ = std::max(std::min(total_steps_ / wanted_rounds, steps_in(round_seconds, fastest)), shortest);
  if (outline.budget) fit_budget(outline, *outline.budget);
}

// A short budget buys fewer rounds first, and shorter ones after that.
void RoundPlan::fit_budget(const RaceOutline& outline, double budget) {
  const double step = std::max(std::reduce(outline.step_seconds.begin(), outline.step_seconds.end()), 1e-9);
  if (budget / step >= static_cast<double>(total_steps_)) return;
  const auto lead_ins = static_cast<double>(outline.lead_ins);
  const double round = budget / sampled_rounds;
  const double timed = std::max(round - (lead_ins * round_seconds), round / 2);
  round_steps_ = std::min(round_steps_, std::max(steps_in(timed, step), outline.workers));
  std::vector<std::int64_t> ends;
  for (std::int64_t done = 0; steps_after(done) > 0;) {
    done += steps_after(done);
    const auto rounds = static_cast<double>(ends.size() + 1);
    const double seconds = (static_cast<double>(done) * step) + (lead_ins * rounds * lead_in_seconds(rounds));
    if (seconds > budget + (step / 2) && rounds > fewest_rounds) break;
    ends.push_back(done);
  }
  if (ends.back() == total_steps_) return;
  total_steps_ = ends.back();
  const std::int64_t rounds = std::ssize(ends);
  const std::int64_t spare_rounds = std::min(rounds / 2, rounds - fewest_rounds);
  if (spare_rounds > 0 && !outline.has_deadline)
    settling_steps_ = std::min({ends[spare_rounds - 1], settling_steps, settling_samples / outline.batch});
}

std::int64_t RoundPlan::steps_after(std::int64_t done) const {
  if (round_steps_ >= epoch_steps_)
    return std::min(round_steps_ / epoch_steps_ * epoch_steps_, total_steps_ - done);
  const std::int64_t left = epoch_steps_ - (done % epoch_steps_);
  const std::int64_t rounds = (left + round_steps_ - 1) / round_steps_;
  return std::min((left + rounds - 1) / rounds, total_steps_ - done);
}

}  // namespace breakeven
