#pragma once

#include "core/measure/trainer.h"
#include "core/platform/machine.h"

// The one measuring policy: how any engine is warmed up, given its threads, and profiled.
namespace breakeven {

std::unique_ptr<Trainer> make_trainer(std::unique_ptr<Engine> engine);

// Rewinds, and takes the steps in which a loader's workers start, which are no typical ones.
Timings restart(Engine& engine, const Job& job, Control& control);

// Times once, and then often enough to fill `budget` seconds, but at least `fewest` times. Gives the median.
double typical_seconds(double budget, std::int64_t fewest,
                       const std::function<std::vector<double>(std::int64_t count)>& time);

// All but the peak memory. `job` has the thread count in effect.
Profile profile_engine(Engine& engine, const Job& job, Control& control);

}  // namespace breakeven
