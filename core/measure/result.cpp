#include "core/measure/result.h"

#include "core/basics/statistics.h"
#include "core/basics/stored.h"
#include "core/measure/judge/pace.h"
#include "core/measure/script/script_pace.h"

namespace breakeven {
namespace {

// The steps [first, last) share the time of the rounds that they lie in.
double seconds_between(const ContenderResult& contender, std::int64_t first, std::int64_t last) {
  double seconds = 0;
  std::int64_t end = std::ssize(contender.losses);
  for (auto round = contender.rounds.rbegin(); round != contender.rounds.rend() && end > first; ++round) {
    const std::int64_t inside = std::min(end, last) - std::max(end - round->steps, first);
    if (inside > 0)
      seconds += round->seconds * static_cast<double>(inside) / static_cast<double>(round->steps);
    end -= round->steps;
  }
  return seconds;
}

}  // namespace

double ContenderResult::training_seconds() const {
  double seconds = 0;
  for (const Round& round : rounds) seconds += round.seconds;
  return seconds;
}

Name ContenderResult::title() const { return mixed ? Name(coded("name:mixed", name)) : name; }

ContenderNames titles_of(const Result& result) {
  ContenderNames titles;
  std::ranges::transform(result.contenders, std::back_inserter(titles), &ContenderResult::title);
  return titles;
}

const Machine& machine_of(const Result& result, const ContenderResult& contender) {
  const bool is_far = contender.contender.devices.front().site.is_far() && !contender.computers.empty();
  return is_far ? contender.computers.front().machine : result.machine;
}

const Verdict* Result::verdict(std::size_t contender) const {
  const auto found = std::ranges::find(verdicts, static_cast<std::int64_t>(contender), &Verdict::contender);
  return found == verdicts.end() ? nullptr : &*found;
}

std::int64_t Result::epochs_done() const {
  std::int64_t most = 0;
  for (const ContenderResult& contender : contenders)
    most = std::max<std::int64_t>(most, std::ssize(contender.epochs));
  return most;
}

void add_round(Result& result, const RoundDone& round) {
  ContenderResult& contender = result.contenders.at(round.contender);
  contender.rounds.push_back({std::ssize(round.steps.losses), round.steps.seconds, round.steps.began,
                              round.steps.counts, round.steps.openings, round.steps.restarted});
  contender.losses.insert(contender.losses.end(), round.steps.losses.begin(), round.steps.losses.end());
  if (round.glimpse) contender.glimpses.push_back(*round.glimpse);
  if (is_script(result.experiment)) {
    close_script_epochs(contender.length ? *contender.length : result.length, contender);
    return;
  }

  const std::int64_t steps = result.epoch_steps();
  const std::int64_t samples = result.data.shape.count;
  const std::int64_t batch = batch_of(result.experiment, result.data.shape);
  for (std::int64_t first = std::ssize(contender.epochs) * steps;
       first + steps <= std::ssize(contender.losses); first += steps) {
    double sum = 0;
    for (std::int64_t i = 0; i < steps; ++i) {
      sum += contender.losses[first + i] * static_cast<double>(std::min(batch, samples - (i * batch)));
    }
    contender.epochs.push_back(
        {seconds_between(contender, first, first + steps), sum / static_cast<double>(samples)});
  }
}

std::optional<double> step_seconds(const Result& result, const ContenderResult& contender) {
  if (is_script(result.experiment)) return script_step_seconds(contender, result.epoch_steps(contender));
  std::vector<double> times;
  for (const std::optional<double> pace : paces_of(series_of(result, contender))) {
    if (pace) times.push_back(*pace);
  }
  if (contender.rounds.empty()) return std::nullopt;
  std::int64_t steps = 0;
  for (const Round& round : contender.rounds) steps += round.steps;
  if (times.empty()) return contender.training_seconds() / static_cast<double>(steps);
  // A mistake's cost often lies in one round, which a median would hide.
  return contender.mistimed() ? mean(times) : median(times);
}

std::optional<double> epoch_seconds(const Result& result, const ContenderResult& contender) {
  if (is_script(result.experiment)) {
    const auto step = step_seconds(result, contender);
    return step && result.has_epochs()
               ? std::optional(*step * static_cast<double>(result.epoch_steps(contender)))
               : std::nullopt;
  }
  std::vector<double> times;
  times.reserve(contender.epochs.size());
  for (const Epoch& epoch : contender.epochs) times.push_back(epoch.seconds);
  if (!times.empty()) return contender.mistimed() ? mean(times) : median(times);
  const auto step = step_seconds(result, contender);
  if (!step) return std::nullopt;
  // The last batch of an epoch is short, and counts as its share of a step.
  const auto batch = static_cast<double>(batch_of(result.experiment, result.data.shape));
  return *step * static_cast<double>(result.data.shape.count) / batch;
}

std::optional<double> samples_per_second(const Result& result, const ContenderResult& contender) {
  const double seconds = epoch_seconds(result, contender).value_or(0);
  if (seconds <= 0) return std::nullopt;
  if (!is_script(result.experiment)) return static_cast<double>(result.data.shape.count) / seconds;
  const ScriptLength length = contender.length.value_or(result.length);
  const std::int64_t batch = length.batch.value_or(0);
  const std::int64_t taken = batch * length.steps_per_epoch.value_or(0);
  if (!length.samples || std::abs(taken - *length.samples) >= batch) return std::nullopt;
  return static_cast<double>(std::min(taken, *length.samples)) / seconds;
}

double samples_in(const Result& result, double steps) {
  if (is_script(result.experiment)) return steps;
  const auto each = static_cast<double>(result.epoch_steps());
  const auto count = static_cast<double>(result.data.shape.count);
  return (std::floor(steps / each) * count) +
         std::min(
             std::fmod(steps, each) * static_cast<double>(batch_of(result.experiment, result.data.shape)),
             count);
}

}  // namespace breakeven
