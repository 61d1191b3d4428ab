#pragma once

#include "core/engines/hosts/agent.h"

namespace breakeven {

// For each agent, its place among the plan's ranks, as ranks.py takes it. Rank 0 is on the first.
std::vector<Json> places_of_ranks(const Plan& plan, const std::vector<std::shared_ptr<Agent>>& agents,
                                  Control& control);

}  // namespace breakeven
