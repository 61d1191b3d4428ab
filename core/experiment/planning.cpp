#include "core/experiment/planning.h"

#include <array>

namespace breakeven {
namespace {

// A recipe is a row of defaults, in the order of the enum. A contender's keys override it.
const Plan& defaults_of(Recipe recipe) {
  static const std::array rows{Plan{}, [] {
                                 Plan tuned;
                                 tuned.feed = Feed::resident;
                                 tuned.fused = tuned.search_threads = tuned.in_place = tuned.flush_denormals =
                                     tuned.keep_freed = tuned.inline_backward = true;
                                 tuned.nnpack = false;
                                 return tuned;
                               }()};
  return rows.at(static_cast<std::size_t>(recipe));
}

void drop(Plan& plan, const std::string& key, const std::string& value, const Note& obstacle) {
  plan.dropped.emplace_back("plan:not-applied", key, value, obstacle);
}

// Takes out what this engine and these devices cannot do, and says where it must run.
void fit_to_engine(Plan& plan, const Experiment& experiment) {
  const bool python = plan.engine == EngineKind::python;
  const DeviceType type = plan.type();
  if (python) plan.in_place = plan.keep_freed = plan.inline_backward = false;
  plan.restarts_workers = python && plan.workers > 0;
  plan.search_threads &= type == DeviceType::cpu && !plan.threads;
  plan.inline_backward &=
      plan.devices.size() == 1 && (type == DeviceType::cuda || type == DeviceType::opencl);
  // Without oneDNN, as on Apple silicon, convolutions go to NNPACK, which is slow and keeps the first thread
  // count that it sees. The plain recipe has it because PyTorch's users do.
  plan.nnpack &= !plan.threads;
  // cuDNN and MPS remember their plan for each input size for the whole process, so a contender that
  // autotunes or meets new sizes would take over a rival's work. Only a new process is as cold as a script
  // without a warm-up. And OpenCL breaks the backward pass of other devices in its process.
  plan.own_process = python || type == DeviceType::opencl || plan.mistake == Mistake::no_warm_up ||
                     (type == DeviceType::cuda && (plan.cudnn_benchmark || experiment.vary_size)) ||
                     (type == DeviceType::mps && experiment.vary_size);
}

}  // namespace

Plan make_plan(const Contender& asked, const Experiment& experiment, const DataShape& data,
               const DeviceList& devices) {
  Plan plan = defaults_of(asked.recipe);
  if (asked.data) plan.feed = asked.data == DataPlace::device ? Feed::resident : Feed::loader;
  if (asked.optimizer) plan.fused = asked.optimizer == OptimizerForm::fused;
  if (info_of(experiment.workload).takes == Takes::points && batch_of(experiment, data) == data.count)
    plan.feed = Feed::whole;
  if (experiment.augment && std::exchange(plan.feed, Feed::loader) != Feed::loader)
    drop(plan, "data", "device", Note("plan:augmented-batches-built"));
  if (asked.type() == DeviceType::dml && std::exchange(plan.fused, false))
    drop(plan, "optimizer", "fused", Note("plan:directml-no-fused"));

  const DeviceInfo* known = devices.find(asked.devices.front());
  const DeviceInfo device = known != nullptr ? *known : DeviceInfo{asked.devices.front()};
  const Situation situation{asked, device, plan.feed == Feed::loader, model_size(experiment, data).convolves};
  for (const ContenderSetting& setting : contender_settings()) {
    if (setting.obstacle == nullptr || setting.get(asked) == setting.get({})) continue;
    if (const Note obstacle = setting.obstacle(situation); !obstacle.empty())
      drop(plan, setting.key, setting.get(asked), obstacle);
  }
  static_cast<Options&>(plan) = as_run(asked, plan);
  plan.engine = experiment.workload == Workload::own ? EngineKind::python : engine_of(asked);
  fit_to_engine(plan, experiment);
  return plan;
}

Contender as_run(Contender asked, const Plan& plan) {
  for (const ContenderSetting& setting : contender_settings()) {
    const auto names_it = [&](const Note& note) {
      return !note.args.empty() && note.args[0] == Note::Value(setting.key);
    };
    if (std::ranges::any_of(plan.dropped, names_it)) setting.set(asked, setting.get({}));
  }
  return asked;
}

}  // namespace breakeven
