#pragma once

#include "core/measure/result.h"

// A device that has waited for its turn needs some time to reach its pace again: a GPU about 100 ms, and a
// CPU a millisecond or so to refill its caches. So a short round follows a lead-in of untimed steps.
namespace breakeven {

// Not with loader workers, and not where the optimizer's state, which is set aside meanwhile, would crowd the
// device.
bool can_lead_in(const Result& result, const ContenderResult& contender, const DeviceList& devices);

// A GPU's, before each of so many rounds.
double lead_in_seconds(double rounds);

// None where the slow start is lost in a long round.
std::int64_t lead_in_steps(DeviceType type, double step_seconds, std::int64_t round_steps, double rounds);

}  // namespace breakeven
