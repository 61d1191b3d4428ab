#pragma once

#include "core/measure/result.h"

namespace breakeven {

// Why this contender may enter no comparison, if it may not: it failed, computed wrongly, is known to compute
// wrongly, or was mistimed on purpose.
std::optional<Note> objection(const Result& result, const ContenderResult& contender);

// The race itself, with the checks that every trial gets.
Trial trial_of(const Result& result);
// That, and then each of its short repeats.
std::vector<Trial> trials_of(const Result& result);

}  // namespace breakeven
