#pragma once

#include <atomic>

#include "core/lab/backend.h"
#include "core/measure/map/mapping.h"
#include "core/measure/race/race.h"
#include "tests/support/scripted_script.h"

// A world whose time is scripted, so that measuring is tested in milliseconds with exact answers.
namespace breakeven::testing {

struct Moment {
  const Job& job;
  std::int64_t step = 0;
  double now = 0;
};

struct Script {
  std::function<double(const Moment&)> seconds = [](const Moment&) { return 0.01; };
  std::function<float(const Moment&)> loss = [](const Moment& m) {
    return 1 / (1 + (0.02F * static_cast<float>(m.step)));
  };
  bool queues = false;  // a step returns at once, and its time passes only in the wait
  double prepare_seconds = 0.5;
  double first_step_extra = 0;  // once for each trainer, as for compiling kernels
  double ramp_seconds = 0;      // after idling, its steps take 1.8 times as long for this much work
  std::optional<std::int64_t> fails_at;
  Abilities abilities = libtorch_abilities();
  Startup startup{.threads = 4};
  Profile profile{.phases = {{Phase::data, 0.001}, {Phase::forward, 0.004}, {Phase::backward, 0.005}},
                  .step_seconds = 0.01,
                  .matrix_gflops = 100};
  double watts = 0;         // above idle
  double helper_cores = 0;  // that its own process keeps busy
};

Script steady(double step_seconds);

struct ScriptedWorld {
  double now = 0;
  double asleep = 0;
  double suspended = 0;
  DeviceList devices = cpu_and_gpu();
  std::optional<DeviceList> pytorch_devices;  // if they are others. Without any, there is no PyTorch
  Machine machine{.os = "Scripted OS",
                  .cpu = "Scripted processor",
                  .cores = 4,
                  .threads = 4,
                  .app_version = "1",
                  .libtorch = "2",
                  .blas = "B"};
  std::optional<std::int64_t> free_memory;
  std::map<std::string, Script> scripts;  // by SPEC, or else by device
  std::vector<std::string> calls;         // "cpu run 10"
  std::function<void(const Moment&, Control&)> on_step = [](const Moment&, Control&) {};
  std::vector<Plan> trainers_made;
  int processes = 0;  // races and trials begun, each of which may have luck of its own
  std::function<double(double now)> others_busy = [](double) { return 0.0; };
  double joules = 0;  // that training has used
  std::vector<EnergyMeter> meters;
  PretendScript users_script;

  static DeviceList cpu_and_gpu();
  std::unique_ptr<Trainer> make_trainer(const Plan& plan = {});
  Host host();
  Result race(const Experiment& experiment, const RaceListener& listener = {});
  MapResult map(const Experiment& experiment, const MapGrid& plan);
  MapResult resume(const MapResult& map);
};

// The world must outlive it.
std::unique_ptr<Backend> scripted_backend(ScriptedWorld& world);

// 1,000 images in batches of 10, for 5 epochs: 500 steps.
Experiment experiment_on(const std::vector<std::string>& specs, const SettingValues& settings = {});

}  // namespace breakeven::testing
