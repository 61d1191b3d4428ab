#include "core/experiment/planning.h"
#include "core/basics/stored.h"
#include "core/experiment/engine_choice.h"
#include "core/experiment/placement.h"
#include "core/experiment/subject.h"

namespace breakeven {
namespace {

// A recipe is a row of defaults. A contender's keys override it, and choose_step adds the rest of `fastest`.
Plan defaults_of(Recipe recipe) {
  Plan plan;
  if (recipe == Recipe::textbook) return plan;
  plan.feed = Feed::resident;
  plan.fused = true;
  plan.search_threads = true;
  plan.in_place = true;
  plan.flush_denormals = true;
  plan.keep_freed = true;
  plan.inline_backward = true;
  plan.nnpack = false;
  return plan;
}

void drop(Plan& plan, const std::string& key, const std::string& value, const Note& obstacle) {
  plan.dropped.push_back(coded("plan:not-applied", key, value, obstacle));
  plan.dropped_keys.push_back(key);
}

void choose_engine(Plan& plan, const Contender& asked, const Experiment& experiment) {
  plan.engine = subject_of(experiment).is_users_code ? EngineKind::python : engine_of(asked);
  if (asked.engine && asked.engine != plan.engine)
    drop(plan, "engine", name_of(*asked.engine), coded("plan:python-only"));
}

// The best that both the device and the engine have. ROCm's graphs have never been tried.
Step fastest_step(const DeviceInfo& device, const Abilities& abilities) {
  for (const Step step : kind_of(device.id.type).prepared_steps) {
    const bool suits_card = step != Step::graph || device.is_nvidia();
    if (suits_card && std::ranges::count(abilities.prepared_steps, step) > 0) return step;
  }
  return Step::autograd;
}

Note obstacle_to(Step step, const Plan& plan, const Experiment& experiment, bool convolves) {
  if (step == Step::autograd) return coded("plan:route-has-no-more");
  if (plan.devices.size() > 1 || plan.parallel == Parallel::ddp) return coded("plan:one-device-only");
  if (experiment.vary_size) return coded("plan:one-size-only");
  if (step == Step::compiled) return {};
  if (!plan.fused) return coded("plan:fused-only");
  if (step == Step::graph) return {};
  if (plan.precision != Precision::fp32) return coded("plan:fp32-only");
  if (!info_of(experiment.workload).plannable || (convolves && !plan.kind().plans_convolutions))
    return coded("plan:other-layers");
  return {};
}

void choose_step(Plan& plan, const Experiment& experiment, const DeviceInfo& device,
                 const Abilities& abilities, bool convolves) {
  const Step wanted = fastest_step(device, abilities);
  const Note obstacle = obstacle_to(wanted, plan, experiment, convolves);
  if (obstacle.empty()) plan.step = wanted;
  // oneDNN's strided 1×1 convolution can hang in that order where the channels do not fill its vectors.
  // cuDNN's kernels for it need tensor cores, and so less than fp32.
  const bool gains = plan.type() == DeviceType::cpu ? experiment.width % 16 == 0
                                                    : device.is_nvidia() && plan.precision != Precision::fp32;
  plan.channels_last = convolves && gains && abilities.tunes_kernels && plan.step != Step::planned;
  if (!obstacle.empty())
    plan.dropped.push_back(plan.channels_last ? coded("plan:tuned-channels-last", obstacle)
                                              : coded("plan:as-tuned", obstacle));
  plan.keep_freed &= plan.step != Step::planned || plan.feed == Feed::loader;
  plan.search_threads &= plan.step != Step::compiled;  // each count would compile anew
}

// Takes out what this engine and these devices cannot do, and says where it must run.
void fit_to_engine(Plan& plan, const Experiment& experiment, const Abilities& abilities) {
  plan.in_place &= abilities.tunes_kernels;
  plan.keep_freed &= abilities.tunes_kernels;
  plan.inline_backward &= abilities.tunes_kernels && plan.devices.size() == 1 && plan.kind().inlines_backward;
  plan.restarts_workers = abilities.restarts_workers && plan.workers > 0;
  plan.search_threads &=
      abilities.rewinds && plan.type() == DeviceType::cpu && !plan.threads && plan.devices.size() == 1;
  // Without oneDNN, as on Apple silicon, convolutions go to NNPACK, which is slow and keeps the first thread
  // count that it sees. The plain recipe has it because PyTorch's users do.
  plan.nnpack &= !plan.threads;
  plan.own_process = needs_own_process(plan, experiment, abilities);
}

// Whether a key finds anything to change shows only once the script runs.
Plan plan_for_script(const Contender& asked, const Experiment& experiment, const DeviceInfo& device) {
  Plan plan;
  const Situation situation{asked, device, true, true};
  for (const ContenderSetting& setting : contender_settings()) {
    if (!states(asked, setting) || setting.concern != Concern::training) continue;
    Note obstacle = setting.for_scripts ? Note() : coded("script:own-loop");
    if (obstacle.empty() && setting.obstacle != nullptr) obstacle = setting.obstacle(situation);
    if (obstacle.empty()) {
      plan.overrides.push_back(setting.key);
    } else {
      drop(plan, setting.key, setting.get(asked), obstacle);
    }
  }
  static_cast<Options&>(plan) = as_run(asked, plan);
  plan.fused = asked.optimizer == OptimizerForm::fused;
  choose_engine(plan, asked, experiment);
  plan.own_process = true;
  plan.runs_script = true;
  return plan;
}

}  // namespace

Plan make_plan(const Contender& asked, const Experiment& experiment, const DataShape& data,
               const DeviceList& devices) {
  const DeviceInfo* known = devices.find(asked.devices.front());
  const DeviceInfo device = known != nullptr ? *known : DeviceInfo{asked.devices.front()};
  if (is_script(experiment)) return plan_for_script(asked, experiment, device);
  Plan plan = defaults_of(asked.recipe);
  if (asked.data) plan.feed = asked.data == DataPlace::device ? Feed::resident : Feed::loader;
  if (asked.optimizer) plan.fused = asked.optimizer == OptimizerForm::fused;
  if (info_of(experiment.workload).takes == Takes::points && batch_of(experiment, data) == data.count)
    plan.feed = Feed::whole;
  if (experiment.augment && plan.feed != Feed::loader) {
    plan.feed = Feed::loader;
    drop(plan, "data", "device", coded("plan:augmented-batches-built"));
  }
  if (plan.fused && !asked.kind().fuses_optimizer) {
    plan.fused = false;
    drop(plan, "optimizer", "fused", coded("plan:no-fused-optimizer", asked.kind().route));
  }

  const Situation situation{asked, device, plan.feed == Feed::loader, model_size(experiment, data).convolves};
  for (const ContenderSetting& setting : contender_settings()) {
    if (setting.obstacle == nullptr || setting.get(asked) == setting.get({})) continue;
    if (const Note obstacle = setting.obstacle(situation); !obstacle.empty())
      drop(plan, setting.key, setting.get(asked), obstacle);
  }
  static_cast<Options&>(plan) = as_run(asked, plan);
  choose_engine(plan, asked, experiment);
  const Abilities abilities = abilities_of(plan.engine, devices);
  if (asked.recipe == Recipe::fastest) choose_step(plan, experiment, device, abilities, situation.convolves);
  fit_to_engine(plan, experiment, abilities);
  return plan;
}

Contender as_run(Contender asked, const Plan& plan) {
  for (const ContenderSetting& setting : contender_settings()) {
    if (std::ranges::count(plan.dropped_keys, setting.key) == 0) continue;
    setting.set(asked, setting.get({}));
    std::erase(asked.insisted, setting.key);
  }
  return asked;
}

}  // namespace breakeven
