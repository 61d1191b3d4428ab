#pragma once

#include "core/experiment/contender.h"

namespace breakeven {

// As its greeting gave them. For an engine that has not started, as its greeting will.
Abilities abilities_of(EngineKind engine, const DeviceList& devices = {});

// The one that was asked for, or Python for a device, a computer or a way that only it has.
EngineKind engine_of(const Options& options);

}  // namespace breakeven
