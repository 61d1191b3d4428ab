#pragma once

#include "core/measure/judge/verdict.h"

// A verdict compares round by round and trial by trial, so two medians rarely divide to exactly its speed-up.
// The times that stand beside a verdict therefore take their ratios from it, and their level from what was
// measured.
namespace breakeven {

using Times = std::vector<std::optional<double>>;

// The geometric mean of the judged times stays as measured. A contender without a verdict keeps its own time.
Times fitted_to(Times measured, std::span<const Verdict> against_first);
// Each contender's epoch, or its step in a script without epochs. The duel's two times divide to its
// speed-up.
Times typical_times(const Result& result, const std::optional<Duel>& duel = std::nullopt);
std::optional<double> typical_time(const Result& result, const ContenderResult& contender);

}  // namespace breakeven
