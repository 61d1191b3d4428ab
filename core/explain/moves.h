#pragma once

#include "core/explain/step_parts.h"

namespace breakeven {

// What to change: a table of moves, of which the first that applies is the advice.

struct Advice {
  Note sentence;
  Note change;                  // "a fused optimizer"; empty if it is no setting of a contender
  Contender contender;          // with that change
  bool holds_if_raced = false;  // it is worth saying even where that contender is in the race already
};

// For a contender whose time goes mostly into `cause`.
Advice advice_for(const Result& result, const ContenderResult& subject, Part cause);

// Whether it computes in half precision on a processor that has to convert every number.
bool lacks_arithmetic(const Machine& machine, const Plan& plan);
bool are_rates_comparable(const Result& result);
// Whether its matrix library is far below what the cores can do.
bool has_slow_library(const Result& result, const ContenderResult& contender);

}  // namespace breakeven
