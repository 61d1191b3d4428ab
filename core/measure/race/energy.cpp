#include "core/measure/race/energy.h"

#include <fmt/ranges.h>

#include <cmath>

#include "core/basics/statistics.h"
#include "core/basics/stored.h"
#include "core/measure/judge/verdict.h"
#include "core/measure/race/round_plan.h"

namespace breakeven {
namespace {

using Covers = EnergyMeter::Covers;

constexpr double settling_seconds = 1.5;
constexpr double idle_seconds = 5;
constexpr double working_seconds = 10;
constexpr int fewest_updates = 4;

// A counter may move in batches seconds apart, so its power is taken from one of its own updates to another.
class Tally {
 public:
  void add(const EnergyMeter& meter, double now) {
    const std::optional<double> value = meter.read();
    if (!value || (!meter.gives_watts && value == last_)) return;
    if (last_) {
      double joules = meter.gives_watts ? (*value + *last_) / 2 * (now - latest_) : *value - *last_;
      if (joules < 0) joules += meter.wraps_at;
      if (joules < 0) updates_ = 0;  // it has started over
      joules_ = updates_ == 0 ? 0 : joules_ + joules;
      if (updates_++ == 0) first_ = now;
    }
    last_ = value;
    latest_ = now;
  }

  [[nodiscard]] std::optional<double> watts(int fewest) const {
    return updates_ >= fewest && joules_ > 0 && latest_ > first_ ? std::optional(joules_ / (latest_ - first_))
                                                                 : std::nullopt;
  }
  [[nodiscard]] bool is_slow() const { return updates_ > 0 && updates_ < fewest_updates; }

 private:
  std::optional<double> last_;
  double first_ = 0;
  double latest_ = 0;
  double joules_ = 0;
  int updates_ = 0;
};

}  // namespace

EnergyPasses::Watts EnergyPasses::watch(double seconds, double longest,
                                        const std::function<void()>& a_moment) {
  std::vector<Tally> tallies(meters_.size());
  for (const double start = host_.now();; a_moment()) {
    control_.throw_if_stopping();
    const double now = host_.now();
    for (std::size_t i = 0; i < meters_.size(); ++i) tallies[i].add(meters_[i], now);
    if (now - start >= (std::ranges::any_of(tallies, &Tally::is_slow) ? longest : seconds)) break;
  }
  Watts watts;
  for (const Tally& tally : tallies) watts.push_back(tally.watts(fewest_updates));
  return watts;
}

// The pause lets threads park and a GPU clock down.
EnergyPasses::Watts EnergyPasses::idle() {
  if (last_idle_ && host_.now() - last_idle_->first < 0.1) return last_idle_->second;
  control_.report({Note("Measuring idle power")});
  const auto rest = [this] { host_.sleep(0.05); };
  watch(settling_seconds, settling_seconds, rest);
  Watts watts = watch(idle_seconds, 3 * idle_seconds, rest);
  last_idle_ = {host_.now(), watts};
  return watts;
}

void EnergyPasses::measure(const Result& result, std::size_t contender, Trainer& trainer) {
  if (std::ranges::none_of(result.contenders, &ContenderResult::gpu))
    std::erase_if(meters_, [](const EnergyMeter& meter) { return meter.wakes_card; });
  const auto step = step_seconds(result, result.contenders[contender]);
  if (meters_.empty() || !step) return;
  control_.wait_while_paused();
  Pass pass{idle()};
  control_.report({Note("Measuring the energy of {contender}", result.contenders[contender].name)});
  const std::int64_t burst = std::llround(std::clamp(round_seconds / std::max(*step, 1e-9), 1.0, 1e5));
  std::int64_t steps = 0;
  const auto work = [&] {
    trainer.rehearse(burst, control_);
    steps += burst;
  };
  watch(settling_seconds, settling_seconds, work);
  steps = 0;
  const double start = host_.now();
  // The meters are read between steps, so long steps need a longer pass.
  const double seconds = std::max(working_seconds, std::min(20 * *step, 60.0));
  pass.working = watch(seconds, 3 * seconds, work);
  pass.step_seconds = (host_.now() - start) / static_cast<double>(steps);
  pass.idle_after = idle();
  passes_[contender] = pass;
}

// The parts' own meters if they all work and one is the processor's, or else the whole computer's, or else
// the cards' alone. A card's counter may rest while the CPU trains.
std::vector<std::size_t> EnergyPasses::boundary(const Result& result, Names& still) const {
  std::vector<std::size_t> parts;
  std::vector<std::size_t> computer;
  bool processor = false;
  bool sound = true;
  for (std::size_t i = 0; i < meters_.size(); ++i) {
    const Covers covers = meters_[i].covers;
    const auto moved = [&](const auto& pass) { return pass.second.working[i].has_value(); };
    const bool works =
        std::ranges::any_of(passes_, moved) && std::ranges::all_of(passes_, [&](const auto& pass) {
          return moved(pass) || (covers == Covers::card && !result.contenders[pass.first].gpu);
        });
    if (works) (covers == Covers::computer ? computer : parts).push_back(i);
    if (!works) add_once(still, meters_[i].name);
    processor |= works && covers == Covers::processor;
    sound &= works || covers != Covers::processor;
  }
  if (processor && sound) return parts;
  if (!computer.empty()) return {computer.front()};
  std::erase_if(parts, [&](std::size_t i) { return meters_[i].covers != Covers::card; });
  return parts;
}

void EnergyPasses::write_into(Result& result) const {
  if (meters_.empty()) result.warnings.push_back(coded("energy:no-meter"));
  if (passes_.empty()) return;
  Names still;
  const std::vector<std::size_t> used = boundary(result, still);
  if (used.empty()) {
    result.warnings.push_back(coded("energy:still", still));
    return;
  }
  Names names;
  for (const std::size_t i : used) add_once(names, meters_[i].name);
  const auto count = [&](Covers part, const auto& indexes) {
    return std::ranges::count_if(indexes, [&](std::size_t i) { return meters_[i].covers == part; });
  };
  const auto total = [&](const Watts& watts) {
    double sum = 0;
    for (const std::size_t i : used) sum += watts[i].value_or(0);
    return sum;
  };
  const auto cards = std::ranges::count(meters_, Covers::card, &EnergyMeter::covers);
  for (const auto& [index, pass] : passes_) {
    ContenderResult& contender = result.contenders[index];
    const double watts = total(pass.working);
    if (watts <= 0) continue;
    const double before = total(pass.idle_before);
    const double after = total(pass.idle_after);
    const DeviceInfo* device = host_.devices.find(contender.plan.devices.front());
    const bool on_card = contender.gpu && (cards > 0 || device == nullptr || !device->shares_memory);
    contender.energy = {watts * pass.step_seconds * static_cast<double>(result.epoch_steps()), watts,
                        (before + after) / 2, fmt::format("{}", fmt::join(names, " + ")),
                        count(Covers::computer, used) > 0 || (count(Covers::processor, used) > 0 &&
                                                              (!on_card || count(Covers::card, used) > 0))};
    double awake = 0;
    for (const std::size_t i : used) awake += meters_[i].wakes_card ? pass.working[i].value_or(0) : 0;
    if (!contender.gpu && awake > 0.1 * watts)
      contender.warnings.push_back(coded("energy:card-awake", awake, watts));
    if (std::abs(after - before) > 0.1 * watts)
      contender.warnings.push_back(coded("energy:idle-changed", before, after));
    const double raced =
        epoch_seconds(result, contender).value_or(0) / static_cast<double>(result.epoch_steps());
    if (std::abs(std::log(pass.step_seconds / raced)) > std::log(1.2))
      contender.warnings.push_back(coded("energy:other-pace", pass.step_seconds, raced));
  }
}

}  // namespace breakeven
