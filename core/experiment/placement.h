#pragma once

#include "core/experiment/experiment.h"

namespace breakeven {

// Where an engine runs. Nothing else decides that: the memory check and the starting of engines both ask
// here.

enum class EnginePlace : std::uint8_t {
  thread,         // the worker thread, which is the default
  shared_helper,  // one breakeven-helper for all ordinary contenders
  own_helper,
  python,  // a process of its own
  script,  // a Python of its own, which starts the script
  agent,   // either of those two, behind an agent: on another computer, or under torchrun
};

// What Plan::own_process holds.
bool needs_own_process(const Plan& plan, const Experiment& experiment, const Abilities& abilities);

// `apart` keeps all training off the worker thread, as in a split package or a further trial.
EnginePlace place_of(const Plan& plan, bool apart);

}  // namespace breakeven
