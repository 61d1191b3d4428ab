#pragma once

#include "core/engines/hosts/agent.h"

namespace breakeven {

using AgentSource = std::function<std::shared_ptr<Agent>(const Site&, Control&)>;

// A Python engine on another computer, or its ranks on one or several.
std::unique_ptr<Engine> make_agent_engine(const Plan& plan, const AgentSource& agent_at);

}  // namespace breakeven
