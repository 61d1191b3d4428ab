#pragma once

#include <filesystem>

#include "core/engines/engine_process.h"

namespace breakeven {

// An agent first gives its engines their own time to stop, and clears up behind them.
constexpr Patience agent_patience{.stop = 4, .leave = 4};

// Runs resources/python/worker.py, which is first written to the cache.
EngineCommand python_command(const std::filesystem::path& interpreter);

// The same for script_worker.py.
EngineCommand script_command(const std::filesystem::path& interpreter);

// The same for agent_main.py.
EngineCommand agent_command(const std::filesystem::path& interpreter);

// This process's variables without the folders that hold our own LibTorch, which would be loaded in place of
// PyTorch's.
std::vector<std::string> without_our_libraries(std::vector<std::string> environment);

}  // namespace breakeven
