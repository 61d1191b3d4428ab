#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <functional>
#include <set>
#include <stdexcept>
#include "core/protocol/engine.h"

namespace breakeven::testing {

// A user's script whose times are scripted.
struct PretendScript {
  double step = 0.01;  // on the CPU
  double gpu_step = 0.005;
  double epoch_end = 0;  // seconds of validation, on any device
  std::int64_t steps_per_epoch = 100;
  std::int64_t epochs = 50;
  bool tells_length = true;
  bool can_cut = true;
  std::function<double(std::int64_t step)> pause = [](std::int64_t) { return 0.0; };
  std::function<float(const Plan&, int start)> first_loss = [](const Plan&, int) { return 1.0F; };
  std::function<void(ScriptStart&)> on_start = [](ScriptStart&) {};
  // The moves that it offers, each with its factor on a step's time in that start.
  std::map<std::string, std::function<double()>> moves;
  std::set<std::string> unplaced;  // moves whose edit has no certain place
  int starts = 0;
};

class PretendEngine final : public Engine {
 public:
  PretendEngine(PretendScript& script, double& now) : script_(script), now_(now) {}

  Startup prepare(const Work& work, Control& /*control*/) override {
    plan_ = work.plan;
    taken_ = 0;
    factor_ = 1;
    const Names moves = work.script.value_or(ScriptWork{}).moves;
    for (const std::string& move : moves) factor_ *= script_.moves.at(move)();
    batch_ = std::ranges::count(moves, "larger-batch=4") > 0 ? 4 : 1;
    now_ += 5;
    loss_ = script_.first_loss(plan_, ++script_.starts);
    ScriptStart start{.length = {.batch = 32}, .plan = plan_, .seconds = 5};
    if (script_.tells_length)
      start.length = {epoch_steps(), script_.epochs, total(), false, 32 * batch_, 3200};
    if (!moves.empty()) start.patch = Patch{{'+'}, fmt::format("+{}\n", fmt::join(moves, " "))};
    script_.on_start(start);
    return {.threads = 4, .parameters = 1234, .script = start};
  }

  Timings steps(const StepOrder& order, Control& /*control*/) override {
    Timings timings{.seconds = {0}};
    for (; std::ssize(timings.losses) < order.burst && taken_ < total(); ++taken_) {
      const bool opens = taken_ % epoch_steps() == 0;
      const double seconds =
          taken_ == 0 ? 0 : step() + script_.pause(taken_) + (opens ? script_.epoch_end : 0);
      if (opens) timings.openings.push_back({std::ssize(timings.losses), seconds});
      timings.seconds[0] += seconds;
      timings.losses.push_back(loss_ / static_cast<float>(taken_ + 1));
    }
    now_ += timings.seconds[0];
    timings.ended = std::ssize(timings.losses) < order.burst;
    return timings;
  }

  Trace trace(const TraceOrder& order, Control& /*control*/) override {
    Trace trace;
    for (const std::string& move : order.moves) {
      if (script_.moves.contains(move)) trace.offers.push_back({move});
      if (script_.unplaced.contains(move))
        trace.offers.push_back({move, foreign("uncertain"), foreign("train.py, line 9")});
    }
    if (!order.moves.empty())
      return {.survey = "facts", .offers = trace.offers, .free_step_seconds = 0.14 * step()};

    if (order.ends_epoch && script_.can_cut) trace.opening_seconds = step() + script_.epoch_end;
    if (!order.samples) return trace;
    trace.activities = {{Activity::loader, 0.86}, {Activity::backward, 0.1}, {Activity::optimizer, 0.04}};
    trace.lines = {
        {"train.py", 24, {}, "__getitem__", 0.86, Activity::loader, "row = read('/data/private/rows.csv')"},
        {"train.py", 40, {}, "main", 0.13, Activity::backward, "loss.backward()"},
        {"train.py", 41, {}, "main", 0.01, Activity::backward, "key = 'secret'"}};
    return trace;
  }

  [[nodiscard]] Greeting greeting() const override { return {}; }
  void rewind(std::int64_t /*step*/, Control& /*control*/) override { cannot(); }
  void threads(std::int64_t /*count*/, Control& /*control*/) override { cannot(); }
  std::vector<double> matmul(std::int64_t /*size*/, std::int64_t /*count*/, Control& /*control*/) override {
    cannot();
  }
  std::vector<double> tensor_cost(bool /*copied*/, std::int64_t /*count*/, Control& /*control*/) override {
    cannot();
  }
  Startup status(Control& /*control*/) override { cannot(); }
  Evaluation evaluate(const EvaluationOrder& /*order*/, Control& /*control*/) override { cannot(); }
  std::unique_ptr<Engine> beside() override { cannot(); }
  void release() override {}

 private:
  [[noreturn]] static void cannot() { throw std::logic_error("a script cannot do that"); }
  [[nodiscard]] std::int64_t epoch_steps() const { return script_.steps_per_epoch / batch_; }
  [[nodiscard]] std::int64_t total() const { return script_.epochs * epoch_steps(); }
  [[nodiscard]] double step() const {
    return factor_ * (plan_.type() == DeviceType::cpu ? script_.step : script_.gpu_step);
  }

  PretendScript& script_;
  double& now_;
  Plan plan_;
  std::int64_t taken_ = 0;
  float loss_ = 0;
  double factor_ = 1;
  std::int64_t batch_ = 1;  // against the script's own
};

}  // namespace breakeven::testing
