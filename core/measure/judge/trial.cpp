#include "core/measure/judge/trial.h"
#include "core/basics/stored.h"
#include "core/measure/judge/agreement.h"
#include "core/measure/judge/hardware_doubts.h"

namespace breakeven {

std::optional<Note> objection(const Result& result, const ContenderResult& contender) {
  if (contender.status == Status::failed) return coded("verdict:failed", contender.title(), contender.error);
  if (contender.mistimed()) return coded("verdict:mistimed", contender.title());
  if (const auto fault = known_fault(contender)) return about(contender.title(), *fault);
  return disagreement(result, contender);
}

Trial trial_of(const Result& result) {
  Trial trial{.epoch_steps = result.epoch_steps(), .of_script = is_script(result.experiment)};
  for (const ContenderResult& contender : result.contenders) {
    if (contender.length) trial.own_epoch_steps[trial.runs.size()] = result.epoch_steps(contender);
    trial.runs.push_back({.rounds = contender.rounds,
                          .step = contender.plan.step,
                          .workers = contender.plan.workers,
                          .threads = contender.threads,
                          .alone = result.sequential,
                          .warnings = contender.warnings,
                          .objection = objection(result, contender).value_or(Note()),
                          .opening_seconds = contender.opening_seconds});
  }
  return trial;
}

std::vector<Trial> trials_of(const Result& result) {
  std::vector<Trial> trials{trial_of(result)};
  const auto repeats_of = [](const ContenderResult& contender) { return contender.repeats.size(); };
  const std::size_t repeats = repeats_of(*std::ranges::min_element(result.contenders, {}, repeats_of));
  for (std::size_t i = 0; i < repeats; ++i) {
    Trial repeat = trials.front();
    for (std::size_t place = 0; place < repeat.runs.size(); ++place)
      repeat.runs[place] = result.contenders[place].repeats[i];
    trials.push_back(repeat);
  }
  return trials;
}

}  // namespace breakeven
