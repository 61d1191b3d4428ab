#pragma once

#include "core/explain/moves.h"
#include "core/measure/result.h"

namespace breakeven {

// How tuning reads its short races.

TriedMove untried(const Advice& move, const Note& why);
// Of the contender with this index, against the first.
TriedMove outcome_of(const Advice& move, const Result& race, std::size_t index, bool is_ticked);
// Only a script's contenders can differ in their batch, so for any other subject these are two races.
TriedMove outcome_of_larger_batch(const Result& before, const Result& after);
// The move that patches a script for this contender's device.
std::string device_move(const ContenderResult& contender);
// Of a further contender in the first race, with what its survey offered.
TriedMove outcome_of_device(const Result& race, std::size_t index, const std::vector<Offer>& offers);
// Two moves for the data exclude each other, and so do two values of one move.
void keep_only_best_of_rivals(const std::vector<Advice>& moves, std::vector<TriedMove>& outcomes);
// With whatever `after` has changed in `before`.
Contender with_change(Contender contender, const Contender& before, const Contender& after);

std::optional<double> ceiling_of(const Result& race, const ContenderResult& contender, const Trace& survey);
// The seconds after which a patched script's step counts as hung.
double patience_for(const ContenderResult& original, const Result& race);

}  // namespace breakeven
