#include "core/measure/verdict.h"

#include <boost/math/distributions/students_t.hpp>

#include "core/basics/statistics.h"
#include "core/measure/agreement.h"
#include "core/measure/round_plan.h"

namespace breakeven {
namespace {

constexpr double least_margin = 0.025;  // of an interval from trials, as a logarithm

Note lone_sentence(const Result& result) {
  const ContenderResult& only = result.contenders.front();
  if (const auto problem = objection(result, only)) return *problem;
  const auto seconds = epoch_seconds(result, only);
  if (!seconds) return Note("verdict:nothing-measured");
  return only.epochs.empty() ? Note("verdict:takes-estimated-per", only.title(), *seconds)
                             : Note("verdict:takes-per-epoch", only.title(), *seconds);
}

Verdict called(Verdict verdict, Interval interval) {
  verdict.low = interval.low;
  verdict.high = interval.high;
  if (interval.low > faster_from) {
    verdict.call = Call::faster;
  } else if (interval.high < slower_from) {
    verdict.call = Call::slower;
  } else {
    verdict.call = interval.low >= 0.9 && interval.high <= 1.1 ? Call::tie : Call::unclear;
  }
  return verdict;
}

}  // namespace

std::optional<Note> objection(const Result& result, const ContenderResult& contender) {
  if (contender.status == Status::failed) return Note("verdict:failed", contender.title(), contender.error);
  if (contender.mistimed()) return Note("verdict:mistimed", contender.title());
  return disagreement(result, contender);
}

std::vector<double> paired_ratios(const std::vector<Round>& first, const std::vector<Round>& other) {
  std::vector<double> ratios;
  for (std::size_t i = 0; i < std::min(first.size(), other.size()); ++i) {
    if (first[i].steps == other[i].steps && first[i].seconds > 0 && other[i].seconds > 0) {
      ratios.push_back(first[i].seconds / other[i].seconds);
    }
  }
  return ratios;
}

Verdict judge_ratios(std::int64_t contender, const std::vector<double>& ratios) {
  Verdict verdict{.contender = contender, .rounds = std::ssize(ratios)};
  if (!ratios.empty()) verdict.speedup = median(ratios);
  const auto interval = median_interval(ratios);
  if (!interval) {
    verdict.reason = Note("verdict:too-few-rounds", verdict.rounds, fewest_rounds);
    return verdict;
  }
  return called(verdict, *interval);
}

// Runs differ by more than the rounds of one do, so their rounds must not be pooled. Two trials say too
// little about that spread, and get a span of their own figures.
Verdict judge_trials(std::int64_t contender, const std::vector<std::vector<double>>& trials, Aim aim) {
  std::vector<Verdict> each;
  std::vector<double> logs;
  Verdict verdict{.contender = contender};
  for (const std::vector<double>& ratios : trials) {
    const Verdict own = judge_ratios(contender, ratios);
    if (own.call == Call::none) continue;
    each.push_back(own);
    logs.push_back(std::log(own.speedup.value_or(1)));
    verdict.rounds += own.rounds;
  }
  if (each.size() < 2)
    return each.empty() ? judge_ratios(contender, trials.empty() ? logs : trials.back()) : each[0];
  verdict.trials = std::ssize(each);
  std::vector<double> spreads;
  for (const Verdict& own : each) {
    verdict.trial_speedups.push_back(own.speedup.value_or(1));
    spreads.push_back(std::log(own.high.value_or(1) / own.low.value_or(1)) / 2);
  }
  const double centre = mean(logs);
  verdict.speedup = std::exp(centre);
  if (each.size() == 2 && aim == Aim::next_run)
    return called(verdict, {*std::min(each[0].low, each[1].low), *std::max(each[0].high, each[1].high)});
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
      aim == Aim::mean ? std::max(t * std::sqrt(variance / n), median(spreads) / std::sqrt(n))
                       : std::max({t * std::sqrt(variance * (1 + (1 / n))), median(spreads), least_margin});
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
  const ContenderResult& first = result.contenders[against];
  const ContenderResult& other = result.contenders[rival];
  std::vector<std::vector<double>> trials{paired_ratios(first.rounds, other.rounds)};
  for (std::size_t i = 0; i < std::min(first.trials.size(), other.trials.size()); ++i)
    trials.push_back(paired_ratios(first.trials[i], other.trials[i]));
  Verdict verdict = judge_trials(index, trials);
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
  const Note range(low < 2 || high - low < 0.2 ? "interval:fine"
                   : low < 20                  ? "interval:medium"
                                               : "interval:coarse",
                   low, high);
  return verdict.covers_next_run ? Note("interval:next-run", range, verdict.trials) : range;
}

Note verdict_sentence(const Verdict& verdict, const Note& first, const Note& other) {
  if (verdict.call == Call::none || !verdict.speedup || !verdict.low || !verdict.high) return verdict.reason;
  const Note as_measured = interval_phrase(verdict);
  switch (verdict.call) {
    case Call::faster: return Note("verdict:faster", other, *verdict.speedup, first, as_measured);
    case Call::slower: return Note("verdict:slower", other, 1 / *verdict.speedup, first, as_measured);
    case Call::tie: return Note("verdict:tie", other, first, *verdict.speedup, as_measured);
    default:
      return Note("verdict:unclear", other,
                  verdict.high < 1  ? Note("verdict:notably-slower")
                  : verdict.low > 1 ? Note("verdict:notably-faster")
                                    : Note("verdict:beats"),
                  first, *verdict.speedup, as_measured);
  }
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
