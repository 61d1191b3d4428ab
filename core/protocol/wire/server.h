#pragma once

#include "core/protocol/wire/messages.h"

namespace breakeven {

// What a process can offer, on its own threads.
struct Service {
  Greeting greeting;
  std::function<DeviceList()> native_devices;
  std::function<DeviceList()> opencl_devices;
  std::function<std::unique_ptr<Engine>(const Plan&)> make_engine;
};

// The helper's side of the protocol, on this process's standard streams. When the input ends, the process
// ends at once and without running destructors, whatever it is doing: drivers crash or hang in theirs.
[[noreturn]] void serve(const Service& service);

}  // namespace breakeven
