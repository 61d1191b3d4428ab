#pragma once

#include "core/experiment/device.h"
#include "core/experiment/experiment.h"

namespace breakeven {

struct AppliedSettings {
  Contender contender;  // without the settings that cannot apply
  std::vector<std::string> warnings;
};

// Takes out each setting that means nothing for this device and job, and says so. Trainers receive the
// rest, so every engine treats such settings alike.
AppliedSettings applicable_settings(const Contender& contender, const Experiment& experiment,
                                    const DataShape& data, const DeviceInfo& device);

}  // namespace breakeven
