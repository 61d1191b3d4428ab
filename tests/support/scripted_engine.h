#pragma once

#include "tests/support/scripted.h"

namespace breakeven::testing {

// An engine whose times are scripted: a step takes 10 ms on one thread, and is quickest on two.
class ScriptedEngine final : public Engine {
 public:
  using OnStep = std::function<void(std::int64_t step, Control&)>;
  explicit ScriptedEngine(OnStep on_step = [](std::int64_t, Control&) {}) : on_step_(std::move(on_step)) {}

  Startup prepare(const Work& work, Control& /*control*/) override {
    tiny_ = work.batch == std::ssize(work.plan.devices);
    threads_ = work.plan.threads.value_or(own_threads);
    return {.threads = threads_};
  }
  Timings steps(const StepOrder& order, Control& control) override {
    const double step = tiny_ ? 0.001 : threads_ == 2 ? 0.005 : 0.01;
    const double burst = step * static_cast<double>(order.burst);
    if (!order.learn) longest_rehearsal = std::max(longest_rehearsal, order.count * order.burst);
    if (order.split) return {.phases = {{Phase::forward, burst / 4}, {Phase::backward, burst * 3 / 4}}};
    Timings timings{std::vector(order.count, burst)};
    for (; order.learn && std::ssize(timings.losses) < order.burst; ++step_) {
      on_step_(step_, control);
      timings.losses.push_back(Script().loss({{}, step_}));
    }
    return timings;
  }
  void rewind(std::int64_t /*step*/, Control& /*control*/) override {}
  void threads(std::int64_t count, Control& /*control*/) override { threads_ = count; }
  std::vector<double> matmul(std::int64_t size, std::int64_t count, Control& /*control*/) override {
    return std::vector(count, 2 * static_cast<double>(size * size * size) / 100e9);
  }
  std::vector<double> tensor_cost(bool copied, std::int64_t count, Control& /*control*/) override {
    return std::vector(count, copied ? 0.002 : 0.001);
  }
  Startup status(Control& /*control*/) override { return {.threads = threads_}; }
  Evaluation evaluate(const EvaluationOrder& /*order*/, Control& /*control*/) override { return {}; }
  void release() override {}
  [[nodiscard]] Greeting greeting() const override { return {{}, abilities, machine}; }
  std::unique_ptr<Engine> beside() override { return std::make_unique<ScriptedEngine>(); }

  Abilities abilities = libtorch_abilities();
  Machine machine{.cores = 4, .threads = 4, .slower_cores = 2};
  std::int64_t own_threads = 1;
  std::int64_t longest_rehearsal = 0;

 private:
  OnStep on_step_;
  bool tiny_ = false;
  std::int64_t threads_ = 1;
  std::int64_t step_ = 0;
};

}  // namespace breakeven::testing
