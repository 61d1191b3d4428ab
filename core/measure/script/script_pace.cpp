#include "core/measure/script/script_pace.h"
#include <algorithm>
#include <cmath>
#include <numeric>

namespace breakeven {

namespace {

double seconds_opening(const Round& round) {
  double seconds = 0;
  for (const Opening& opening : round.openings) seconds += opening.seconds;
  return std::min(seconds, round.seconds);
}

// The epoch that is under way at the start of the latest round.
struct OpenEpoch {
  std::int64_t first_step = 0;
  double seconds = 0;
};

OpenEpoch epoch_in_hand(const ContenderResult& contender) {
  OpenEpoch epoch{std::ssize(contender.losses) - contender.rounds.back().steps};
  for (auto round = contender.rounds.rbegin() + 1; round != contender.rounds.rend(); ++round) {
    const std::int64_t from = round->openings.empty() ? 0 : round->openings.back().step;
    const std::int64_t usual_steps = round->steps - from - (round->openings.empty() ? 0 : 1);
    epoch.first_step -= round->steps - from;
    epoch.seconds += static_cast<double>(usual_steps) * usual_step_seconds(*round).value_or(0);
    if (!round->openings.empty()) break;
  }
  return epoch;
}

}  // namespace

std::vector<double> weighted_seconds(std::span<const Round> rounds, std::int64_t epoch_steps,
                                     std::optional<double> opening_seconds) {
  double steps = 0;
  double openings = 0;
  for (const Round& round : rounds) {
    steps += static_cast<double>(round.steps);
    openings += static_cast<double>(round.openings.size());
  }
  const double due = steps / static_cast<double>(epoch_steps);
  const bool adds_one = openings == 0 && opening_seconds && epoch_steps > 1 && !rounds.empty();
  const bool weighs = adds_one || (openings > 0 && openings < steps && epoch_steps > 1);
  const double usual_weight = weighs ? (steps - due) / (steps - openings) : 1;
  const double opening_weight = weighs ? due / std::max(openings, 1.0) : 1;
  std::vector<double> seconds;
  for (const Round& round : rounds) {
    const double opening = seconds_opening(round);
    seconds.push_back(((round.seconds - opening) * usual_weight) + (opening * opening_weight));
  }
  if (adds_one) seconds.push_back(*opening_seconds * opening_weight);
  return seconds;
}

std::optional<double> usual_step_seconds(const Round& round) {
  const std::int64_t steps = round.steps - std::ssize(round.openings);
  if (steps <= 0) return std::nullopt;
  return (round.seconds - seconds_opening(round)) / static_cast<double>(steps);
}

std::optional<double> script_step_seconds(const ContenderResult& contender, std::int64_t epoch_steps) {
  if (contender.rounds.empty()) return std::nullopt;
  std::vector<Round> counted;
  std::ranges::copy_if(contender.rounds, std::back_inserter(counted), &Round::counts);
  if (counted.empty()) return usual_step_seconds(contender.rounds.back());
  const std::vector<double> seconds = weighted_seconds(counted, epoch_steps, contender.opening_seconds);
  double steps = 0;
  for (const Round& round : counted) steps += static_cast<double>(round.steps);
  return std::reduce(seconds.begin(), seconds.end()) / steps;
}

bool has_timed_opening(const ContenderResult& contender) {
  return std::ranges::any_of(contender.rounds,
                             [](const Round& round) { return round.counts && !round.openings.empty(); });
}

void close_script_epochs(ScriptLength& length, ContenderResult& contender) {
  const Round& round = contender.rounds.back();
  if (round.openings.empty() || std::ranges::any_of(contender.rounds, &Round::restarted)) return;
  const double usual = usual_step_seconds(round).value_or(0);
  const std::int64_t before = std::ssize(contender.losses) - round.steps;
  OpenEpoch epoch = epoch_in_hand(contender);
  std::int64_t next_step = 0;
  for (const Opening& opening : round.openings) {
    const std::int64_t end = before + opening.step;
    if (end > epoch.first_step) {
      const auto losses = std::span(contender.losses).subspan(epoch.first_step, end - epoch.first_step);
      contender.epochs.push_back(
          {epoch.seconds + (static_cast<double>(opening.step - next_step) * usual) + opening.seconds,
           std::accumulate(losses.begin(), losses.end(), 0.0) / static_cast<double>(losses.size())});
    }
    epoch = {end};
    next_step = opening.step + 1;
  }
  if (contender.epochs.empty()) return;
  const std::int64_t seen =
      std::llround(static_cast<double>(epoch.first_step) / static_cast<double>(contender.epochs.size()));
  if (length.epochs && length.steps_per_epoch != seen) length.steps = *length.epochs * seen;
  length.steps_per_epoch = seen;
}

std::optional<std::int64_t> job_steps(const Result& result) {
  if (result.experiment.epochs_from_script) return result.length.steps;
  if (!result.has_epochs()) return std::nullopt;
  return result.experiment.epochs * result.epoch_steps();
}

std::optional<double> job_seconds(const Result& result, const ContenderResult& contender) {
  auto steps = job_steps(result);
  if (steps && contender.length) steps = *steps / result.epoch_steps() * result.epoch_steps(contender);
  const auto step = step_seconds(result, contender);
  if (!steps || !step || contender.status == Status::failed) return std::nullopt;
  return contender.startup_seconds.value_or(0) + (static_cast<double>(*steps - 1) * *step);
}

}  // namespace breakeven
