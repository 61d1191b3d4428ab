#pragma once

#include "core/remote/helper.h"

namespace breakeven {

// A Trainer in a helper process, which starts with the first job. The helper times itself, so the pipe is
// never inside a measurement; starting it counts as start-up.
std::unique_ptr<Trainer> make_remote_trainer(HelperCommand command);

// Starts a helper to ask for its devices. If that fails, the list has a note that says so.
DeviceList probe_remote_devices(HelperCommand command, Control& control);

}  // namespace breakeven
