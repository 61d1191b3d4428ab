#pragma once

#include "core/reports/comparison.h"

// Computers by their time for the same work. Separate results never took turns, so a ranking has no
// interval and is no verdict.
namespace breakeven {

// One computer of one result, by its fastest contender. Computers that trained together stand as one.
struct Standing {
  std::size_t result = 0;
  std::size_t contender = 0;
  std::string title;   // in a ranking
  double seconds = 0;  // of an epoch, or of a step in a script without epochs
};

// One for each computer that has a contender that may enter a comparison.
std::vector<Standing> standings_in(const Result& result);

// The computers of the results with the commonest work, the fastest first. Empty unless there are two such
// results and two different computers.
std::vector<Standing> ranking_of(const Comparison& comparison);
// "lab is 13× faster than laptop", and what must stand beside that. Empty without a ranking.
Notes ranking_sentences(const Comparison& comparison);
// A class asks who won on each computer. Whoever brings a few results asks which computer is faster.
bool leads_with_ranking(const Comparison& comparison);

// The recorded races of other computers whose steps are the same work as this race's.
std::vector<Result> recorded_peers(const Result& result);

}  // namespace breakeven
