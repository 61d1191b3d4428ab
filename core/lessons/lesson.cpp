#include "core/lessons/lesson.h"

#include <cmath>

#include "core/basics/limits.h"
#include "core/files/documents.h"
#include "core/files/forms.h"
#include "core/lab/tuner.h"
#include "resources/resources.h"

namespace breakeven {

constexpr const char* lesson_format = "breakeven-lesson";

// NOLINTBEGIN(misc-use-internal-linkage): the JSON templates find these by argument-dependent lookup
void describe(Fields& fields, Cast& cast) {
  fields.required("question", cast.question);
  fields.required("contenders", cast.contenders);
  fields("explanation", cast.explanation);
  fields("expect", cast.expect);
  fields("note", cast.note);
}

void describe(Fields& fields, LessonRace& race) {
  fields.required("title", race.title);
  fields.required("experiment", race.experiment);
  fields("published", race.published);
}

void describe(Fields& fields, Lesson& lesson) {
  fields.derived("format", std::string(lesson_format));
  fields.derived("version", format_version);
  fields.required("title", lesson.title);
  fields("takeaway", lesson.takeaway);
  fields("ask", lesson.ask);
  fields("needs", lesson.needs);
  describe(fields, lesson.cast);
  fields("instead", lesson.instead);
  fields.required("races", lesson.races);
  fields("repeats", lesson.repeats);
  fields("tensor_cost", lesson.tensor_cost);
  fields("source", lesson.source);
  fields("seconds", lesson.seconds);
  fields("recording", lesson.recording);
  fields("script", lesson.script);
}
// NOLINTEND(misc-use-internal-linkage)

namespace {

std::vector<Contender> expand(const Names& specs, const DeviceList& devices) {
  std::vector<Contender> contenders;
  for (const std::string& spec : specs) {
    const std::string device = spec.substr(0, spec.find(','));
    const bool placeholder = device == "gpus" || device == "every";
    Contender contender = parse_spec(placeholder ? "gpu" + spec.substr(device.size()) : spec);
    if (contender.is_far()) refuse("A lesson runs on this computer, and so cannot name {device}.", device);
    if (device == "gpus" && !devices.all_gpus().empty()) contender.devices = devices.all_gpus();
    if (device != "every") contenders.push_back(contender);
    for (const DeviceInfo& each : devices.devices) {
      contender.devices = {each.id};
      if (device == "every" && !each.same_as && std::ssize(contenders) < limits::contenders)
        contenders.push_back(contender);
    }
  }
  return contenders;
}

bool is_met(Need need, const DeviceList& devices) {
  const DeviceInfo* gpu = devices.best_gpu();
  if (need == Need::two_gpus) return devices.all_gpus().size() >= 2;
  return need == Need::nothing || (gpu != nullptr && (need == Need::gpu || gpu->is_nvidia()));
}

void check(const Lesson& lesson, const Cast& cast) {
  expand(cast.contenders, {});
  if (cast.contenders.empty() || std::ssize(cast.contenders) > limits::contenders)
    refuse("A lesson needs 1 to {limit} contenders.", limits::contenders);
  if (lesson.ask == Ask::soonest) {
    const auto alike = [&](const LessonRace& race) {
      return race.experiment.workload == lesson.races[0].experiment.workload;
    };
    if (cast.contenders.size() != 1 || cast.contenders[0].starts_with("every") || lesson.races.size() < 2 ||
        !std::ranges::all_of(lesson.races, alike))
      refuse("A question of the kind soonest needs one contender, and two or more races of one workload.");
  } else if (lesson.ask == Ask::best_move) {
    if (lesson.races.size() != 1 || lesson.repeats != 1)
      refuse("A question of the kind best-move needs one race, without repeats.");
  } else if (lesson.ask != Ask::fastest && cast.contenders.size() < 2)
    refuse("A question of the kind {kind} needs two contenders.", name_of(lesson.ask));
}

}  // namespace

Lesson parse_lesson(std::string_view bytes) {
  const Json json = parse_json(bytes);
  check_format(json, lesson_format, format_version);
  auto lesson = from_value<Lesson>(json);
  if (lesson.races.empty() || lesson.races.size() > 20) refuse("A lesson needs 1 to 20 races.");
  if (lesson.repeats < 1 || lesson.repeats > 10)
    refuse("repeats must be from 1 to 10, not {repeats}.", lesson.repeats);
  if (lesson.seconds && !(*lesson.seconds >= 1 && *lesson.seconds <= limits::budget_seconds))
    refuse("seconds must be from 1 to {limit:count}, not {seconds}.", limits::budget_seconds,
           *lesson.seconds);
  if (!lesson.recording.empty() && !embedded_files().contains("examples/" + lesson.recording + ".json"))
    refuse("There is no recorded example {recording:quoted}.", lesson.recording);
  if (!lesson.script.empty() &&
      !(lesson.script.ends_with(".py") && embedded_files().contains("lessons/" + lesson.script)))
    refuse("Breakeven comes with no script {script:quoted}.", lesson.script);
  check(lesson, lesson.cast);
  if (lesson.instead) check(lesson, *lesson.instead);
  for (const LessonRace& race : lesson.races) {
    if (!race.experiment.contenders.empty())
      refuse("The race {race:quoted} names contenders. Name them once, for the whole lesson.", race.title);
    if (!race.published.empty() && lesson.source.empty()) refuse("Published figures need a 'source'.");
    for (const auto& [name, seconds] : race.published) {
      if (!(seconds > 0 && seconds < 1e9))
        refuse("The published time of {name:quoted} must be a positive number of seconds.", name);
    }
  }
  return lesson;
}

std::string print_lesson(const Lesson& lesson) { return print_json(to_value(lesson)); }

Lesson open_lesson(const std::filesystem::path& path, const Reading& reading) {
  Lesson lesson;
  read_document_file(path, reading, [&](std::string_view bytes) { lesson = parse_lesson(bytes); });
  for (LessonRace& race : lesson.races) anchor_paths(race.experiment, path);
  return lesson;
}

const std::vector<Lesson>& builtin_lessons() {
  static const std::vector<Lesson> lessons = [] {
    std::vector<Lesson> all;
    for (int number = 1; std::ssize(all) + 1 == number; ++number) {
      for (const auto& [name, content] : embedded_files()) {
        if (name.starts_with(fmt::format("lessons/{}-", number))) all.push_back(parse_lesson(content));
      }
    }
    return all;
  }();
  return lessons;
}

std::string_view script_of(const Lesson& lesson) {
  return lesson.script.empty() ? "" : embedded_files().at("lessons/" + lesson.script);
}

Staging stage_lesson(const Lesson& lesson, const DeviceList& devices) {
  const bool met = is_met(lesson.needs, devices);
  if (!met && !lesson.instead) {
    refuse("This lesson needs {hardware}, which this computer lacks, and it offers no substitute.",
           Notes{Note(), Note("a GPU"), Note("two GPUs"), Note("an NVIDIA GPU with CUDA")}.at(
               static_cast<std::size_t>(lesson.needs)));
  }
  const Cast cast = met ? lesson.cast : lesson.instead.value_or(Cast{});
  std::vector<Contender> contenders = expand(cast.contenders, devices);
  for (Contender& contender : contenders) contender = resolve_devices(contender, devices);
  return stage_lesson(lesson, !met, contenders, contender_names(contenders, devices));
}

Staging stage_lesson(const Lesson& lesson, bool substitute, const std::vector<Contender>& contenders,
                     const ContenderNames& names) {
  Staging staging{.cast = substitute ? lesson.instead.value_or(lesson.cast) : lesson.cast,
                  .contenders = contenders,
                  .names = names,
                  .substitute = substitute};
  if (lesson.ask == Ask::best_move) {
    staging.choices = {Note("Changing how it gets its data"), Note("Changing how it computes"),
                       Note("Nothing helps")};
    return staging;
  }
  if (lesson.ask != Ask::fastest && lesson.ask != Ask::most_misleading) {
    for (const LessonRace& race : lesson.races) staging.choices.push_back(Note("{term:term}", race.title));
    staging.choices.push_back(lesson.ask != Ask::first_win ? Note("No clear winner") : Note("None of them"));
    return staging;
  }
  for (std::size_t i = 0; i < staging.names.size(); ++i) {
    const bool repeated =
        std::find(staging.contenders.begin(), staging.contenders.end(), staging.contenders[i]) !=
        staging.contenders.begin() + static_cast<std::ptrdiff_t>(i);
    const bool wanted =
        (staging.contenders[i].mistake != Mistake::none) == (lesson.ask == Ask::most_misleading);
    if (wanted && !repeated) staging.choices.push_back(staging.names[i]);
  }
  staging.choices.emplace_back(lesson.ask == Ask::fastest ? Note("No clear winner") : Note("None matters"));
  return staging;
}

Mistake mistake_of(const Staging& staging, std::size_t choice) {
  const auto named = std::ranges::find(staging.names, staging.choices.at(choice));
  return named == staging.names.end() ? Mistake::none
                                      : staging.contenders.at(named - staging.names.begin()).mistake;
}

Note mistake_title(Mistake mistake) {
  return Notes{Note(), Note("Not waiting for the device"), Note("No warm-up"),
               Note("Reading the loss at every step")}
      .at(static_cast<std::size_t>(mistake));
}

Note choice_title(const Staging& staging, std::size_t choice) {
  const Note mistake = mistake_title(mistake_of(staging, choice));
  return mistake.empty() ? staging.choices.at(choice) : mistake;
}

std::string python_of(Mistake mistake) {
  return Names{
      "", "warm_up(); synchronize(); start = time()\nfor x in data: step(x)\nseconds = time() - start",
      "start = time()\nfor x in data: step(x)\nsynchronize(); seconds = time() - start",
      "warm_up(); synchronize(); start = time()\nfor x in data: step(x).item()\nseconds = time() - start"}
      .at(static_cast<std::size_t>(mistake));
}

double run_seconds(const Lesson& lesson, const Staging& staging, std::int64_t run) {
  constexpr double each_start = 2;
  constexpr double loading_pytorch = 25;  // in every process and rank, as measured on two cores
  const Experiment& experiment = lesson.races.at(run / lesson.repeats).experiment;
  const double starts = each_start * static_cast<double>(staging.contenders.size());
  return experiment.sample_seconds.value_or(10) + starts +
         (run == 0 && staging.has_ddp() ? loading_pytorch : 0);
}

double lesson_seconds(const Lesson& lesson, const Staging& staging) {
  if (lesson.ask == Ask::best_move) return lesson.seconds.value_or(default_tuning_seconds);
  double seconds = 0;
  for (std::int64_t run = 0; run < std::ssize(lesson.races) * lesson.repeats; ++run)
    seconds += run_seconds(lesson, staging, run);
  return std::min(seconds, lesson.seconds.value_or(HUGE_VAL));
}

}  // namespace breakeven
