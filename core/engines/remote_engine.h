#pragma once

#include "core/engines/engine_process.h"

namespace breakeven {

// Gives a running process, which it may have to start.
using ProcessSource = std::function<std::shared_ptr<Helper>(Control&)>;
using Clock = std::function<double()>;

// These start one at the first call, and again whenever it has ended.
ProcessSource while_it_runs(ProcessSource start);
ProcessSource process_of(EngineCommand command);

// An engine in another process, which times itself. Starting that process counts as start-up.
std::unique_ptr<Engine> make_remote_engine(ProcessSource source, Clock clock = steady_seconds);

// `route` is "native" or "opencl". If asking fails, the list has a note that says so.
DeviceList probe_remote_devices(const ProcessSource& source, EngineKind engine, const std::string& route,
                                Control& control);

}  // namespace breakeven
