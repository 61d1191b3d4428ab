#include "core/lab/selftest.h"

#include "core/basics/format.h"
#include "core/data/corpus.h"
#include "core/data/digits.h"
#include "core/experiment/planning.h"
#include "core/measure/judge/agreement.h"
#include "core/measure/race/failure.h"
#include "core/platform/files.h"
#include "core/reports/report.h"

namespace breakeven {
namespace {

constexpr std::int64_t samples = 500;  // not a multiple of the batch, so that a short batch is checked too

// One epoch, because sending the next one's order would wait for the device.
constexpr std::int64_t heavy_steps = 8;
constexpr std::int64_t heavy_batch = 4096;

struct Outcome {
  bool passed = false;
  std::string detail;
};

Experiment small_experiment(Workload workload) {
  Experiment experiment = default_experiment(workload);
  experiment.batch = 48;
  if (workload == Workload::resnet || workload == Workload::transformer)
    experiment.width /= 4;  // to be quick
  return experiment;
}

std::shared_ptr<const Dataset> points(std::int64_t count) {
  return std::make_shared<Dataset>(Dataset{.train = {count, 1, 1}});
}

class Examiner {
 public:
  Examiner(const Host& host, Control& control) : host_(host), control_(control), pool_(host.make_trainer) {}

  void plan(const Contender& contender) {
    const auto add = [&](const std::string& name, std::function<Outcome()> run, bool fresh = false) {
      fresh |= planned_.empty() || planned_.back().subject != contender;
      planned_.push_back({contender, name, std::move(run), fresh});
    };
    const bool is_apart = job(small_experiment(Workload::autoencoder), contender).plan.own_process;
    const auto moves_out = [&](const Plan& plan) { return plan.own_process && !is_apart; };
    for (const std::string& name : builtin_workloads())
      add(worded("agrees with the CPU: {workload}", name),
          [=, this] { return agreement(parse_name<Workload>(name, ""), contender); });
    add(worded("times fit an outside clock"), [this] { return outside_clock(); });
    add(worded("recovers from out of memory"), [this] { return out_of_memory(); });
    for (const char* setting :
         {"recipe=tuned", "threads=1", "workers=2", "pin=on", "data=device", "optimizer=fused",
          "precision=tf32", "precision=bf16", "precision=fp16", "cudnn-benchmark=on", "deterministic=on"}) {
      const Names pair = split(setting, '=');
      Contender changed = contender;
      find_setting(contender_settings(), pair[0]).set(changed, pair[1]);
      const Workload workload =
          changed.cudnn_benchmark || changed.deterministic ? Workload::cnn : Workload::autoencoder;
      const Job planned = job(small_experiment(workload), changed);
      if (changed == contender || planned.contender != changed) continue;
      add(setting, [=, this] { return agreement(workload, changed); }, moves_out(planned.plan));
    }
    Contender fastest = contender;
    fastest.recipe = Recipe::fastest;
    for (const std::string& name : builtin_workloads()) {
      const auto workload = parse_name<Workload>(name, "");
      const Plan plan = job(small_experiment(workload), fastest).plan;
      // Compiling takes a minute for each model, so the first stands for all.
      const bool slow = plan.step == Step::compiled && workload != Workload::autoencoder;
      if (fastest != contender && !slow && plan.goes_beyond_tuned())
        add("recipe=fastest, " + name, [=, this] { return agreement(workload, fastest); }, moves_out(plan));
    }
  }

  SelfTest run(const std::function<void(const SelfTest&)>& grown) {
    SelfTest test{host_.machine, host_.devices, {}, planned_.size()};
    for (const Planned& check : planned_) {
      grown(test);
      control_.wait_while_paused();
      control_.throw_if_stopping();
      control_.report({about(to_spec(check.subject), foreign(check.name)),
                       static_cast<double>(test.checks.size()) / static_cast<double>(test.planned)});
      const Outcome outcome = outcome_of(check);
      control_.throw_if_stopping();
      test.checks.push_back({to_spec(check.subject), check.name, outcome.passed, outcome.detail});
    }
    grown(test);
    return test;
  }

 private:
  static constexpr std::size_t subject_slot = 0;
  static constexpr std::size_t cpu_slot = 1;

  struct Planned {
    Contender subject;
    std::string name;
    std::function<Outcome()> run;
    bool fresh = false;  // needs a new trainer
  };

  Outcome outcome_of(const Planned& check) {
    subject_ = check.subject;
    if (check.fresh) pool_.discard(subject_slot);
    try {
      return check.run();
    } catch (const Cancelled&) {
      throw;
    } catch (const std::exception& error) {
      pool_.discard(subject_slot);
      return {false, worded(failure_note(error))};
    }
  }

  [[nodiscard]] Job job(const Experiment& experiment, const Contender& contender,
                        std::shared_ptr<const Dataset> data = nullptr) const {
    const Takes takes = info_of(experiment.workload).takes;
    if (!data) data = takes == Takes::images ? digits_ : takes == Takes::text ? text_ : points(samples);
    return make_job(experiment, contender, data, host_.devices);
  }

  Trainer& started(std::size_t slot, const Job& job) {
    Trainer& trainer = pool_.trainer(slot, job.plan);
    const Startup startup = trainer.prepare(job, control_);
    if (slot == subject_slot) fell_back_ = startup.fell_back ? sentences(startup.warnings) : Note();
    return trainer;
  }

  // The reference has no warm-up, so this also shows that warming up changes nothing.
  Outcome agreement(Workload workload, const Contender& contender) {
    const std::int64_t compared_steps = info_of(workload).compared_steps;
    auto& reference = references_[workload];
    if (reference.empty())
      reference = started(cpu_slot, job(small_experiment(workload), {})).run(compared_steps, control_).losses;
    Trainer& trainer = started(subject_slot, job(small_experiment(workload), contender));
    const Startup startup = trainer.warm_up(control_);
    const std::vector<float> losses = trainer.run(compared_steps, control_).losses;
    const double difference = largest_difference(losses, reference);
    const double tolerance =
        tolerance_of(small_experiment(workload), job(small_experiment(workload), contender).plan);
    const Note measured("{steps} steps differ by at most {difference:.1e}; {tolerance:.0e} is allowed.",
                        losses.size(), difference, tolerance);
    const Note mixed = startup.mixed ? Note("Some operators ran on the CPU.") : Note();
    return {std::ssize(losses) == compared_steps && difference <= tolerance,
            worded(sentences({measured, mixed, fell_back_}))};
  }

  // A trainer that stopped its clock early would report far less than the whole call takes, but only if the
  // device falls behind its queue. So the model grows until a step is long.
  Outcome outside_clock() {
    Contender resident = subject_;
    resident.data = DataPlace::device;
    Images grey{heavy_batch * heavy_steps, 28, 28};
    grey.pixels.assign(grey.count * grey.height * grey.width, 128);
    Job heavy = job(small_experiment(Workload::autoencoder), resident,
                    std::make_shared<Dataset>(Dataset{.train = std::move(grey)}));
    heavy.experiment.batch = heavy_batch;
    double step = 0;
    for (heavy.experiment.width = 64; step < 0.02 && heavy.experiment.width <= 4096;
         heavy.experiment.width *= 4)
      step = started(subject_slot, heavy).warm_up(control_).step_seconds.value_or(0.02);
    Trainer& trainer = pool_.trainer(subject_slot, heavy.plan);
    Outcome outcome;
    for (int attempt = 1; attempt <= 3 && !outcome.passed;
         ++attempt) {  // other programs can only add outside time
      const double start = host_.now();
      const double reported = trainer.run(heavy_steps, control_).seconds;
      const double outside = host_.now() - start;
      outcome = {reported <= outside * 1.001 && reported >= outside * 0.85,
                 worded("reported {reported:seconds} of {outside:seconds}", reported, outside)};
    }
    return outcome;
  }

  // The hidden layer would take 400 TB, more than any system can even pretend to give, while the weights
  // and the points take little.
  Outcome out_of_memory() {
    Experiment experiment = default_experiment(Workload::regression);
    experiment.width = 10'000'000;
    Contender whole = subject_;
    whole.recipe = std::min(whole.recipe, Recipe::tuned);
    const Job huge = job(experiment, whole, points(10'000'000));
    std::string message;
    try {
      started(subject_slot, huge).run(1, control_);
      return {false, worded("a job of 400 TB did not fail")};
    } catch (const Cancelled&) {
      throw;
    } catch (const std::exception& error) {
      message = worded(failure_note(error));
    }
    pool_.release(subject_slot);
    const Outcome after = agreement(Workload::autoencoder, subject_);
    return {after.passed, after.passed ? worded("the next job ran after: {error}", shortened(message, 71))
                                       : worded("the next job went wrong: {detail}", after.detail)};
  }

  const Host& host_;
  Control& control_;
  TrainerPool pool_;
  std::vector<Planned> planned_;
  Contender subject_;
  Note fell_back_;  // why the subject's last job did
  std::shared_ptr<const Dataset> digits_ = std::make_shared<Dataset>(builtin_digits(samples));
  std::shared_ptr<const Dataset> text_ = std::make_shared<Dataset>(builtin_text(samples));
  std::map<Workload, std::vector<float>> references_;
};

}  // namespace

SelfTest run_selftest(Lab& lab, std::vector<Contender> contenders, Control& control,
                      const std::function<void(const SelfTest&)>& grown) {
  for (const Contender& contender : contenders) {
    if (contender.needs_agent())
      refuse("The self-test checks single processes on this computer. To check {spec}, race it.",
             to_spec(contender));
  }
  const Host host = lab.host_for({.contenders = contenders}, control);
  if (contenders.empty()) {
    for (const DeviceInfo& device : host.devices.devices) contenders.push_back(contender_on({device.id}));
  }
  for (Contender& contender : contenders) contender = resolve_devices(contender, host.devices);
  const os::Token awake = os::stay_awake();
  Examiner examiner(host, control);
  for (const Contender& contender : contenders) examiner.plan(contender);
  return examiner.run(grown);
}

std::string selftest_report(const SelfTest& test) {
  Table table{{worded("Result"), worded("Contender"), worded("Check"), worded("Detail")}};
  for (const SelfCheck& check : test.checks)
    table.rows.push_back(
        {check.passed ? worded("pass") : worded("FAIL"), check.contender, check.name, check.detail});
  std::string report =
      fmt::format("{}\n{}\n\n{}", worded("Breakeven {version} self-test", test.machine.app_version),
                  machine_line(test.machine), to_text(device_table(test.devices)));
  for (const std::string& note : worded(test.devices.notes)) report += note + "\n";
  if (test.machine.power_mode) report += worded("Power mode: {power_mode}\n", *test.machine.power_mode);
  report += worded("\n{table}\n{passed} of {checks} checks passed.\n", to_text(table),
                   std::ranges::count_if(test.checks, &SelfCheck::passed), test.checks.size());
  if (test.checks.size() < test.planned)
    report += worded("{checks} more have not run.\n", test.planned - test.checks.size());
  return without_home(report);
}

}  // namespace breakeven
