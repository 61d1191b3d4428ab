#pragma once

#include "core/basics/statistics.h"
#include "core/measure/judge/pace.h"
#include "core/measure/judge/trial.h"

namespace breakeven {

// A smaller lead is no win.
constexpr double faster_from = 1.03;
constexpr double slower_from = 0.97;

// `faster` or `slower` if the whole 95% interval lies beyond those; else `tie` if it stays within
// 10% of 1, and `unclear` if not.
Call call_for(Interval interval);
Verdict judge_pairs(std::int64_t contender, const PairedRounds& pairs);

// What an interval from several trials is for: the speed-up of one more such run, or that of these on
// average.
enum class Aim : std::uint8_t { next_run, mean };

// Races, the cells of a map and lessons all get their verdicts here. An objection in any trial leaves none.
Verdict judge(std::span<const Trial> trials, std::size_t against, std::size_t rival, Aim aim);

// One verdict for each contender after the first. Holds for a race that is still running, too.
std::vector<Verdict> judge(const Result& result);

// What went wrong with the first contender that failed, or failed the agreement check.
std::optional<Note> first_failure(const Result& result);
bool has_failure(const Result& result);

// By falling speed-up, with those that make no call last.
std::vector<Verdict> best_first(std::vector<Verdict> verdicts);

// A verdict, and the contender that it is against.
struct Duel {
  std::size_t against = 0;
  Verdict verdict;

  [[nodiscard]] std::size_t rival() const { return verdict.contender; }
  [[nodiscard]] bool decided() const { return verdict.call == Call::faster || verdict.call == Call::slower; }
  // These three are for a decided one. The ratio is the winner's, and so above 1.
  [[nodiscard]] std::size_t winner() const { return verdict.call == Call::faster ? rival() : against; }
  [[nodiscard]] std::size_t loser() const { return verdict.call == Call::faster ? against : rival(); }
  [[nodiscard]] double ratio() const;
};

// The best rival against the first. Nothing with one contender.
std::optional<Duel> leading_duel(const Result& result);
Duel duel_between(const Result& result, std::size_t against, std::size_t rival);
// Whether two times that are shown beside a decided verdict give a ratio more than a tenth away from it.
bool belies(const Verdict& verdict, double first_seconds, double rival_seconds);

}  // namespace breakeven
