// breakeven-helper: trains in a process of its own, for the window or the command line that started it.
// SPDX-License-Identifier: MIT
#include "core/basics/wording.h"
#include "core/data/cache.h"
#include "core/engines/server.h"
#include "core/files/documents.h"
#include "core/measure/policy.h"
#include "core/platform/files.h"
#include "core/platform/system.h"
#include "core/training/training.h"

#ifdef BREAKEVEN_HAS_OPENCL
#include "core/opencl/opencl.h"
#endif

namespace breakeven {
namespace {

// By itself, it trains an experiment's first contender.
void train_alone(const Service& service, const char* file) {
  Control control;
  const Experiment experiment = open_experiment(path_from(file));
  const DeviceList devices = service.native_devices();
  Contender asked = experiment.contenders.empty() ? Contender{} : experiment.contenders.front();
  asked.engine = EngineKind::libtorch;
  if (asked.type() != DeviceType::opencl) asked = resolve_devices(asked, devices);
  const Job job = make_job(experiment, asked, DataCache().get(experiment, control), devices);
  validate(experiment, job.data->shape());
  const auto trainer = make_trainer(service.make_engine(job.plan), describe_machine());
  trainer->prepare(job, control);
  trainer->warm_up(control);
  for (std::int64_t epoch = 1; epoch <= experiment.epochs; ++epoch) {
    const Steps steps = trainer->run(steps_per_epoch(experiment, job.data->shape()), control);
    fmt::print("{}\n", worded("Epoch {epoch}: last loss {loss:.8f}, {time:seconds}", epoch,
                              steps.losses.back(), steps.seconds));
  }
}

}  // namespace
}  // namespace breakeven

int main(int argc, char** argv) try {
  using namespace breakeven;
  load_cuda_beside_program();
  Service service{torch_versions(), probe_native_devices, [] { return DeviceList{}; },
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
  if (argc == 1)
    serve({{"protocol", protocol_version}, {"versions", service.versions}}, engine_calls(service));

  train_alone(service, argv[1]);
  std::fflush(stdout);
  std::_Exit(0);  // drivers crash or hang in their destructors
} catch (const std::exception& error) {
  fmt::print(stderr, "error: {}\n", breakeven::worded(error));
  return 2;
}
