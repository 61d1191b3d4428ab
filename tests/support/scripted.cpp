#include "tests/support/scripted.h"

#include "core/measure/race/repeats.h"
#include "core/measure/script/script_trainer.h"
#include "core/protocol/timing.h"

namespace breakeven::testing {
namespace {

class ScriptedTrainer final : public Trainer {
 public:
  explicit ScriptedTrainer(ScriptedWorld& world) : world_(world) {}

  Startup prepare(const Job& job, Control& /*control*/) override {
    job_ = job;
    const std::string spec = to_spec(job.contender);
    script_ = world_.scripts[world_.scripts.contains(spec) ? spec : spec.substr(0, spec.find(','))];
    step_ = 0;
    prepared_ = true;
    note("prepare");
    world_.now += script_.prepare_seconds;
    Startup startup = script_.startup;
    startup.seconds = script_.prepare_seconds;
    return startup;
  }

  Startup warm_up(Control& /*control*/) override {
    const double seconds = timer().time([&] { work(); });
    return {.seconds = seconds, .step_seconds = script_.seconds(moment())};
  }

  Steps run(std::int64_t steps, Control& control) override {
    note(fmt::format("run {}", steps));
    Steps done;
    done.seconds = time_steps(timer(), steps, control, job_.plan.mistake, [&](std::int64_t) {
                     if (step_ == script_.fails_at) fail(foreign("The device fell off the bus."));
                     world_.on_step(moment(), control);
                     done.losses.push_back(script_.loss(moment()));
                     work();
                     ++step_;
                   }).seconds;
    done.helper_seconds = script_.helper_cores * done.seconds;
    return done;
  }

  void lead_in(std::int64_t steps, Control& control) override {
    note("lead-in");
    rehearse(steps, control);
  }

  double rehearse(std::int64_t steps, Control& /*control*/) override {
    return timer().time([&] {
      for (std::int64_t i = 0; i < steps; ++i) work();
    });
  }

  Evaluation evaluate(Control& /*control*/) override {
    const std::vector<std::uint8_t> grey(job_.data->shape().pixels(), 128);
    return {.count = 1,
            .seconds = 0.001,
            .examples = {{grey, grey}},
            .weights_hash = fmt::format("{}", script_.loss(moment()))};
  }

  [[nodiscard]] Abilities abilities() const override { return script_.abilities; }
  Evaluation glimpse(Control& control) override { return evaluate(control); }

  Profile profile(Control& /*control*/) override {
    world_.now += 1;
    return script_.profile;
  }

  void release() override {
    if (std::exchange(prepared_, false)) note("release");
  }

 private:
  [[nodiscard]] Moment moment() const { return {job_, step_, world_.now}; }
  void note(const std::string& call) { world_.calls.push_back(to_spec(job_.contender) + " " + call); }
  void work() {
    if (world_.now + queued_ > worked_until_ + 1e-6) busy_ = 0;
    const double slowness = busy_ < script_.ramp_seconds ? 1.8 : 1;
    const double seconds =
        (slowness * script_.seconds(moment())) + (std::exchange(cold_, false) ? script_.first_step_extra : 0);
    (script_.queues ? queued_ : world_.now) += seconds;
    busy_ += seconds;
    worked_until_ = world_.now + queued_;
    world_.joules += seconds * script_.watts;
  }
  Timer timer() {
    return {[this] { world_.now += std::exchange(queued_, 0); }, [this] { return world_.now; }};
  }

  ScriptedWorld& world_;
  Job job_;
  Script script_;
  std::int64_t step_ = 0;
  double queued_ = 0;
  double busy_ = 0;  // since it last idled
  double worked_until_ = 0;
  bool cold_ = true;
  bool prepared_ = false;
};

class ScriptedBackend final : public Backend {
 public:
  explicit ScriptedBackend(ScriptedWorld& world) : world_(world) {}
  Machine machine(Control& /*control*/) override { return world_.machine; }
  DeviceList devices(bool /*ask_helpers*/, Control& /*control*/) override { return world_.devices; }
  void admit(const Contender& /*contender*/, DeviceList& /*devices*/, Control& /*control*/) override {}
  DeviceList python_devices(Control& /*control*/) override {
    const DeviceList devices = world_.pytorch_devices.value_or(world_.devices);
    if (devices.devices.empty()) refuse("There is no PyTorch.");
    return devices;
  }
  // Every other computer is like this one, but for its processor.
  os::Token visit(const Site& site, DeviceList& devices, Control& /*control*/) override {
    world_.calls.push_back("visit " + site.host);
    if (site.host == "nowhere") refuse("No such computer.");
    for (DeviceInfo device : ScriptedWorld::cpu_and_gpu().devices) {
      device.id.site = site;
      device.facts["Python"] = "/far/python";
      devices.devices.push_back(device);
    }
    devices.machines[site] = {.os = "Far OS", .cpu = "Far processor", .cores = 32, .threads = 64};
    return {};
  }
  std::unique_ptr<Trainer> make_trainer(const Plan& plan) override { return world_.make_trainer(plan); }
  TrainerFactory fresh_trainers() override { return world_.host().fresh_trainers(); }
  void add_surroundings(Host& host) override {
    const Host scripted = world_.host();
    host.energy_meters = scripted.energy_meters;
    host.sleep = scripted.sleep;
    if (!world_.meters.empty()) host.now = scripted.now;
  }
  std::vector<PythonChoice> pythons(Control& /*control*/) override { return {{"/scripted/python", true}}; }
  [[nodiscard]] double now() const override { return world_.now; }
  void choose_python(const std::string& /*path*/) override {}
  OwnModel try_model(const Experiment& /*experiment*/, const OwnModel& model, const DataShape& /*shape*/,
                     const std::vector<std::int64_t>& widths, Control& /*control*/) override {
    world_.calls.push_back("try " + model.name);
    OwnModel found = model;
    found.call = "Net()";
    found.sizes = {{widths.front(), 1234, 1000, 100, 1e6}};
    return found;
  }

 private:
  ScriptedWorld& world_;
};

// A scripted trainer reads no pixel, so the set has none.
std::shared_ptr<const Dataset> shape_only(const Experiment& experiment) {
  const DataShape shape = generated_shape(experiment);
  return std::make_shared<Dataset>(
      Dataset{.name = "shapes", .train = {shape.count, shape.height, shape.width}, .classes = shape.classes});
}

}  // namespace

Script steady(double step_seconds) {
  Script script{.seconds = [step_seconds](const Moment&) { return step_seconds; }};
  script.profile.step_seconds = step_seconds;
  return script;
}

DeviceList ScriptedWorld::cpu_and_gpu() {
  return {{{.name = "Scripted processor", .route = "CPU", .threads = 4},
           {{DeviceType::cuda},
            "Scripted card",
            "CUDA",
            true,
            false,
            8'000'000'000,
            {},
            {},
            {{"compute capability", "8.6"}}}}};
}

std::unique_ptr<Trainer> ScriptedWorld::make_trainer(const Plan& plan) {
  trainers_made.push_back(plan);
  if (plan.runs_script) return make_script_trainer(std::make_unique<PretendEngine>(users_script, now));
  return std::make_unique<ScriptedTrainer>(*this);
}

Host ScriptedWorld::host() {
  return {machine,
          devices,
          [this](const Plan& plan) { return make_trainer(plan); },
          [this] { return HostMemory{free_memory}; },
          [this] { return now; },
          [this] { return asleep; },
          [] { return false; },
          [this] { return suspended; },
          [this] {
            ++processes;
            return TrainerFactory([this](const Plan& plan) { return make_trainer(plan); });
          },
          [this] { return others_busy(now); },
          [this] { return meters; },
          [this](double seconds) { now += seconds; }};
}

Result ScriptedWorld::race(const Experiment& experiment, const RaceListener& listener) {
  const Host world = host();
  const auto data = shape_only(experiment);
  TrainerPool pool(world.make_trainer);
  Control control;
  ++processes;
  return run_trials(
      run_race(set_up_race(experiment, summarize(*data), world), data, world, pool, control, listener),
      experiment.trials.value_or(1), data, world, control, listener.changed);
}

MapResult ScriptedWorld::map(const Experiment& experiment, const MapGrid& plan) {
  return resume(set_up_map(experiment, plan, summarize(*shape_only(experiment)), host()));
}

MapResult ScriptedWorld::resume(const MapResult& map) {
  Control control;
  return run_map(map, shape_only, host(), control, [](const MapResult&, double) {});
}

std::unique_ptr<Backend> scripted_backend(ScriptedWorld& world) {
  return std::make_unique<ScriptedBackend>(world);
}

Experiment experiment_on(const std::vector<std::string>& specs, const SettingValues& settings) {
  Experiment experiment =
      with_settings(with_settings(default_experiment(), {{"samples", "1000"}, {"batch", "10"}}), settings);
  std::ranges::transform(specs, std::back_inserter(experiment.contenders), parse_spec);
  return experiment;
}

}  // namespace breakeven::testing
