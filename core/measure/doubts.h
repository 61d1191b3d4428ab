#pragma once

#include "core/measure/result.h"

// Reasons to doubt a measurement, each with a remedy. They are stored as warnings; no sample is dropped.
namespace breakeven {

// A comparison marks the results that have these.
constexpr const char* slept_code = "race:slept";
constexpr const char* other_race_code = "race:beside-another";

Notes machine_doubts(const Machine& machine);

// Drift, noise, and totals that tell another story than the verdict.
Notes timing_doubts(const Result& result, std::size_t contender);

// Those of them that a broader one may stand in for.
Notes round_doubts(const Result& result, std::size_t contender);

// For each stored verdict that the stored rounds do not bear out, as after an edit. The verdict stands.
Notes contradictions(const Result& result);

// The race's warnings, then each contender's under its name.
Notes all_warnings(const Result& result);

}  // namespace breakeven
