#include "core/lessons/lesson_run.h"

#include <iterator>

#include "core/basics/format.h"
#include "core/basics/statistics.h"
#include "core/experiment/subject.h"
#include "core/lab/consent.h"
#include "core/lab/lab.h"
#include "core/measure/judge/agreement.h"
#include "core/measure/judge/verdict.h"
#include "core/measure/race/round_plan.h"
#include "core/platform/files.h"

#include "core/lessons/kept_runs.h"

namespace breakeven {
namespace {

// A sampled race may run over its share of the lesson by this much before it is left out.
constexpr double patience = 3;

double step_flops(const Experiment& experiment, const DataShape& data) {
  return model_size(experiment, data).flops * static_cast<double>(batch_of(experiment, data));
}

// The fewest seconds that a verdict could take, at the matrix rates that the last race measured. Scaling
// that race's own times would overstate, since a small step is mostly overhead.
double shortest_race(const LessonRun& run, const Experiment& experiment) {
  double seconds = 0;
  for (const LessonRow& row : run.rows) {
    if (row.runs.empty() || row.runs[0].experiment.workload != experiment.workload) continue;
    // A mistimed contender has no profile, so the others stand for it.
    std::vector<double> steps;
    for (const ContenderResult& contender : row.runs[0].contenders) {
      if (contender.profile && contender.profile->matrix_gflops > 0)
        steps.push_back(step_flops(experiment, row.runs[0].data.shape) / contender.profile->matrix_gflops /
                        1e9);
    }
    if (!steps.empty())
      seconds = fewest_rounds * mean(steps) * static_cast<double>(row.runs[0].contenders.size());
  }
  return seconds;
}

// The warm-up and the steps' overhead come on top of the bare arithmetic.
constexpr double overhead = 2;

// It is Breakeven's own, and so needs no consent.
Experiment with_own_script(const Experiment& asked, const Lesson& lesson) {
  const std::filesystem::path file = cache_folder() / "lessons" / path_from(lesson.script);
  make_folder(file.parent_path());
  write_file(file, script_of(lesson));
  Experiment experiment = default_experiment(Workload::script);
  experiment.script.file = utf8(file);
  experiment.trials = asked.trials;
  trust_code_of(experiment);
  return experiment;
}

Experiment experiment_of(const LessonRun& run, std::size_t race, bool full) {
  Experiment experiment = run.lesson.races[race].experiment;
  if (!run.lesson.script.empty()) experiment = with_own_script(experiment, run.lesson);
  experiment.contenders = run.staging.contenders;
  experiment.label = run.lesson.title;
  if (full) experiment.sample_seconds.reset();
  return experiment;
}

// What is planned for the runs from the `first` on, but for races that are known by now to be too slow.
double planned_from(const LessonRun& run, std::int64_t first) {
  double seconds = 0;
  for (std::int64_t i = first; i < std::ssize(run.lesson.races) * run.lesson.repeats; ++i) {
    const LessonRace& race = run.lesson.races[i / run.lesson.repeats];
    if (i == first ||
        shortest_race(run, race.experiment) <= race.experiment.sample_seconds.value_or(HUGE_VAL) * patience)
      seconds += run_seconds(run.lesson, run.staging, i);
  }
  return seconds;
}

// Of the time that is left. A run may take twice its share, as long as that leaves the later ones two thirds
// of theirs.
double fraction_for(const LessonRun& run, std::int64_t index) {
  const double share = run_seconds(run.lesson, run.staging, index) / planned_from(run, index);
  return std::min(2 * share, 1 - ((1 - share) * 2 / 3));
}

// The question is about the first two contenders, so a lesson can do without a later one that needs PyTorch.
Staging staged(Lab& lab, const Lesson& lesson, Control& control) {
  DeviceList devices = lab.backend().devices(true, control);
  Staging staging = stage_lesson(lesson, devices);
  const Contender& last = staging.contenders.back();
  if (staging.contenders.size() <= 2 || last.parallel != Parallel::ddp) return staging;
  try {
    lab.backend().admit(last, devices, control);
    return staging;
  } catch (const InputError&) {
    staging.contenders.pop_back();
    staging.names.pop_back();
    return stage_lesson(lesson, staging.substitute, staging.contenders, staging.names);
  }
}

// Starting DDP and its rivals in Python takes longer than a short race, so the races share their processes,
// as a map's cells do. Repeats and timing mistakes need new ones, and a user's code starts in its own way.
bool shares_processes(const LessonRun& run) {
  const auto is_mistimed = [](const Contender& contender) { return contender.mistake != Mistake::none; };
  const auto is_users = [](const LessonRace& race) { return subject_of(race.experiment).is_users_code; };
  return run.staging.has_ddp() && run.lesson.repeats == 1 &&
         std::ranges::none_of(run.staging.contenders, is_mistimed) &&
         std::ranges::none_of(run.lesson.races, is_users);
}

// Its one race is tuned, and the run shows each stage's findings.
LessonRun run_tuning(Lab& lab, LessonRun run, Control& control,
                     const std::function<void(const LessonRun&, double)>& changed) {
  const double budget = lesson_seconds(run.lesson, run.staging);
  const double end = lab.backend().now() + budget;
  const auto report = [&] {
    run.seconds_left = std::max(end - lab.backend().now(), 0.0);
    changed(run, 1 - (*run.seconds_left / budget));
  };
  const auto take = [&](const Result& result) {
    run.rows = {{.runs = {result}}};
    report();
  };
  report();
  try {
    take(lab.tune(experiment_of(run, 0, false), {budget}, control, take));
  } catch (const Cancelled&) {
    control.request_stop();
  }
  run.complete = !control.stopping();
  keep_as_last(run);
  return run;
}

}  // namespace

std::optional<double> LessonRow::epoch_seconds(std::size_t contender) const {
  std::vector<double> times;
  for (const Result& result : runs) {
    const ContenderResult& measured = result.contenders.at(contender);
    if (measured.status == Status::failed || disagreement(result, measured)) return std::nullopt;
    if (const auto seconds = breakeven::epoch_seconds(result, measured)) times.push_back(*seconds);
  }
  return times.empty() ? std::nullopt : std::optional(mean(times));
}

Verdict LessonRow::verdict(std::size_t contender, std::size_t against) const {
  std::vector<Trial> trials;
  for (const Result& result : runs) std::ranges::copy(trials_of(result), std::back_inserter(trials));
  return judge(trials, against, contender, Aim::next_run);
}

Times LessonRow::typical_epochs() const {
  if (runs.empty()) return {};
  Times measured;
  std::vector<Verdict> verdicts;
  for (std::size_t i = 0; i < runs.front().contenders.size(); ++i) {
    measured.push_back(epoch_seconds(i));
    if (i > 0) verdicts.push_back(verdict(i));
  }
  return fitted_to(measured, verdicts);
}

bool LessonRow::estimated() const {
  return std::ranges::any_of(runs, [](const Result& result) {
    return std::ranges::any_of(result.contenders, [&](const ContenderResult& contender) {
      return contender.status != Status::failed && std::ssize(contender.epochs) < result.experiment.epochs;
    });
  });
}

const Result* LessonRun::first_race() const {
  const auto row = std::ranges::find_if(rows, [](const LessonRow& each) { return !each.runs.empty(); });
  return row == rows.end() ? nullptr : &row->runs.front();
}

LessonRun run_lesson(Lab& lab, const Lesson& lesson, bool full, Control& control,
                     const std::function<void(const LessonRun&, double)>& changed,
                     const RaceListener& racing) {
  LessonRun run{lesson, staged(lab, lesson, control)};
  if (lesson.ask == Ask::best_move) return run_tuning(lab, run, control, changed);
  const auto now = [&] { return lab.backend().now() - control.seconds_paused(); };
  const double end = lesson.seconds && !full ? now() + *lesson.seconds : HUGE_VAL;
  const std::int64_t runs = std::ssize(lesson.races) * lesson.repeats;
  const auto fraction = [&](double done) { return done / static_cast<double>(runs); };
  const auto report = [&](std::int64_t done) {
    if (!full) run.seconds_left = std::max(std::min(planned_from(run, done), end - now()), 0.0);
    changed(run, fraction(static_cast<double>(done)));
  };
  TrainerPool shared([&](const Plan& plan) { return lab.backend().make_trainer(plan); });
  report(0);
  for (std::int64_t i = 0; i < runs && !control.stopping(); report(++i)) {
    const std::size_t race = i / lesson.repeats;
    run.rows.resize(race + 1);
    LessonRow& row = run.rows.back();
    const Experiment experiment = experiment_of(run, race, full);
    const double race_end = now() + ((end - now()) * fraction_for(run, i));
    // A question on the loss needs no split of a step.
    RaceOptions options{.profile = lesson.ask != Ask::soonest,
                        .budget = {.time_left = [&] { return race_end - now(); }}};
    if (shares_processes(run)) options.pool = &shared;
    if (experiment.sample_seconds) options.budget.longest_verdict = *experiment.sample_seconds * patience;
    const RaceListener listener{racing.changed, [&](const RoundDone& round, const RaceProgress& progress) {
                                  racing.round(round, progress);
                                  control.report({Note("{term:term}", lesson.races[race].title),
                                                  fraction(static_cast<double>(i) + progress.fraction)});
                                }};
    try {
      const double shortest = shortest_race(run, experiment);
      if (options.budget.time_left() <= 0) refuse("The lesson's time was used up.");
      if (shortest > options.budget.longest_verdict.value_or(HUGE_VAL) ||
          overhead * shortest > options.budget.time_left())
        throw TooSlow(overhead * shortest);
      if (row.left_out.empty()) row.runs.push_back(lab.race(experiment, control, listener, options));
    } catch (const TooSlow& slow) {
      if (row.runs.empty())
        row.left_out =
            Note("A verdict would take about {time:seconds} on this computer, too long for a lesson.",
                 slow.seconds);
    } catch (const InputError& error) {
      if (row.runs.empty()) row.left_out = error.note();
    } catch (const Cancelled&) {
      control.request_stop();
    }
  }
  run.complete = !control.stopping();
  keep_as_last(run);
  return run;
}

}  // namespace breakeven
