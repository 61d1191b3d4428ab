#pragma once

#include <filesystem>

#include "core/files/documents.h"

// A lesson is a data file: a question, the races that answer it, and the explanation. docs/lessons.md has the
// format.
namespace breakeven {

// The kind of question. Its choices are made from the races and contenders, so they always fit what is run.
enum class Ask : std::uint8_t { first_win, fastest, most_misleading, soonest, biggest_gain, best_move };
inline Names names_of(Ask /*tag*/) {
  return {"first-win", "fastest", "most-misleading", "soonest", "biggest-gain", "best-move"};
}

enum class Need : std::uint8_t { nothing, gpu, two_gpus, cuda };
inline Names names_of(Need /*tag*/) { return {"nothing", "gpu", "two-gpus", "cuda"}; }

// Contenders are SPECs, in which the device may also be `gpus` (all together) or `every` (each in turn).
struct Cast {
  std::string question;
  std::vector<std::string> contenders;
  std::string explanation;
  std::optional<std::string> expect;  // the choice that the lesson expects
  std::string note;                   // of a substitute: what is missing, and what is run in its place
};

struct LessonRace {
  std::string title;
  Experiment experiment;
  std::map<std::string, double> published;  // seconds for the whole race, by whoever published them
};

struct Lesson {
  std::string title;
  std::string takeaway;  // the one sentence that it ends with
  Ask ask = Ask::fastest;
  Need needs = Need::nothing;
  Cast cast;
  std::optional<Cast> instead;
  std::vector<LessonRace> races;
  std::int64_t repeats = 1;
  bool tensor_cost = false;       // also show what a tensor costs to copy and to make
  std::string source;             // of the published figures
  std::optional<double> seconds;  // by when its sampled races must be over
  std::string script;             // one that comes with Breakeven, in place of the races' workload
  std::string recording;          // the recorded example that shows it on a real GPU
};

Lesson parse_lesson(std::string_view bytes);
std::string print_lesson(const Lesson& lesson);
Lesson open_lesson(const std::filesystem::path& path, const Reading& reading = {});
const std::vector<Lesson>& builtin_lessons();

// The text of the script that it tunes, if that comes with Breakeven.
std::string_view script_of(const Lesson& lesson);

// A lesson fitted to this computer's devices.
struct Staging {
  Cast cast;
  std::vector<Contender> contenders;
  ContenderNames names;
  Notes choices;
  bool substitute = false;

  [[nodiscard]] bool has_ddp() const {
    return std::ranges::count(contenders, Parallel::ddp, &Contender::parallel) > 0;
  }
};

// A choice as the class reads it: a mistake in plain words, and any other as it is.
Note choice_title(const Staging& staging, std::size_t choice);
// The mistake that a choice stands for.
Mistake mistake_of(const Staging& staging, std::size_t choice);
Note mistake_title(Mistake mistake);
// Three lines of Python that make it.
std::string python_of(Mistake mistake);

// Takes the substitute where the hardware is missing, and refuses the lesson if it has none.
Staging stage_lesson(const Lesson& lesson, const DeviceList& devices);

// With contenders that have run already, here or elsewhere.
Staging stage_lesson(const Lesson& lesson, bool substitute, const std::vector<Contender>& contenders,
                     const ContenderNames& names);

// About how long sampled races take, with their start-up. Each repeat of a race is one run.
double run_seconds(const Lesson& lesson, const Staging& staging, std::int64_t run);
double lesson_seconds(const Lesson& lesson, const Staging& staging);

}  // namespace breakeven
