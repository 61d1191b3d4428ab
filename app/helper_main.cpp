// breakeven-helper: trains in a process of its own, for the window or the command line that started it.
// SPDX-License-Identifier: MIT
#include <reproc++/run.hpp>
#include "core/basics/wording.h"
#include "core/platform/files.h"
#include "core/platform/system.h"
#include "core/protocol/wire/server.h"
#include "core/training/training.h"

#ifdef BREAKEVEN_HAS_OPENCL
#include "core/opencl/opencl.h"
#endif

namespace breakeven {
namespace {

// Files and data sets are read by breakeven-train, which then starts a helper for the training.
int train_from_file(const char* file) {
  const std::filesystem::path programs = os::executable().parent_path();
  const char* name = os::is_windows ? "breakeven-train.exe" : "breakeven-train";
  const bool is_split = !std::filesystem::exists(programs / name);
  const std::filesystem::path trainer = is_split ? programs / ".." / ".." / "bin" / name : programs / name;
  const auto [status, error] = reproc::run(Names{utf8(trainer), file});
  if (error) refuse("{program} could not be started: {cause}.", utf8(trainer), error.message());
  return status;
}

}  // namespace
}  // namespace breakeven

int main(int argc, char** argv) try {
  using namespace breakeven;
  if (argc > 1) return train_from_file(argv[1]);
  load_cuda_beside_program();
  Service service{torch_greeting(), probe_native_devices, [] { return DeviceList{}; },
                  [](const Plan&) { return make_torch_engine(); }};
#ifdef BREAKEVEN_HAS_OPENCL
#ifdef __linux__
  // A package's OpenCL loader would look for drivers where it was built.
  if (std::filesystem::exists(os::executable().parent_path() / "../share/breakeven"))
    setenv("OCL_ICD_VENDORS", "/etc/OpenCL/vendors", 0);
  setenv("PATH", "/usr/bin:/bin", 0);  // PoCL aborts if it finds no linker
#endif
  service.opencl_devices = opencl::probe_devices;
  service.make_engine = [](const Plan& plan) {
    return plan.type() == DeviceType::opencl ? opencl::make_engine() : make_torch_engine();
  };
#endif
  serve(service);
} catch (const std::exception& error) {
  fmt::print(stderr, "error: {}\n", breakeven::worded(error));
  return 2;
}
