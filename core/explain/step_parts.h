#pragma once

#include "core/measure/result.h"

// One step of the race, split by what its time is spent on. The chart and the sentences quote these figures.
namespace breakeven {

enum class Part : std::uint8_t { feeding, overhead, arithmetic, optimizer, exchange };
using StepParts = std::map<Part, double>;

// The seconds of the profiled step.
StepParts profiled_parts(const Profile& profile);
// The same shares of a full step at the pace of the time per epoch. Empty without a profile.
StepParts step_parts(const Result& result, const ContenderResult& contender);
double total_of(const StepParts& parts);

// "Fixed overhead" for a legend, and "fixed overhead" within a sentence.
Note part_title(Part part);
Note part_phrase(Part part);

Note phase_title(Phase phase);
// A phase's share of the profiled step.
double phase_share(const Profile& profile, Phase phase);

}  // namespace breakeven
