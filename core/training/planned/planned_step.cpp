#include "core/training/planned/planned_step.h"

#include "core/training/planned/schedule.h"
#include "core/training/process_settings.h"

namespace breakeven::planned {

std::function<std::unique_ptr<Kernels>()>& device_kernels() {
  static std::function<std::unique_ptr<Kernels>()> factory;
  return factory;
}

PlannedStep::PlannedStep(const Work& work, Tensors& parameters)
    : work_(work), weights_(model_of(work.workload).layers, parameters, work.algorithm) {
  plan();
}

PlannedStep::~PlannedStep() = default;

void PlannedStep::plan() {
  const std::size_t threads = weights_.flat().is_cpu() ? at::get_num_threads() : 1;
  if (schedule_ && schedule_->threads() == threads) return;
  schedule_.reset();
  schedule_ = std::make_unique<Schedule>(work_, weights_, threads);
}

at::Tensor PlannedStep::step(Picked batch, double rate, const PhaseEnded& ended) {
  plan();
  weights_.begin_step(rate);
  return schedule_->run(std::move(batch), ended);
}

Task square_product(const at::Tensor& matrix, const at::Tensor& out) {
  const auto team = std::make_shared<Team>(at::get_num_threads());
  std::vector<std::pair<std::shared_ptr<Kernels>, Task>> parts(team->size());
  team->run([&](std::size_t member) {
    if (parts.size() > 1) compute_alone_on_this_thread();
    const Share rows = share_of(matrix.size(0), member, parts.size());
    const std::shared_ptr<Kernels> kernels = make_cpu_kernels();
    parts[member] = {kernels, rows.count == 0
                                  ? Task([] {})
                                  : kernels->product(matrix.narrow(0, rows.first, rows.count), matrix,
                                                     out.narrow(0, rows.first, rows.count), Finish::store)};
  });
  return [team, parts] { team->run([&](std::size_t member) { parts[member].second(); }); };
}

}  // namespace breakeven::planned
