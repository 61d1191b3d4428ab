#pragma once

#include "core/measure/trainer.h"
#include "core/platform/machine.h"

// The face of the training room, free of LibTorch's headers. Call all of it from one thread.
namespace breakeven {

std::unique_ptr<Trainer> make_torch_trainer();

// The CPU, and the CUDA, ROCm, MPS and XPU devices that this build can use. Never throws, and starts no
// device, so that starting one is still part of a race's start-up.
DeviceList probe_native_devices();

// describe_machine, with LibTorch's version and BLAS.
Machine describe_training_machine();

}  // namespace breakeven
