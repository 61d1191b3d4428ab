#include "core/measure/verdict.h"

#include <array>
#include <boost/math/distributions/students_t.hpp>

#include "core/basics/statistics.h"
#include "core/basics/stored.h"
#include "core/measure/agreement.h"
#include "core/measure/hardware_doubts.h"
#include "core/measure/round_plan.h"

namespace breakeven {
namespace {

constexpr double least_margin = 0.025;  // of an interval from trials, as a logarithm

Note lone_sentence(const Result& result) {
  const ContenderResult& only = result.contenders.front();
  if (const auto problem = objection(result, only)) return *problem;
  const auto seconds = epoch_seconds(result, only);
  if (!seconds) return Note("Nothing was measured.");
  return only.epochs.empty()
             ? Note("{contender} takes an estimated {time:seconds} per epoch.", only.title(), *seconds)
             : Note("{contender} takes {time:seconds} per epoch.", only.title(), *seconds);
}

Verdict called(Verdict verdict, Interval interval) {
  verdict.low = interval.low;
  verdict.high = interval.high;
  verdict.call = call_for(interval);
  return verdict;
}

// Rounds of the same number share nothing where one contender ran after the other, so each side's own
// uncertainty counts in full. Nor does a disturbance hit both, so the interval also holds the ratio of the
// totals.
std::optional<Interval> unpaired_interval(const Trial& trial) {
  const auto first = median_interval(trial.first);
  const auto other = median_interval(trial.other);
  if (!first || !other) return std::nullopt;
  const std::array held{first->low / other->high, first->high / other->low, median(trial.ratios()),
                        trial.total_ratio()};
  return Interval{std::ranges::min(held), std::ranges::max(held)};
}

}  // namespace

std::optional<Note> objection(const Result& result, const ContenderResult& contender) {
  if (contender.status == Status::failed) return coded("verdict:failed", contender.title(), contender.error);
  if (contender.mistimed()) return coded("verdict:mistimed", contender.title());
  if (const auto fault = known_fault(contender)) return about(contender.title(), *fault);
  return disagreement(result, contender);
}

Call call_for(Interval interval) {
  if (interval.low > faster_from) return Call::faster;
  if (interval.high < slower_from) return Call::slower;
  return interval.low >= 0.9 && interval.high <= 1.1 ? Call::tie : Call::unclear;
}

Verdict judge_trial(std::int64_t contender, const Trial& trial) {
  const std::vector<double> ratios = trial.ratios();
  Verdict verdict{.contender = contender, .rounds = std::ssize(ratios)};
  if (!ratios.empty()) verdict.speedup = median(ratios);
  const auto interval = trial.took_turns ? median_interval(ratios) : unpaired_interval(trial);
  if (!interval) {
    verdict.reason = coded("verdict:too-few-rounds", verdict.rounds, fewest_rounds);
    return verdict;
  }
  return called(verdict, *interval);
}

// Runs differ by more than the rounds of one do, so their rounds must not be pooled. Two trials say too
// little about that spread, and get the narrower of their own intervals, widened to hold both speed-ups.
Verdict judge_trials(std::int64_t contender, const std::vector<Trial>& trials, Aim aim) {
  std::vector<Verdict> each;
  std::vector<double> logs;
  Verdict verdict{.contender = contender};
  for (const Trial& trial : trials) {
    const Verdict own = judge_trial(contender, trial);
    if (own.call == Call::none) continue;
    each.push_back(own);
    logs.push_back(std::log(own.speedup.value_or(1)));
    verdict.rounds += own.rounds;
  }
  if (each.size() < 2)
    return each.empty() ? judge_trial(contender, trials.empty() ? Trial{} : trials.back()) : each[0];
  verdict.trials = std::ssize(each);
  std::vector<double> spreads;
  for (const Verdict& own : each) {
    verdict.trial_speedups.push_back(own.speedup.value_or(1));
    spreads.push_back(std::log(own.high.value_or(1) / own.low.value_or(1)) / 2);
  }
  const double centre = mean(logs);
  verdict.speedup = std::exp(centre);
  if (each.size() == 2) {
    const Verdict& surer = each[spreads[0] <= spreads[1] ? 0 : 1];
    return called(verdict, {std::min(surer.low.value_or(1), std::ranges::min(verdict.trial_speedups)),
                            std::max(surer.high.value_or(1), std::ranges::max(verdict.trial_speedups))});
  }
  const auto n = static_cast<double>(logs.size());
  double variance = 0;
  for (const double value : logs) variance += (value - centre) * (value - centre) / (n - 1);
  // A few trials may agree by luck, and those of one minute agree better than the next run will.
  const double t = boost::math::quantile(boost::math::students_t(n - 1), 0.975);
  const double margin =
      aim == Aim::mean
          ? std::max(t * std::sqrt(variance / n), median(spreads) / std::sqrt(n))
          : std::max({t * std::sqrt(variance * (1 + (1 / n))), std::ranges::min(spreads), least_margin});
  return called(verdict,
                {std::exp(centre - std::min(margin, 10.0)), std::exp(centre + std::min(margin, 10.0))});
}

std::vector<Verdict> judge(const Result& result) {
  std::vector<Verdict> verdicts;
  for (std::size_t i = 1; i < result.contenders.size(); ++i)
    verdicts.push_back(duel_between(result, 0, i).verdict);
  return verdicts;
}

Duel duel_between(const Result& result, std::size_t against, std::size_t rival) {
  const auto index = static_cast<std::int64_t>(rival);
  for (const std::size_t side : {against, rival}) {
    if (const auto problem = objection(result, result.contenders.at(side)))
      return {against, {.contender = index, .reason = *problem}};
  }
  Verdict verdict =
      judge_trials(index, trials_of(result, result.contenders[against], result.contenders[rival]));
  verdict.covers_next_run = verdict.trials >= 3;
  return {against, verdict};
}

std::optional<Duel> leading_duel(const Result& result) {
  const std::vector<Verdict> verdicts = best_first(result.verdicts.empty() ? judge(result) : result.verdicts);
  return verdicts.empty() ? std::nullopt : std::optional(Duel{0, verdicts.front()});
}

double Duel::ratio() const {
  return std::pow(verdict.speedup.value_or(1), verdict.call == Call::slower ? -1 : 1);
}

bool belies(const Verdict& verdict, double first_seconds, double rival_seconds) {
  return Duel{0, verdict}.decided() && first_seconds > 0 && rival_seconds > 0 &&
         std::abs(std::log(first_seconds / rival_seconds / verdict.speedup.value_or(1))) > 0.1;
}

std::optional<Note> first_failure(const Result& result) {
  for (const ContenderResult& contender : result.contenders) {
    if (contender.status == Status::failed) return objection(result, contender);
    if (const auto problem = disagreement(result, contender)) return problem;
  }
  return std::nullopt;
}

bool has_failure(const Result& result) { return first_failure(result).has_value(); }

Note interval_phrase(const Verdict& verdict) {
  const bool turned = verdict.call == Call::slower;
  const double low = turned ? 1 / verdict.high.value_or(1) : verdict.low.value_or(1);
  const double high = turned ? 1 / verdict.low.value_or(1) : verdict.high.value_or(1);
  // Both ends get the same digits, and enough of them to differ.
  Note range("95% interval {low:.0f} to {high:.0f}", low, high);
  if (low < 20) range = Note("95% interval {low:.1f} to {high:.1f}", low, high);
  if (low < 2 || high - low < 0.2) range = Note("95% interval {low:.2f} to {high:.2f}", low, high);
  return verdict.covers_next_run
             ? Note("{range} for the next run, from {trials} trials", range, verdict.trials)
             : range;
}

Note verdict_sentence(const Verdict& verdict, const Note& first, const Note& other) {
  if (verdict.call == Call::none || !verdict.speedup || !verdict.low || !verdict.high) return verdict.reason;
  const Note as_measured = interval_phrase(verdict);
  switch (verdict.call) {
    case Call::faster:
      return Note("{contender} is {ratio:ratio}× faster than {rival} ({interval}).", other, *verdict.speedup,
                  first, as_measured);
    case Call::slower:
      return Note("{contender} is {ratio:ratio}× slower than {rival} ({interval}).", other,
                  1 / *verdict.speedup, first, as_measured);
    case Call::tie:
      return Note("{contender} ties with {rival} (speed-up {ratio:ratio}×, {interval}).", other, first,
                  *verdict.speedup, as_measured);
    default: break;
  }
  const Note figures("speed-up {ratio:ratio}×, {interval}", *verdict.speedup, as_measured);
  if (verdict.high < 1)
    return Note(
        "It is unclear whether {contender} is notably slower than {rival} ({figures}). Measure longer.",
        other, first, figures);
  if (verdict.low > 1)
    return Note(
        "It is unclear whether {contender} is notably faster than {rival} ({figures}). Measure longer.",
        other, first, figures);
  return Note("It is unclear whether {contender} beats {rival} ({figures}). Measure longer.", other, first,
              figures);
}

Note verdict_sentence(const Result& result, const Verdict& verdict) {
  return verdict_sentence(verdict, result.contenders.front().title(),
                          result.contenders.at(verdict.contender).title());
}

std::vector<Verdict> best_first(std::vector<Verdict> verdicts) {
  std::ranges::stable_sort(verdicts, std::greater(),
                           [](const Verdict& v) { return v.call == Call::none ? 0 : v.speedup.value_or(0); });
  return verdicts;
}

Notes headline(const Result& result) {
  if (result.contenders.size() == 1) return {lone_sentence(result)};
  Notes sentences;
  for (const Verdict& verdict : best_first(result.verdicts.empty() ? judge(result) : result.verdicts)) {
    const Note sentence = verdict_sentence(result, verdict);
    if (std::ranges::count(sentences, sentence) == 0) sentences.push_back(sentence);
  }
  return sentences;
}

}  // namespace breakeven
