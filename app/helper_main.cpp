// breakeven-helper: trains in a process of its own, for the window or the command line that started it.
#include "core/platform/system.h"
#include "core/remote/server.h"
#include "core/training/training.h"

#ifdef BREAKEVEN_HAS_OPENCL
#include "core/opencl/opencl.h"
#endif

int main() {
  using namespace breakeven;
#ifdef BREAKEVEN_HAS_OPENCL
#ifdef __linux__
  // A package's OpenCL loader would look for drivers where it was built.
  if (std::filesystem::exists(os::executable().parent_path() / "../share/breakeven"))
    setenv("OCL_ICD_VENDORS", "/etc/OpenCL/vendors", 0);
  setenv("PATH", "/usr/bin:/bin", 0);  // PoCL aborts if it finds no linker
#endif
  serve({opencl::probe_devices, [](const Contender& contender) {
           return contender.type() == DeviceType::opencl ? opencl::make_trainer() : make_torch_trainer();
         }});
#else
  serve({[] { return DeviceList{}; }, [](const Contender&) { return make_torch_trainer(); }});
#endif
}
