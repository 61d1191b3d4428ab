#include "core/experiment/job.h"

namespace breakeven {

Job make_job(const Experiment& experiment, const Contender& asked, std::shared_ptr<const Dataset> data,
             const DeviceList& devices) {
  const Plan plan = make_plan(asked, experiment, data->shape(), devices);
  return {experiment, as_run(asked, plan), plan, std::move(data)};
}

Work work_for(const Job& job) {
  const Experiment& experiment = job.experiment;
  return {.workload = experiment.workload,
          .width = experiment.width,
          .batch = batch_of(experiment, job.data->shape()),
          .seed = experiment.seed,
          .algorithm = algorithm_of(experiment),
          .learning_rate = learning_rate_of(experiment),
          .augment = experiment.augment,
          .vary_size = experiment.vary_size,
          .plan = job.plan,
          .data = tensors_of(job.data),
          .own = experiment.own,
          .pass = job.pass};
}

}  // namespace breakeven
