#include "core/experiment/placement.h"

namespace breakeven {

bool needs_own_process(const Plan& plan, const Experiment& experiment, const Abilities& abilities) {
  if (!abilities.shares_process || plan.kind().disturbs_process) return true;
  // Only a new process is as cold as a script without a warm-up.
  if (plan.mistake == Mistake::no_warm_up) return true;
  // A CUDA graph whose recording fails can leave the allocator broken for every rival.
  if (plan.step == Step::graph) return true;
  // One that autotunes or meets new sizes would otherwise take over a rival's work.
  return plan.kind().remembers_sizes && (plan.cudnn_benchmark || experiment.vary_size);
}

EnginePlace place_of(const Plan& plan, bool apart) {
  if (plan.needs_agent()) return EnginePlace::agent;
  if (plan.runs_script) return EnginePlace::script;
  if (plan.engine == EngineKind::python) return EnginePlace::python;
  if (plan.own_process) return EnginePlace::own_helper;
  return apart ? EnginePlace::shared_helper : EnginePlace::thread;
}

}  // namespace breakeven
