#pragma once

#include "core/training/libtorch.h"

namespace breakeven {

// Runs `work` a few times and then records it. Gives what launches the same kernels again on the same
// addresses, with none of the host's code, or nothing if this LibTorch cannot.
std::function<void()> record_cuda_graph(at::Device device, const std::function<void()>& work);

}  // namespace breakeven
