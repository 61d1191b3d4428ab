#pragma once

#include "core/explain/typical_times.h"
#include "core/lessons/lesson.h"
#include "core/measure/judge/verdict.h"
#include "core/measure/race/race.h"
#include "core/reports/table.h"

namespace breakeven {

class Lab;

struct LessonRow {
  std::vector<Result> runs;
  Note left_out;  // why this race was not run

  // The mean over the runs. Nothing if the contender failed or computed wrongly in any.
  [[nodiscard]] std::optional<double> epoch_seconds(std::size_t contender) const;
  // Those of all contenders, fitted to the verdicts.
  [[nodiscard]] Times typical_epochs() const;
  // Each run is a trial.
  [[nodiscard]] Verdict verdict(std::size_t contender, std::size_t against = 0) const;
  [[nodiscard]] bool estimated() const;
};

struct LessonRun {
  Lesson lesson;
  Staging staging;
  std::vector<LessonRow> rows;  // one for each race begun
  bool complete = false;
  std::optional<double> seconds_left;  // unknown when every epoch is trained

  // Null until anything is measured.
  [[nodiscard]] const Result* first_race() const;
};

// Runs the lesson's races in turn: sampled, or with `full` for all their epochs. A race that would not fit
// in memory, or in the lesson's time, is left out with the reason. A stop keeps what was measured. A run that
// is complete becomes the lesson's last one.
LessonRun run_lesson(Lab& lab, const Lesson& lesson, bool full, Control& control,
                     const std::function<void(const LessonRun&, double fraction)>& changed,
                     const RaceListener& racing = {});

// What was measured, in words.
struct Findings {
  std::string headline;               // the outcome, once the lesson is complete
  bool unclear = false;               // a race was too close to call, which a longer one may settle
  std::optional<std::size_t> answer;  // among the staging's choices
  std::string takeaway;               // with an answer that is no surprise
  std::string surprise;               // if that is not what the lesson expects
  std::vector<std::string> sentences;
  std::vector<std::string> warnings;
  std::string patch;  // of a tuning
};

// For a question of the kind `soonest`: each race's smoothed loss against its own seconds of training.
struct Descent {
  std::vector<double> seconds, losses;
  std::optional<double> arrival;  // when it first reached the target
};
struct Descents {
  std::vector<Descent> races;
  std::optional<double> target;  // the lowest loss that all of them reached
};
Descents descents_of(const LessonRun& run);

// "2.5× too little"
Note misjudgement(double honest_seconds, double seconds);

Findings findings_of(const LessonRun& run);
// The warnings that may change the answer of a run that is complete.
Notes cautions_of(const LessonRun& run);
// One row for each race. With published figures, the times are for the whole race and include start-up.
Table lesson_table(const LessonRun& run);
// The figure that the table and the chart show.
std::optional<double> lesson_figure(const LessonRun& run, std::size_t race, std::size_t contender);

}  // namespace breakeven
