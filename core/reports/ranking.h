#pragma once

#include "core/reports/comparison.h"

// Computers by their time for the same work. They never took turns, so a ranking has no interval and is no
// verdict.
namespace breakeven {

// One result, by its fastest contender.
struct Standing {
  std::size_t result = 0;
  std::size_t contender = 0;
  double seconds = 0;  // of an epoch, or of a step in a script without epochs
};

// Nothing if no contender may enter a comparison.
std::optional<Standing> standing_in(const Result& result);

// The results of the commonest work, the fastest first. Empty unless they come from two computers or more.
std::vector<Standing> ranking_of(const Comparison& comparison);
// "lab is 13× faster than laptop", and what must stand beside that. Empty without a ranking.
Notes ranking_sentences(const Comparison& comparison);
// A class asks who won on each computer. Whoever brings a few results asks which computer is faster.
bool leads_with_ranking(const Comparison& comparison);

// The recorded races of other computers whose steps are the same work as this race's.
std::vector<Result> recorded_peers(const Result& result);

}  // namespace breakeven
