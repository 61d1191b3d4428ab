#pragma once

#include "core/experiment/contender.h"
#include "core/experiment/name.h"

namespace breakeven {

// Marks the OpenCL and DirectML devices that are a second route to a card.
void link_routes(DeviceList& list);

// Replaces `gpu`, and refuses a device that is absent with the reason.
Contender resolve_devices(Contender contender, DeviceList list);

// The CPU against the best GPU; without one, all threads against one.
std::vector<Contender> default_contenders(const DeviceList& list);
// For use on other computers: the best GPU becomes `gpu`, and the default contenders none.
std::vector<Contender> portable(std::vector<Contender> contenders, const DeviceList& list);

// Another computer's contenders for this one: its best GPU stands in for an absent card. Empty, for the
// default contenders, if there is none, or if two of them would become the same.
std::vector<Contender> fitted(const std::vector<Contender>& contenders, const DeviceList& list);

}  // namespace breakeven
