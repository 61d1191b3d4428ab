#pragma once

#include <filesystem>

#include "core/measure/result.h"

namespace breakeven {

// Writes a stand-alone PyTorch script that repeats the experiment's losses. The images go beside it as
// IDX files, so that it needs neither Breakeven nor a download. Returns the files written.
std::vector<std::filesystem::path> export_script(const std::filesystem::path& path,
                                                 const Experiment& experiment, const Dataset& data);

}  // namespace breakeven
