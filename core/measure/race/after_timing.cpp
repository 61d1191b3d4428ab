#include "core/measure/race/after_timing.h"

#include "core/basics/stored.h"
#include "core/measure/judge/agreement.h"
#include "core/measure/judge/verdict.h"
#include "core/measure/race/failure.h"
#include "core/measure/race/race.h"
#include "core/measure/script/script_checks.h"

namespace breakeven {

void AfterTiming::pass(std::size_t index, CheckedCode<Note> failure_code,
                       const std::function<void(ContenderResult&, Trainer&)>& call) {
  ContenderResult& contender = result_.contenders[index];
  control_.throw_if_stopping();
  result_.verdicts = judge(result_);
  changed_(result_);
  try {
    call(contender, pool_.trainer(index, contender.plan));
  } catch (const Cancelled&) {
    throw;
  } catch (const std::exception& error) {
    contender.warnings.push_back(coded(failure_code, failure_note(error)));
    pool_.discard(index);
  }
}

void AfterTiming::measure_energy(std::size_t index) {
  if (!result_.experiment.energy) return;
  EnergyPasses& energy = energy_ ? *energy_ : energy_.emplace(host_, control_);
  if (result_.contenders[index].mistimed()) return;
  if (result_.contenders[index].plan.is_far()) {
    result_.contenders[index].warnings.push_back(coded("host:no-energy"));
    return;
  }
  pass(index, "race:no-energy", [&](const ContenderResult&, Trainer& trainer) {
    if (trainer.abilities().rewinds) energy.measure(result_, index, trainer);
  });
}

void AfterTiming::write_energy() {
  if (energy_) energy_->write_into(result_);
}

void AfterTiming::explain(std::size_t index) {
  pass(index, "race:no-explanation", [&](ContenderResult& contender, Trainer& trainer) {
    control_.report({Note("Measuring where the time goes on {contender}", contender.name)});
    if (!contender.mistimed() && trainer.abilities().rewinds) contender.profile = trainer.profile(control_);
    if (contender.profile) contender.ranks = std::exchange(contender.profile->ranks, {});
    control_.report({Note("Testing the model of {contender}", contender.name)});
    if (trainer.abilities().evaluates) contender.evaluation = trainer.evaluate(control_);
  });
}

void AfterTiming::trace(std::size_t index, bool profiles) {
  pass(index, "race:no-explanation", [&](ContenderResult& contender, Trainer& trainer) {
    trace_script(result_, contender, trainer, profiles, control_);
  });
}

void AfterTiming::add(std::size_t index,
                      const std::function<void(const Result&, std::size_t, Trainer&)>& more) {
  pass(index, "race:no-explanation",
       [&](const ContenderResult&, Trainer& trainer) { more(result_, index, trainer); });
}

void AfterTiming::check_without_dropout(std::size_t index, Job job) {
  job.pass = OwnPass::steady;
  pass(index, "race:no-reference", [&](ContenderResult& contender, Trainer& trainer) {
    control_.report({Note("Checking {contender} without dropout", contender.name)});
    trainer.prepare(job, control_);
    contender.steady_losses = trainer.run(compared_steps(result_), control_).losses;
  });
}

// The profile takes its pairs of steps for half a second or more, and then times a few other things. A
// classifier is also tested, at about half a step for each batch.
double explaining_seconds(const Result& result, const Dataset& data, double step_seconds) {
  const double tested =
      info_of(result.experiment.workload).needs_labels ? static_cast<double>(data.held_out.count) : 0;
  const double inference =
      tested / static_cast<double>(batch_of(result.experiment, result.data.shape)) * step_seconds / 2;
  return 1.2 + std::min(8 * step_seconds, 2 + (3 * step_seconds)) + inference;
}

}  // namespace breakeven
