#include "core/measure/script/script_trainer.h"
#include "core/basics/errors.h"
#include "core/basics/stored.h"

namespace breakeven {

namespace {

class ScriptTrainer final : public Trainer {
 public:
  explicit ScriptTrainer(std::unique_ptr<Engine> engine) : engine_(std::move(engine)) {}

  Startup prepare(const Job& job, Control& control) override {
    work_ = work_for(job);
    has_ended_ = false;
    is_fresh_ = true;
    Startup startup = engine_->prepare(work_, control);
    if (startup.script) startup.seconds = startup.script->seconds;
    return startup;
  }

  [[nodiscard]] Abilities abilities() const override { return engine_->greeting().abilities; }

  Steps run(std::int64_t steps, Control& control) override {
    const bool restarts = has_ended_;
    if (restarts) start_again(control);
    is_fresh_ = false;
    Timings timings = engine_->steps({.burst = steps, .learn = true}, control);
    has_ended_ = timings.ended;
    if (restarts && timings.losses.empty())
      fail(coded("script:few-steps", work_.script.value_or(ScriptWork{}).name));
    return {.seconds = timings.seconds.at(0),
            .losses = std::move(timings.losses),
            .helper_seconds = timings.helper_seconds,
            .openings = std::move(timings.openings),
            .restarted = restarts,
            .ended = timings.ended,
            .other_load = std::move(timings.other_load)};
  }

  // What the rounds have left of a script may be too little to sample.
  Trace trace(const TraceOrder& order, Control& control) override {
    Trace found{.ended = true};
    if (order.from_start) is_fresh_ = false;
    if (!has_ended_ && !order.from_start) found = engine_->trace(order, control);
    const bool lacks_survey = !order.moves.empty() && found.survey.empty();
    if (lacks_survey || (found.ended && !is_fresh_ && (order.seconds > 0 || !found.opening_seconds))) {
      start_again(control);
      found = engine_->trace(order, control);
    }
    is_fresh_ = true;
    has_ended_ = found.ended;
    return found;
  }

  void release() override { engine_->release(); }

  // Its abilities rule these out.
  Startup warm_up(Control& /*control*/) override { return {}; }
  void lead_in(std::int64_t /*steps*/, Control& /*control*/) override {}
  double rehearse(std::int64_t /*steps*/, Control& /*control*/) override { return 0; }
  Evaluation glimpse(Control& /*control*/) override { return {}; }
  Profile profile(Control& /*control*/) override { return {}; }
  Evaluation evaluate(Control& /*control*/) override { return {}; }

 private:
  void start_again(Control& control) {
    control.report({Note("The script has ended, so it is started again")});
    engine_->prepare(work_, control);
    engine_->steps({.burst = script_first_steps, .learn = true}, control);
  }

  std::unique_ptr<Engine> engine_;
  Work work_;
  bool has_ended_ = false;
  bool is_fresh_ = true;  // no round has used up any of it
};

}  // namespace

std::unique_ptr<Trainer> make_script_trainer(std::unique_ptr<Engine> engine) {
  return std::make_unique<ScriptTrainer>(std::move(engine));
}

}  // namespace breakeven
