#include "core/experiment/planning.h"
#include "core/basics/stored.h"

namespace breakeven {
namespace {

// A recipe is a row of defaults. A contender's keys override it, and choose_step adds the rest of `fastest`.
Plan defaults_of(Recipe recipe) {
  Plan plan;
  if (recipe == Recipe::textbook) return plan;
  plan.feed = Feed::resident;
  plan.fused = plan.search_threads = plan.in_place = plan.flush_denormals = plan.keep_freed =
      plan.inline_backward = true;
  plan.nnpack = false;
  return plan;
}

void drop(Plan& plan, const std::string& key, const std::string& value, const Note& obstacle) {
  plan.dropped.push_back(coded("plan:not-applied", key, value, obstacle));
  plan.dropped_keys.push_back(key);
}

Step fastest_step(const Plan& plan, const DeviceInfo& device) {
  const DeviceType type = plan.type();
  if (plan.engine == EngineKind::python)
    return type == DeviceType::mps || type == DeviceType::dml ? Step::autograd : Step::compiled;
  if (device.is_nvidia()) return Step::graph;
  return type == DeviceType::cpu || type == DeviceType::opencl ? Step::planned : Step::autograd;
}

Note obstacle_to(Step step, const Plan& plan, const Experiment& experiment, bool convolves) {
  if (step == Step::autograd) return coded("plan:route-has-no-more");
  if (plan.devices.size() > 1) return coded("plan:one-device-only");
  if (experiment.vary_size) return coded("plan:one-size-only");
  if (step == Step::compiled) return {};
  if (!plan.fused) return coded("plan:fused-only");
  if (step == Step::graph) return {};
  if (plan.precision != Precision::fp32) return coded("plan:fp32-only");
  if (!info_of(experiment.workload).plannable || (convolves && plan.type() == DeviceType::opencl))
    return coded("plan:other-layers");
  return {};
}

void choose_step(Plan& plan, const Experiment& experiment, const DeviceInfo& device, bool convolves) {
  const Step wanted = fastest_step(plan, device);
  const Note obstacle = obstacle_to(wanted, plan, experiment, convolves);
  if (obstacle.empty()) plan.step = wanted;
  // oneDNN's strided 1×1 convolution can hang in that order where the channels do not fill its vectors.
  // cuDNN's kernels for it need tensor cores, and so less than fp32.
  const bool gains = plan.type() == DeviceType::cpu ? experiment.width % 16 == 0
                                                    : device.is_nvidia() && plan.precision != Precision::fp32;
  plan.channels_last =
      convolves && gains && plan.engine == EngineKind::libtorch && plan.step != Step::planned;
  if (!obstacle.empty())
    plan.dropped.push_back(plan.channels_last ? coded("plan:tuned-channels-last", obstacle)
                                              : coded("plan:as-tuned", obstacle));
  plan.keep_freed &= plan.step != Step::planned || plan.feed == Feed::loader;
  plan.search_threads &= plan.step != Step::compiled;  // each count would compile anew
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
  // without a warm-up. And OpenCL breaks the backward pass of other devices in its process. A CUDA graph
  // whose recording fails can leave the allocator broken for every rival.
  plan.own_process = python || type == DeviceType::opencl || plan.mistake == Mistake::no_warm_up ||
                     (type == DeviceType::cuda && (plan.cudnn_benchmark || experiment.vary_size)) ||
                     plan.step == Step::graph || (type == DeviceType::mps && experiment.vary_size);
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
    drop(plan, "data", "device", coded("plan:augmented-batches-built"));
  if (asked.type() == DeviceType::dml && std::exchange(plan.fused, false))
    drop(plan, "optimizer", "fused", coded("plan:directml-no-fused"));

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
  if (asked.recipe == Recipe::fastest) choose_step(plan, experiment, device, situation.convolves);
  fit_to_engine(plan, experiment);
  return plan;
}

Contender as_run(Contender asked, const Plan& plan) {
  for (const ContenderSetting& setting : contender_settings()) {
    if (std::ranges::count(plan.dropped_keys, setting.key) > 0) setting.set(asked, setting.get({}));
  }
  return asked;
}

}  // namespace breakeven
