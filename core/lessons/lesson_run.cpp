#include "core/lessons/lesson_run.h"

#include <iterator>

#include "core/basics/statistics.h"
#include "core/measure/agreement.h"
#include "core/measure/round_plan.h"
#include "core/measure/verdict.h"
#include "core/wording/format.h"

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

// Shares a lesson's time among its races. What an early one leaves goes to the later ones.
class Timetable {
 public:
  Timetable(const Lesson& lesson, const Staging& staging, bool full, std::function<double()> clock)
      : clock_(std::move(clock)), full_(full), contenders_(static_cast<double>(staging.contenders.size())) {
    if (lesson.seconds && !full) end_ = clock_() + *lesson.seconds;
    for (const LessonRace& race : lesson.races) later_ += planned(race) * static_cast<double>(lesson.repeats);
  }

  // The race may take twice its share, as long as that leaves the later ones two thirds of theirs.
  void begin(const LessonRace& race) {
    const double own = planned(race);
    later_ = std::max(later_ - own, 0.0);
    const double share = own / (own + later_);
    race_end_ = clock_() + ((end_ - clock_()) * std::min(2 * share, 1 - ((1 - share) * 2 / 3)));
  }
  [[nodiscard]] double left_for_race() const { return race_end_ - clock_(); }
  // Between two races.
  [[nodiscard]] std::optional<double> expected_left() const {
    return full_ ? std::nullopt : std::optional(std::max(std::min(later_, end_ - clock_()), 0.0));
  }

 private:
  [[nodiscard]] double planned(const LessonRace& race) const { return race_seconds(race, contenders_); }

  std::function<double()> clock_;
  bool full_;
  double contenders_;
  double end_ = HUGE_VAL;
  double race_end_ = HUGE_VAL;
  double later_ = 0;  // planned for the races not yet begun
};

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
  std::vector<std::vector<double>> trials;
  for (const Result& result : runs) {
    for (const std::size_t side : {against, contender}) {
      if (const auto problem = objection(result, result.contenders.at(side)))
        return {.contender = static_cast<std::int64_t>(contender), .reason = *problem};
    }
    trials.push_back(paired_ratios(result.contenders[against].rounds, result.contenders[contender].rounds));
  }
  return judge_trials(static_cast<std::int64_t>(contender), trials);
}

bool LessonRow::estimated() const {
  return std::ranges::any_of(runs, [](const Result& result) {
    return std::ranges::any_of(result.contenders, [&](const ContenderResult& contender) {
      return contender.status != Status::failed && std::ssize(contender.epochs) < result.experiment.epochs;
    });
  });
}

LessonRun run_lesson(Lab& lab, const Lesson& lesson, bool full, Control& control,
                     const std::function<void(const LessonRun&, double)>& changed) {
  LessonRun run{lesson, stage_lesson(lesson, lab.backend().devices(true, control))};
  const auto total = static_cast<double>(std::ssize(lesson.races) * lesson.repeats);
  double done = 0;
  Timetable timetable(lesson, run.staging, full,
                      [&] { return lab.backend().now() - control.seconds_paused(); });
  run.seconds_left = timetable.expected_left();
  changed(run, 0);
  const RaceListener listener{.round = [&](const RoundDone&, const RaceProgress& progress) {
    control.report(
        {Note("text:term", lesson.races[run.rows.size() - 1].title), (done + progress.fraction) / total});
  }};
  for (const LessonRace& race : lesson.races) {
    Experiment experiment = race.experiment;
    experiment.contenders = run.staging.contenders;
    experiment.label = lesson.title;
    if (full) experiment.sample_seconds.reset();
    RaceOptions options{.time_left = [&] { return timetable.left_for_race(); }};
    if (experiment.sample_seconds) options.time_limit = *experiment.sample_seconds * patience;
    // A question on the loss needs no split of a step.
    options.explain = lesson.ask != Ask::soonest;
    const double shortest = shortest_race(run, experiment);
    LessonRow& row = run.rows.emplace_back();
    for (std::int64_t repeat = 0; repeat < lesson.repeats; ++repeat) {
      try {
        timetable.begin(race);
        if (timetable.left_for_race() <= 0) refuse("lesson:out-of-time");
        // The warm-up and the steps' overhead come on top of the bare arithmetic.
        if (shortest > options.time_limit.value_or(HUGE_VAL) || 2 * shortest > timetable.left_for_race())
          throw TooSlow(2 * shortest);
        if (row.left_out.empty()) row.runs.push_back(lab.race(experiment, control, listener, options));
      } catch (const TooSlow& slow) {
        if (row.runs.empty()) row.left_out = Note("lesson:verdict-would-take", slow.seconds);
      } catch (const InputError& error) {
        if (row.runs.empty()) row.left_out = error.note();
      } catch (const Cancelled&) {
        control.request_stop();
      }
      run.seconds_left = timetable.expected_left();
      changed(run, ++done / total);
      if (control.stopping()) return run;
    }
  }
  run.complete = true;
  return run;
}

}  // namespace breakeven
