#include "core/measure/trials.h"

#include "core/measure/verdict.h"

namespace breakeven {
namespace {

constexpr double seconds_for_each = 1.5;

Result short_repeat(const Result& race, const Host& world) {
  Experiment experiment = race.experiment;
  experiment.energy = false;
  experiment.sample_seconds = std::min(experiment.sample_seconds.value_or(HUGE_VAL),
                                       seconds_for_each * static_cast<double>(race.contenders.size()));
  if (race.sequential) experiment.schedule = Schedule::sequential;
  Result repeat = set_up_race(experiment, race.data, world);
  repeat.reference_losses = race.reference_losses;
  return repeat;
}

void add_trial(Result& result, const Result& trial) {
  for (std::size_t i = 0; i < result.contenders.size(); ++i)
    result.contenders[i].trials.push_back(trial.contenders[i].rounds);
  for (const Note& warning : trial.warnings) {
    if (std::ranges::count(result.warnings, warning.code, &Note::code) == 0)
      result.warnings.push_back(warning);
  }
  result.verdicts = judge(result);
}

}  // namespace

Result run_trials(Result result, std::int64_t trials, const std::shared_ptr<const Dataset>& data,
                  const Host& world, Control& control, const std::function<void(const Result&)>& changed) {
  const auto has_call = [](const Verdict& verdict) { return verdict.call != Call::none; };
  if (result.status != Status::finished || std::ranges::none_of(result.verdicts, has_call)) return result;
  for (std::int64_t number = 2; number <= trials && !control.stopping(); ++number) {
    const RaceListener listener{.round = [&](const RoundDone&, const RaceProgress& progress) {
      control.report(
          {Note("race:trial", number, trials),
           (static_cast<double>(number - 2) + progress.fraction) / static_cast<double>(trials - 1)});
    }};
    std::optional<Note> failure;
    try {
      TrainerPool pool(world.fresh_trainers());
      const Result trial =
          run_race(short_repeat(result, world), data, world, pool, control, listener, {.explain = false});
      if (trial.status == Status::stopped) break;
      failure = first_failure(trial);
      if (!failure) add_trial(result, trial);
    } catch (const InputError& error) {
      failure = error.note();
    }
    if (failure) result.warnings.emplace_back("race:trial-failed", *failure);
    changed(result);
    if (failure) break;
  }
  return result;
}

}  // namespace breakeven
