#pragma once

#include "core/measure/result.h"

namespace breakeven {

// The plan that a contender of the first release ran with, which its file does not hold. This is a record of
// the past: it must not follow today's recipes, and so calls nothing that plans.
Plan first_release_plan(const Result& result, const ContenderResult& contender);

// A warning on timing in the first release's words as a note, with the figures that it quotes. Any other
// stays as it is.
Note first_release_doubt(const Note& warning);

}  // namespace breakeven
