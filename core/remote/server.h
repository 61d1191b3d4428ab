#pragma once

#include "core/measure/trainer.h"

namespace breakeven {

struct Service {
  std::function<DeviceList()> devices;
  TrainerFactory make_trainer;
};

// The helper's side of the protocol, on this process's standard streams. When the input ends, the process
// ends at once and without running destructors, whatever it is doing: drivers crash or hang in theirs.
[[noreturn]] void serve(const Service& service);

}  // namespace breakeven
