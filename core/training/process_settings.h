#pragma once

#include "core/protocol/plan.h"
#include "core/training/cpu_memory.h"

namespace breakeven {

// Applies a contender's process-wide settings for one call, and undoes them afterwards, so that nothing
// leaks into a rival's turn. On leaving it also puts the OpenMP threads to sleep.
class ProcessSettings {
 public:
  ProcessSettings(const Plan& plan, int threads, std::shared_ptr<CpuMemory> memory);
  ProcessSettings(const ProcessSettings&) = delete;
  ProcessSettings& operator=(const ProcessSettings&) = delete;
  ~ProcessSettings();
};

// GNU's OpenMP cannot be sent to sleep, and spins for about 8 ms, which would be in a rival's turn.
void wait_out_spinning();

// What LibTorch chose before anything was set.
int default_threads();

// Keeps a loader's thread from starting a team of its own, as PyTorch does for its workers.
void compute_alone_on_this_thread();

}  // namespace breakeven
