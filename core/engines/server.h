#pragma once

#include "core/engines/messages.h"

namespace breakeven {

// What a process can offer, on its own threads.
struct Service {
  Facts versions;
  std::function<DeviceList()> native_devices;
  std::function<DeviceList()> opencl_devices;
  std::function<std::unique_ptr<Engine>(const Plan&)> make_engine;
};

// Gives a call's "done", or throws.
using Answerer = std::function<Json(Request, Control&)>;
Answerer engine_calls(const Service& service);

// The helper's side of the protocol, on this process's standard streams. When the input ends, the process
// ends at once and without running destructors, whatever it is doing: drivers crash or hang in theirs.
[[noreturn]] void serve(const Json& greeting, const Answerer& answer);

}  // namespace breakeven
