#pragma once

#include "core/measure/race/race.h"

namespace breakeven {

// Repeats a finished race briefly in fresh processes, until it has had `trials` in all, and judges it anew
// after each. A stop keeps those that were done. A contender that fails in one has failed the race.
Result run_trials(Result result, std::int64_t trials, const std::shared_ptr<const Dataset>& data,
                  const Host& host, Control& control, const std::function<void(const Result&)>& changed);

}  // namespace breakeven
