#pragma once

#include "core/data/cache.h"
#include "core/measure/race/policy.h"
#include "tests/support/scripted.h"

namespace breakeven::testing {

// 200 samples in batches of 48, so that every fifth step has a short batch.
inline Job small_job(const std::string& spec, const SettingValues& settings = {}) {
  const Experiment experiment =
      with_settings(experiment_on({}, {{"samples", "200"}, {"batch", "48"}, {"width", "16"}}), settings);
  return make_job(experiment, parse_spec(spec), DataCache().get(experiment, Control()), {});
}

inline std::vector<float> losses_of(Trainer& trainer, const Job& job, bool warm_up = true) {
  Control control;
  trainer.prepare(job, control);
  if (warm_up) trainer.warm_up(control);
  return trainer.run(20, control).losses;
}

}  // namespace breakeven::testing
