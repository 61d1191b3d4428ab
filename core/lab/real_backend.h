#pragma once

#include "core/lab/backend.h"
#include "core/protocol/wire/server.h"

namespace breakeven {

// Says first of all which parts, such as "CUDA OpenCL", could not be built on this computer.
void add_left_out_parts(DeviceList& list, std::string_view parts);

// `built_in` is the LibTorch engine, if this program links it. Without, or with BREAKEVEN_ENGINE=process,
// all training happens in breakeven-helper.
std::unique_ptr<Backend> make_real_backend(std::optional<Service> built_in);

}  // namespace breakeven
