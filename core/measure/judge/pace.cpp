#include "core/measure/judge/pace.h"

#include "core/basics/statistics.h"
#include "core/measure/script/script_pace.h"

namespace breakeven {
namespace {

// The rounds of an epoch, or one round of whole epochs.
struct Stretch {
  std::span<const Round> rounds;
  std::optional<double> excess;  // of its first round over the pace of the others
};

double seconds_per_step(const Round& round) { return round.seconds / static_cast<double>(round.steps); }

std::vector<Stretch> stretches_of(const RoundSeries& series) {
  std::vector<Stretch> stretches;
  std::size_t first = 0;
  std::int64_t done = 0;
  for (std::size_t i = 0; i < series.rounds.size(); ++i) {
    done += series.rounds[i].steps;
    if (done % series.epoch_steps != 0 && i + 1 < series.rounds.size()) continue;
    stretches.push_back({series.rounds.subspan(first, i + 1 - first)});
    first = i + 1;
  }
  return stretches;
}

// An epoch that was cut off after its first round is held against the pace of the one before.
void find_excesses(std::vector<Stretch>& stretches) {
  std::optional<double> usual;
  for (Stretch& stretch : stretches) {
    std::vector<double> later;
    for (const Round& round : stretch.rounds.subspan(1)) {
      if (round.counts) later.push_back(seconds_per_step(round));
    }
    if (!later.empty()) usual = median(later);
    const Round& opening = stretch.rounds.front();
    if (usual)
      stretch.excess = std::max(opening.seconds - (*usual * static_cast<double>(opening.steps)), 0.0);
  }
}

// One slow first round may be a disturbance. Unless workers explain it, an excess is the epoch's own only as
// far as most epochs show it.
double largest_cost(const RoundSeries& series, const std::vector<Stretch>& stretches) {
  if (series.has_workers) return HUGE_VAL;
  std::vector<double> excesses;
  for (const Stretch& stretch : stretches) {
    if (stretch.excess) excesses.push_back(*stretch.excess);
  }
  if (excesses.size() < 2) return 0;
  std::ranges::sort(excesses);
  return excesses[(excesses.size() - 1) / 2];
}

bool knows_epoch_end(const Run& run) {
  return run.opening_seconds || std::ranges::any_of(run.rounds, [](const Round& round) {
           return round.counts && !round.openings.empty();
         });
}

// So that the sum stays.
void spread_last(std::vector<double>& seconds) {
  const double share = seconds.back() / static_cast<double>(seconds.size() - 1);
  seconds.pop_back();
  for (double& each : seconds) each += share;
}

PairedRounds paired_script_rounds(const Trial& trial, std::size_t first_index, std::size_t other_index) {
  const Run& first = trial.runs.at(first_index);
  const Run& other = trial.runs.at(other_index);
  std::vector<Round> ours;
  std::vector<Round> theirs;
  for (std::size_t i = 0; i < std::min(first.rounds.size(), other.rounds.size()); ++i) {
    const Round& one = first.rounds[i];
    const Round& two = other.rounds[i];
    if (!one.counts || !two.counts || one.steps != two.steps || one.seconds <= 0 || two.seconds <= 0)
      continue;
    ours.push_back(one);
    theirs.push_back(two);
  }
  // What was seen of only one would count against that one alone.
  const bool both = knows_epoch_end(first) && knows_epoch_end(other);
  // With a larger batch an epoch has fewer steps, and it is epochs that compare.
  const auto seconds_of = [&](std::size_t index, const std::vector<Round>& rounds) {
    const std::int64_t steps =
        trial.own_epoch_steps.contains(index) ? trial.own_epoch_steps.at(index) : trial.epoch_steps;
    std::vector<double> seconds =
        weighted_seconds(rounds, steps, both ? trial.runs[index].opening_seconds : std::nullopt);
    for (double& each : seconds) each *= static_cast<double>(steps) / static_cast<double>(trial.epoch_steps);
    return seconds;
  };
  PairedRounds pairs{seconds_of(first_index, ours), seconds_of(other_index, theirs), !first.alone, true};
  if (pairs.first.size() > pairs.other.size()) spread_last(pairs.first);
  if (pairs.other.size() > pairs.first.size()) spread_last(pairs.other);
  return pairs;
}

}  // namespace

RoundSeries series_of(const Result& result, const ContenderResult& contender) {
  return {contender.rounds, result.epoch_steps(), contender.plan.workers > 0, is_script(result.experiment)};
}

std::vector<std::optional<double>> paces_of(const RoundSeries& series) {
  std::vector<std::optional<double>> paces;
  if (series.of_script) {
    for (const Round& round : series.rounds)
      paces.push_back(round.counts ? usual_step_seconds(round) : std::nullopt);
    return paces;
  }
  std::vector<Stretch> stretches = stretches_of(series);
  find_excesses(stretches);
  const double largest = largest_cost(series, stretches);
  for (const Stretch& stretch : stretches) {
    const double cost = std::min(stretch.excess.value_or(0), largest);
    const double share = cost / static_cast<double>(series.epoch_steps);
    for (const Round& round : stretch.rounds) {
      const double own = &round == stretch.rounds.data() ? round.seconds - cost : round.seconds;
      const double pace = (own / static_cast<double>(round.steps)) + share;
      paces.push_back(round.counts ? std::optional(pace) : std::nullopt);
    }
  }
  return paces;
}

std::vector<double> PairedRounds::ratios() const {
  std::vector<double> ratios;
  ratios.reserve(first.size());
  for (std::size_t i = 0; i < first.size(); ++i) ratios.push_back(first[i] / other[i]);
  return ratios;
}

double PairedRounds::total_ratio() const { return mean(first) / mean(other); }

PairedRounds paired_rounds(const Trial& trial, std::size_t first, std::size_t other) {
  const Run& first_run = trial.runs.at(first);
  const Run& other_run = trial.runs.at(other);
  if (trial.of_script) return paired_script_rounds(trial, first, other);
  const auto first_paces = paces_of({first_run.rounds, trial.epoch_steps, first_run.workers > 0});
  const auto other_paces = paces_of({other_run.rounds, trial.epoch_steps, other_run.workers > 0});
  PairedRounds pairs{.took_turns = !first_run.alone};
  for (std::size_t i = 0; i < std::min(first_paces.size(), other_paces.size()); ++i) {
    const double first_pace = first_paces[i].value_or(0);
    const double other_pace = other_paces[i].value_or(0);
    if (first_run.rounds[i].steps != other_run.rounds[i].steps || first_pace <= 0 || other_pace <= 0)
      continue;
    pairs.first.push_back(first_pace);
    pairs.other.push_back(other_pace);
  }
  return pairs;
}

}  // namespace breakeven
