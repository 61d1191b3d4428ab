#pragma once

#include "core/experiment/experiment.h"
#include "core/protocol/wire/messages.h"

namespace breakeven {

// Asks the Python engine to try a user's model at each width, for at most `seconds` each.
Request inspect_request(const Experiment& experiment, const OwnModel& model, const DataShape& shape,
                        const std::vector<std::int64_t>& widths, double seconds);

}  // namespace breakeven
