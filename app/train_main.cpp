// breakeven-train: trains an experiment's first contender in breakeven-helper, with no GPL code.
// SPDX-License-Identifier: MIT

#include "core/basics/wording.h"
#include "core/data/cache.h"
#include "core/engines/engine_table.h"
#include "core/experiment/device.h"
#include "core/experiment/subject.h"
#include "core/files/documents.h"
#include "core/measure/race/policy.h"
#include "core/platform/files.h"
#include "core/setup/cuda_libraries.h"

int main(int argc, char** argv) try {
  using namespace breakeven;
  if (argc != 2) refuse("usage: breakeven-train EXPERIMENT.json");
  Control control;
  EngineTable engines = EngineTable::always_apart({.cuda_libraries = added_cuda});
  const Experiment experiment = open_experiment(path_from(argv[1]));
  if (subject_of(experiment).is_users_code) refuse("Only the Python engine runs a user's model.");
  const DeviceList devices = engines.native_devices(control);
  Contender asked = experiment.contenders.empty() ? Contender{} : experiment.contenders.front();
  if (asked.needs_agent()) refuse("Only the Python engine trains on another computer, or with DDP.");
  asked.engine.reset();
  if (asked.type() != DeviceType::opencl) asked = resolve_devices(asked, devices);
  const Job job = make_job(experiment, asked, DataCache().get(experiment, control), devices);
  validate(experiment, job.data->shape());
  const auto trainer = make_trainer(engines.make_engine(job.plan));
  trainer->prepare(job, control);
  trainer->warm_up(control);
  for (std::int64_t epoch = 1; epoch <= experiment.epochs; ++epoch) {
    const Steps steps = trainer->run(steps_per_epoch(experiment, job.data->shape()), control);
    fmt::print("{}\n", worded("Epoch {epoch}: last loss {loss:.8f}, {time:seconds}", epoch,
                              steps.losses.back(), steps.seconds));
  }
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "error: {}\n", breakeven::worded(error));
  return 2;
}
