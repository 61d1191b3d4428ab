#pragma once

#include "core/engines/engine_process.h"

namespace breakeven {

// Runs the agent on another computer. ssh asks its questions with `askpass`, or without one in the terminal.
EngineCommand ssh_command(const Site& site, const std::string& askpass);

}  // namespace breakeven
