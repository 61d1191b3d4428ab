#pragma once

#include "core/experiment/contender.h"

namespace breakeven {

// As its greeting gave them. For an engine that has not started, as its greeting will.
Abilities abilities_of(EngineKind engine, const DeviceList& devices = {});

// The one that was asked for, or Python for a device, a computer or a way that only it has.
EngineKind engine_of(const Contender& contender);

// Other computers and DDP train only in Python, whose loop has more overhead than LibTorch's. If these
// contenders would so train in two engines though none names one, here they are with Python for all.
std::optional<std::vector<Contender>> all_in_python(std::vector<Contender> contenders);

}  // namespace breakeven
