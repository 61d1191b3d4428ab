#pragma once

#include "core/protocol/engine.h"

// The face of the training room, free of LibTorch's headers. Call all of it from one thread.
namespace breakeven {

std::unique_ptr<Engine> make_torch_engine();

// The CPU, and the CUDA, ROCm, MPS and XPU devices that this build can use. Never throws, and starts no
// device, so that starting one is still part of a race's start-up.
DeviceList probe_native_devices();

// Before anything else of LibTorch's. Fails if the library is there and does not load.
void load_cuda_beside_program();

// "libtorch" and "blas".
Facts torch_versions();
inline Greeting torch_greeting() { return {torch_versions(), libtorch_abilities(), describe_machine()}; }

}  // namespace breakeven
