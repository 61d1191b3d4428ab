#include "core/lessons/kept_runs.h"

#include <spdlog/spdlog.h>

#include "core/basics/hash.h"
#include "core/basics/limits.h"
#include "core/files/forms.h"
#include "core/platform/files.h"

namespace breakeven {

// NOLINTBEGIN(misc-use-internal-linkage): the JSON templates find these by argument-dependent lookup
struct KeptRow {
  std::vector<Json> runs;
  Note left_out;
};

struct KeptRun {
  Json lesson;
  bool substitute = false;
  bool complete = false;
  std::vector<KeptRow> rows;
};

void describe(Fields& fields, KeptRow& row) {
  fields("runs", row.runs);
  fields.note("left_out", row.left_out);
}

void describe(Fields& fields, KeptRun& run) {
  fields.derived("format", std::string("breakeven-lesson-run"));
  fields.derived("version", format_version);
  fields.derived("status", name_of(run.complete ? Status::finished : Status::stopped));
  fields.required("lesson", run.lesson);
  fields("substitute", run.substitute);
  fields("complete", run.complete);
  fields.required("rows", run.rows);
}
// NOLINTEND(misc-use-internal-linkage)

namespace {

// Runs of one question share it, however long they measured.
std::string question_of(const Lesson& lesson) {
  std::string text = lesson.title + "\n" + lesson.cast.question;
  for (const LessonRace& race : lesson.races) text += "\n" + race.title;
  return text;
}

std::filesystem::path last_file(const Lesson& lesson) {
  return home_folder() / "lessons" / (fingerprint(question_of(lesson)) + ".json");
}

// As its races were cast.
void restage(LessonRun& run, bool substitute) {
  const Result* first = run.first_race();
  if (first == nullptr || run.rows.size() > run.lesson.races.size()) refuse("{path} is impossible.", "rows");
  const std::size_t count = first->contenders.size();
  const bool is_tuned = run.lesson.ask == Ask::best_move;
  const bool needs_two = !is_tuned && run.lesson.ask != Ask::fastest && run.lesson.ask != Ask::soonest;
  for (const LessonRow& row : run.rows) {
    const auto fits = [&](const Result& race) {
      return race.contenders.size() == count && race.tuning.has_value() == is_tuned;
    };
    if (!std::ranges::all_of(row.runs, fits) || (needs_two && count < 2))
      refuse("{path} is impossible.", "rows");
  }
  run.staging = stage_lesson(run.lesson, substitute, first->experiment.contenders, titles_of(*first));
}

bool is_same_job(const Experiment& asked, const Experiment& recorded) {
  Experiment job = recorded;
  job.epochs = asked.epochs;
  job.sample_seconds = asked.sample_seconds;
  job.learning_rate = asked.learning_rate;  // which changes no time
  job.trials = asked.trials;
  job.label = asked.label;
  job.contenders = asked.contenders;
  return job == asked;
}

std::optional<LessonRun> run_of_recorded_races(const Lesson& lesson, const Recordings& recordings) {
  if (lesson.ask != Ask::first_win || lesson.cast.contenders != Names{"cpu", "gpu"}) return std::nullopt;
  LessonRun run{.lesson = lesson, .complete = true};
  for (const LessonRace& race : lesson.races) {
    const std::optional<RecordedRace> nearest = nearest_recorded_race(race.experiment, recordings);
    if (nearest && is_same_job(race.experiment, nearest->race.experiment)) {
      run.rows.push_back({.runs = {nearest->race}});
    } else {
      run.rows.push_back({.left_out = Note("It was not recorded.")});
    }
  }
  if (run.first_race() == nullptr) return std::nullopt;
  restage(run, false);
  const std::optional<std::size_t> answer = findings_of(run).answer;
  if (!answer) return std::nullopt;
  const auto up_to_answer = std::span(run.rows).first(std::min(*answer + 1, run.rows.size()));
  const bool is_settled =
      std::ranges::none_of(up_to_answer, [](const LessonRow& row) { return row.runs.empty(); });
  return is_settled ? std::optional(run) : std::nullopt;
}

}  // namespace

std::string print_lesson_run(const LessonRun& run) {
  Lesson lesson = run.lesson;
  // Each run has its whole experiment, without the paths that these may hold.
  for (LessonRace& race : lesson.races) race.experiment = default_experiment();
  KeptRun kept{parse_json(print_lesson(lesson)), run.staging.substitute, run.complete};
  for (const LessonRow& row : run.rows) {
    kept.rows.push_back({.left_out = row.left_out});
    for (const Result& race : row.runs)
      kept.rows.back().runs.push_back(parse_json(print_for_sharing(race, home_folder())));
  }
  return print_json(to_value(kept));
}

LessonRun parse_lesson_run(std::string_view bytes) {
  const Json json = parse_json(bytes);
  check_format(json, "breakeven-lesson-run", format_version);
  const auto kept = from_value<KeptRun>(json);
  LessonRun run{.lesson = parse_lesson(kept.lesson.dump()), .complete = kept.complete};
  for (const KeptRow& row : kept.rows) {
    run.rows.push_back({.left_out = row.left_out});
    for (const Json& race : row.runs) {
      const Document document = parse_document(race.dump());
      if (!std::holds_alternative<Result>(document)) refuse("{path} is impossible.", "rows");
      run.rows.back().runs.push_back(std::get<Result>(document));
    }
  }
  restage(run, kept.substitute);
  return run;
}

void keep_as_last(const LessonRun& run) {
  if (!run.complete || run.first_race() == nullptr) return;
  if (has_last_run(run.lesson) && !findings_of(run).answer) return;
  try {
    make_folder(last_file(run.lesson).parent_path());
    write_file(last_file(run.lesson), print_lesson_run(run));
  } catch (const InputError& error) {
    spdlog::warn("{}", in_english(error.note()));
  }
}

bool has_last_run(const Lesson& lesson) {
  std::error_code error;
  return std::filesystem::exists(last_file(lesson), error);
}

LessonRun last_run(const Lesson& lesson) {
  LessonRun run;
  read_document_file(last_file(lesson), {}, [&](std::string_view bytes) { run = parse_lesson_run(bytes); });
  return run;
}

std::optional<LessonRun> recorded_run(const Lesson& lesson, const Recordings& recordings) {
  const std::vector<Lesson>& builtin = builtin_lessons();
  const auto same = std::ranges::find(builtin, question_of(lesson), question_of);
  const auto file = recordings.find(fmt::format("lesson-{}", same - builtin.begin() + 1));
  if (same != builtin.end() && file != recordings.end()) {
    const LessonRun run = parse_lesson_run(file->second);
    if (!run.staging.substitute && question_of(run.lesson) == question_of(lesson)) return run;
  }
  return run_of_recorded_races(lesson, recordings);
}

}  // namespace breakeven
