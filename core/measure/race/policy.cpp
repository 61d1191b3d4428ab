#include "core/measure/race/policy.h"

#include <cmath>
#include <numeric>
#include <set>

#include "core/basics/statistics.h"
#include "core/experiment/subject.h"

namespace breakeven {
namespace {

// Only what is shown. Text is drawn a little less freely than the model would have it.
EvaluationOrder quick_look(const Subject& subject) {
  EvaluationOrder order{.samples = 10, .examples = 10, .characters = 80, .temperature = 0.7};
  if (subject.purpose == Purpose::fit) order.samples = 50;
  if (subject.purpose == Purpose::write) order.samples = 1;
  return order;
}

// A user's classifier may be large, and so is tested on fewer samples.
EvaluationOrder full_test(const Subject& subject) {
  EvaluationOrder order = quick_look(subject);
  order.samples = 256;
  order.characters = 160;
  order.hashes_weights = true;
  if (subject.purpose == Purpose::fit) order.samples = 400;
  if (subject.purpose == Purpose::write) order.samples = 128;
  if (subject.purpose == Purpose::classify) order.samples = subject.is_users_code ? 2000 : most_held_out;
  return order;
}

class PolicyTrainer final : public Trainer {
 public:
  explicit PolicyTrainer(std::unique_ptr<Engine> engine) : engine_(std::move(engine)) {}

  Startup prepare(const Job& job, Control& control) override {
    job_ = job;
    peak_bytes_.reset();
    has_led_in_ = false;
    Startup startup = engine_->prepare(work_for(job), control);
    startup.warm_device |= std::exchange(has_started_, true);
    const Greeting greeting = engine_->greeting();
    machine_ = greeting.machine;
    abilities_ = greeting.abilities;
    // Libraries count the cores that they see, which in a container may be far more than it may use.
    if (!job.plan.threads && machine_.cpu_quota && startup.threads > machine_.cores) {
      engine_->threads(machine_.cores, control);
      startup.threads = machine_.cores;
    }
    job_.plan.threads = startup.threads;
    return startup;
  }

  [[nodiscard]] Abilities abilities() const override { return abilities_; }

  Startup warm_up(Control& control) override {
    if (!abilities_.rewinds) return engine_->status(control);
    const double start = engine_->now();
    // An epoch's last batch may be short, and so need kernels of its own.
    const std::int64_t epoch_steps = steps_per_epoch(job().experiment, job().data->shape());
    engine_->rewind(epoch_steps - 1, control);
    engine_->steps({}, control);
    // What each new size costs once is start-up, which an estimate from a few steps would multiply.
    if (job_.experiment.vary_size && job_.experiment.sample_seconds)
      engine_->steps({.count = size_variations}, control);
    double step = time_a_step(control);
    if (job_.plan.search_threads) step = choose_threads(step, control);
    engine_->rewind(0, control);
    Startup startup = engine_->status(control);
    peak_bytes_ = startup.peak_bytes;
    startup.step_seconds = step + (loader_start_ / static_cast<double>(epoch_steps));
    startup.seconds = engine_->now() - start;
    return startup;
  }

  Steps run(std::int64_t steps, Control& control) override {
    Timings timings = engine_->steps({.burst = steps, .learn = true}, control);
    return {.seconds = timings.seconds.at(0),
            .losses = std::move(timings.losses),
            .helper_seconds = timings.helper_seconds,
            .other_load = std::move(timings.other_load)};
  }

  void lead_in(std::int64_t steps, Control& control) override {
    if (!abilities_.rewinds) return;
    has_led_in_ = true;
    engine_->steps({.burst = steps, .aside = true}, control);
  }

  double rehearse(std::int64_t steps, Control& control) override {
    return engine_->steps({.burst = steps}, control).seconds.at(0);
  }

  // A device's count is for its whole process, and so holds the rivals' rounds by now. The CPU's is the
  // contender's own, but holds what a lead-in set aside.
  Profile profile(Control& control) override {
    if (job().plan.type() == DeviceType::cpu && !has_led_in_)
      peak_bytes_ = engine_->status(control).peak_bytes;
    Profile profile = profile_engine(*engine_, job_, control);
    profile.peak_bytes = peak_bytes_;
    return profile;
  }

  Evaluation evaluate(Control& control) override {
    return engine_->evaluate(full_test(subject_of(job().experiment)), control);
  }
  Evaluation glimpse(Control& control) override {
    return engine_->evaluate(quick_look(subject_of(job().experiment)), control);
  }

  void release() override {
    engine_->release();
    job_.data.reset();
  }

 private:
  [[nodiscard]] const Job& job() const {
    if (!job_.data) fail("The trainer has no job.");
    return job_;
  }

  // Long steps are timed once, short ones until the device is up to its pace.
  double time_a_step(Control& control) {
    const std::vector<double> opening = restart(*engine_, job_, control).seconds;
    loader_start_ = job_.plan.restarts_workers ? std::reduce(opening.begin(), opening.end()) : 0;
    const auto time = [&](std::int64_t count) { return engine_->steps({.count = count}, control).seconds; };
    const double first = time(1).at(0);
    if (first > 0.15 && job_.plan.type() == DeviceType::cpu) return first;
    return typical_seconds(0.05, first > 0.15 ? 1 : 3, time);
  }

  // Tries every hardware thread, then ever fewer, the fastest cores alone among them, until that clearly
  // hurts. A count must win by 5% to replace the default, or noise would choose.
  double choose_threads(double best_seconds, Control& control) {
    std::int64_t best = job_.plan.threads.value_or(1);
    std::set<std::int64_t, std::greater<>> counts{machine_.threads, machine_.fastest_cores()};
    for (std::int64_t count = best; count > 1;) counts.insert(count = count > 2 ? count * 2 / 3 : 1);
    counts.erase(best);
    for (const std::int64_t count : counts) {
      engine_->threads(count, control);
      const double seconds = time_a_step(control);
      if (seconds < 0.95 * best_seconds) {
        best = count;
        best_seconds = seconds;
      }
      if (count < best && seconds > 1.2 * best_seconds) break;
    }
    engine_->threads(best, control);
    job_.plan.threads = best;
    return best_seconds;
  }

  std::unique_ptr<Engine> engine_;
  Machine machine_;
  Abilities abilities_;
  Job job_;
  std::optional<std::int64_t> peak_bytes_;
  bool has_started_ = false;
  bool has_led_in_ = false;
  double loader_start_ = 0;  // seconds, which every epoch pays
};

}  // namespace

std::unique_ptr<Trainer> make_trainer(std::unique_ptr<Engine> engine) {
  return std::make_unique<PolicyTrainer>(std::move(engine));
}

Timings restart(Engine& engine, const Job& job, Control& control) {
  engine.rewind(0, control);
  const DataShape shape = job.data->shape();
  const std::int64_t steps =
      std::min(job.plan.workers + 1, (shape.count / batch_of(job.experiment, shape)) - 2);
  return job.plan.workers > 0 && steps > 0 ? engine.steps({.count = steps}, control) : Timings{};
}

double typical_seconds(double budget, std::int64_t fewest,
                       const std::function<std::vector<double>(std::int64_t)>& time) {
  std::vector<double> seconds = time(1);
  const auto count =
      std::max<std::int64_t>(fewest, std::llround(std::min(budget / std::max(seconds.at(0), 1e-9), 200.0)));
  if (count > 1) {
    for (const double each : time(count - 1)) seconds.push_back(each);
  }
  return median(seconds);
}

}  // namespace breakeven
