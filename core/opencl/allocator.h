#pragma once

#include "core/opencl/drivers.h"
#include "core/training/libtorch.h"

namespace breakeven::opencl {

// Allocates on the current device, keeps freed buffers for reuse, and holds each device to its budget,
// which some drivers do not enforce themselves.
c10::DeviceAllocator& allocator();

// A tensor's data pointer is not an address: its data is this buffer, from its storage offset on.
cl_mem buffer_of(const at::Tensor& tensor);

// The device that this thread's allocations go to.
c10::DeviceIndex& current_device();

}  // namespace breakeven::opencl
