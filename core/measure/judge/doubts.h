#pragma once

#include "core/measure/result.h"

// Reasons to doubt a measurement, each with a remedy. They are stored as warnings.
namespace breakeven {

Notes machine_doubts(const Machine& machine);

// Drift, noise, and totals that tell another story than the verdict.
Notes timing_doubts(const Result& result, std::size_t contender);

// The drift or noise that those name, as the logarithm of a factor.
double unsteadiness(const Result& result, const ContenderResult& contender);

// A contender's warnings without those, which an interval over several trials takes in by itself.
Notes lasting_warnings(const Result& result, std::size_t contender);
// For each stored verdict that the stored rounds do not bear out, as after an edit. The verdict stands.
Notes contradictions(const Result& result);

// The race's warnings, then each contender's under its name.
Notes all_warnings(const Result& result);

}  // namespace breakeven
