// The commands that train: run, map, lesson and selftest.
#include <iterator>

#include <sstream>
#include "app/cli/commands.h"
#include "core/basics/format.h"
#include "core/experiment/models/model_spec.h"
#include "core/experiment/subject.h"
#include "core/files/forms.h"
#include "core/lab/consent.h"
#include "core/lab/selftest.h"
#include "core/lab/tuner.h"
#include "core/lessons/kept_runs.h"
#include "core/lessons/lesson_run.h"
#include "core/measure/judge/verdict.h"
#include "core/measure/map/visits.h"
#include "core/platform/files.h"
#include "core/reports/report.h"
#include "core/reports/script.h"

namespace breakeven::cli {
namespace {

std::vector<Contender> contenders_of(const Arguments& arguments, bool for_script = false) {
  std::vector<Contender> contenders;
  std::ranges::transform(arguments.specs, std::back_inserter(contenders),
                         for_script ? parse_spec_for_script : parse_spec);
  return contenders;
}

// The result or map that the command starts from, if that is what its file or id holds.
std::optional<Document> earlier_document(const Arguments& arguments, Context& context) {
  const std::filesystem::path file = path_from(arguments.input);
  if (file.empty() || is_model_file(arguments.input)) return std::nullopt;
  const bool like_id = arguments.input.find_first_not_of("0123456789abcdef") == std::string::npos;
  if (std::error_code error; like_id && !std::filesystem::exists(file, error))
    return context.lab.library().open(arguments.input);
  if (!is_document_format(format_of(file, context.reading))) return std::nullopt;
  Document document = open_document(file, context.reading);
  std::visit([&](Record& record) { anchor_paths(record.experiment, file); }, document);
  return document;
}

// A resumed map holds all that its own file did.
OutputKind kind_of_out(const Arguments& arguments) {
  const std::filesystem::path out = path_from(arguments.out.value_or(""));
  const bool continues = arguments.resume && !is_export(out) && same_file(out, path_from(arguments.input));
  return continues ? OutputKind::continued : OutputKind::named;
}

void check_outputs(const Arguments& arguments, const Experiment& experiment, const Context& context) {
  if (arguments.script) check_script_files(path_from(*arguments.script), experiment);
  if (arguments.patch) {
    if (!is_script(experiment))
      refuse("--patch is for a script. For anything else, tune prints the settings to use.");
    check_output(path_from(*arguments.patch));
    if (arguments.out && same_file(path_from(*arguments.patch), path_from(*arguments.out)))
      refuse("--patch and --out name the same file.");
  }
  if (!arguments.out) return;
  const std::filesystem::path out = path_from(*arguments.out);
  check_savable(out, context, kind_of_out(arguments));
  if (!arguments.script) return;
  for (const std::filesystem::path& file : script_files(path_from(*arguments.script), experiment)) {
    if (same_file(file, out))
      refuse("{file} is also a file of --script. Give --out another name.", *arguments.out);
  }
}

Experiment experiment_in(const std::string& file, const Context& context) {
  if (file.empty()) return default_experiment();
  if (!is_model_file(file)) return open_experiment(path_from(file), context.reading);
  Experiment experiment = default_experiment(Workload::script);
  experiment.script = {.file = file, .folder = utf8(std::filesystem::current_path())};
  return experiment;
}

Experiment experiment_of(const Arguments& arguments, const std::optional<Document>& earlier,
                         const Context& context) {
  Experiment start = earlier ? experiment_to_repeat(*earlier) : experiment_in(arguments.input, context);
  if (arguments.for_script && !is_script(start))
    refuse("The words after -- are a script's arguments. Name the script before them.");
  if (arguments.for_script) start.script.arguments = *arguments.for_script;
  for (const auto& [key, value] : arguments.settings)
    start.unknown_settings.erase(replace_all(key, "-", "_"));
  Experiment experiment = with_settings(start, arguments.settings);
  if (!arguments.specs.empty()) experiment.contenders = contenders_of(arguments, is_script(experiment));
  validate(experiment);
  if (earlier && experiment.data == start.data) require_named_data(experiment);
  // At once, and again when every input is known.
  note_sources(experiment);
  check_outputs(arguments, experiment, context);
  context.lab.before_training(
      [&arguments, experiment, &context] { check_outputs(arguments, experiment, context); });
  const bool named_here =
      is_model_file(arguments.input) ||
      std::ranges::count(arguments.settings, "model", &SettingValues::value_type::first) > 0;
  if (named_here || arguments.trusts_model) trust_code_of(experiment);
  if (!arguments.specs.empty() || arguments.trusts_model) trust_sites_of(experiment.contenders);
  return experiment;
}

Note failure_of(const Document& document) {
  return std::visit([](const auto& each) { return first_failure(each); }, document).value_or(Note());
}

void say_why_no_gpu(const Experiment& experiment, Context& context) {
  if (!experiment.contenders.empty()) return;
  const DeviceList devices = subject_of(experiment).is_users_code
                                 ? context.lab.backend().python_devices(context.control)
                                 : context.lab.backend().devices(true, context.control);
  if (devices.best_gpu() == nullptr)
    context.terminal.say(
        worded("No GPU can be used, so all CPU threads race one. The devices command says why."));
}

void say_code(Terminal& terminal, const std::string& code) {
  if (code.empty()) return;
  std::istringstream lines("\n" + code + "\n");  // whose indentation must stay
  for (std::string line; std::getline(lines, line);) terminal.say(replace_all(line, "\t", "    "));
}

// The figures are printed first, so that a file that cannot be written loses nothing.
Exit finish(const Document& document, const Arguments& arguments, Context& context) {
  const HtmlReport report = report_of(document);
  Terminal& terminal = context.terminal;
  terminal.say(report.title);
  for (const std::string& line : report.footer) terminal.say(line);
  for (const Table& table : report.tables) terminal.write("\n" + to_text(table));
  terminal.write("\n");
  for (const auto* lines : {&report.lead, &report.paragraphs}) {
    for (const std::string& line : *lines) terminal.say(line);
  }
  say_code(terminal, report.code);
  for (const std::string& warning : report.warnings) terminal.warn(warning);
  const bool width_given = arguments.widths || std::ranges::count(arguments.settings, "width",
                                                                  &SettingValues::value_type::first) > 0;
  if (width_given && !subject_of(record_of(document).experiment).has_width)
    terminal.warn(worded("This model has one size. To vary it, put the word width in its call."));
  if (arguments.out) save(path_from(*arguments.out), document, context, kind_of_out(arguments));
  if (record_of(document).status != Status::failed) return done;
  terminal.error(failure_of(document));
  return check_failed;
}

Exit finish_race(const Result& result, const Arguments& arguments, Context& context) {
  const Exit status = finish(result, arguments, context);
  if (arguments.script)
    export_script(path_from(*arguments.script), result.experiment,
                  *context.lab.data(result.experiment, Control()), contender_to_export(result));
  return status;
}

// Each further trial starts a script anew, so its first verdict is said at once.
RaceListener listener_for(const Experiment& experiment, Context& context) {
  const auto changed = [&context, said = false](const Result& result) mutable {
    const bool awaits_trials =
        result.status == Status::finished && result.experiment.trials != 1 && result.contenders.size() > 1;
    if (said || !is_script(result.experiment) || !awaits_trials) return;
    said = true;
    context.terminal.say(Note("After the first trial: {verdict}", report_of(result).lead.front()));
  };
  const auto round = [&](const RoundDone&, const RaceProgress& progress) {
    const std::string left = format_time_left(progress.seconds_left);
    context.control.report(
        {is_script(experiment)
             ? Note("step {step:count}, {time_left}", progress.steps, left)
             : Note("epoch {epoch} of {epochs}, {time_left}", progress.epoch, experiment.epochs, left),
         progress.fraction});
  };
  return {changed, round};
}

double budget_of(const Arguments& arguments, double otherwise) {
  if (!arguments.budget) return otherwise;
  const auto seconds = parse_real(*arguments.budget);
  if (!seconds) refuse("budget must be a number of seconds, not {budget:quoted}.", *arguments.budget);
  return *seconds;
}

MapGrid plan_of(const Arguments& arguments, MapGrid plan) {
  if (arguments.batches) plan.batches = parse_axis(*arguments.batches, "batch");
  if (arguments.widths) plan.widths = parse_axis(*arguments.widths, "width");
  if (arguments.sample_counts) plan.sample_counts = parse_axis(*arguments.sample_counts, "samples");
  plan.budget_seconds = budget_of(arguments, plan.budget_seconds);
  return plan;
}

}  // namespace

Exit run_command(const Arguments& arguments, Context& context) {
  const Experiment experiment = experiment_of(arguments, earlier_document(arguments, context), context);
  const RaceListener listener = listener_for(experiment, context);
  const Result result = context.lab.race(experiment, context.control, listener,
                                         {.glimpses = arguments.glimpses, .trials = default_trials});
  say_why_no_gpu(experiment, context);
  return finish_race(result, arguments, context);
}

Exit tune_command(const Arguments& arguments, Context& context) {
  const Experiment experiment = experiment_of(arguments, earlier_document(arguments, context), context);
  const Result result =
      context.lab.tune(experiment, {budget_of(arguments, default_tuning_seconds), arguments.ticked},
                       context.control, [](const Result&) {});
  const Exit status = finish_race(result, arguments, context);
  if (!arguments.patch) return status;
  // Without a gain it is empty, so that an earlier one cannot pass for this tuning's.
  const std::vector<std::uint8_t> diff = result.tuning.value_or(Tuning{}).patch.value_or(Patch{}).diff;
  write_output(path_from(*arguments.patch), std::string(diff.begin(), diff.end()));
  return status;
}

Exit map_command(const Arguments& arguments, Context& context) {
  std::optional<Document> document = earlier_document(arguments, context);
  const Experiment experiment = experiment_of(arguments, document, context);
  MapResult* earlier = document ? std::get_if<MapResult>(&*document) : nullptr;
  const MapGrid plan = checked(
      plan_of(arguments, earlier ? earlier->grid : default_map_grid(experiment.workload)), experiment);

  const MapListener listener = [&](const MapResult& map, double fraction) {
    const auto measured = std::ranges::count(map.cells, CellStatus::measured, &Cell::status);
    context.control.report({Note("{measured} of {cells} cells", measured, map.cells.size()), fraction});
  };
  if (!arguments.resume) {
    const MapResult map = context.lab.map(experiment, plan, context.control, listener);
    say_why_no_gpu(experiment, context);
    return finish(map, arguments, context);
  }
  if (!earlier) refuse("--resume needs a map's file or id, as in: map M.json --resume --out M.json");
  const auto is_data = [](const auto& setting) {
    return setting.first == "data" || setting.first == "encoding";
  };
  if (!std::ranges::all_of(arguments.settings, is_data) || !arguments.specs.empty() || arguments.batches ||
      arguments.widths || arguments.sample_counts) {
    refuse("A resumed map keeps its settings; only --data, --encoding, --budget and --out may be given.");
  }
  earlier->grid = plan;
  earlier->experiment = experiment;
  const MapResult map = context.lab.resume(*earlier, context.control, listener);
  const Exit status = finish(map, arguments, context);
  if (!arguments.out)
    context.terminal.say(
        worded("The longer map is in the library as {id}. Only --out writes it to a file.", map.id));
  return status;
}

Exit lesson_command(const Arguments& arguments, Context& context) {
  const std::vector<Lesson>& lessons = builtin_lessons();
  Terminal& terminal = context.terminal;
  if (arguments.input.empty()) {
    for (std::size_t i = 0; i < lessons.size(); ++i)
      terminal.say(fmt::format("{}. {}", i + 1, term(lessons[i].title)));
    return done;
  }
  const auto number = parse_integer(arguments.input);
  if (number && (*number < 1 || *number > std::ssize(lessons)))
    refuse("There is no lesson {lesson}. Choose 1 to {lessons}, or a file.", *number, lessons.size());
  const Lesson lesson =
      number ? lessons[*number - 1] : open_lesson(path_from(arguments.input), context.reading);
  for (const LessonRace& race : lesson.races) {
    if (arguments.trusts_model) trust_code_of(race.experiment);
  }
  if (arguments.out) check_output(path_from(*arguments.out));
  const LessonRun run =
      run_lesson(context.lab, lesson, arguments.full, context.control, [](const LessonRun&, double) {});
  const Findings findings = findings_of(run);
  for (const std::string& line : {lesson.title, run.staging.cast.note, run.staging.cast.question}) {
    if (!line.empty()) terminal.say(term(line));
  }
  terminal.write("\n" + to_text(lesson_table(run)) + "\n");
  if (findings.answer)
    terminal.say(trim(
        worded("Answer: {answer}. {surprise}", run.staging.choices[*findings.answer], findings.surprise)));
  if (run.complete && (!findings.answer || lesson.ask == Ask::best_move)) terminal.say(findings.headline);
  for (const std::string& sentence : findings.sentences) terminal.say(sentence);
  terminal.say(paragraph({term(run.staging.cast.explanation), term(lesson.source)}));
  if (!findings.takeaway.empty()) terminal.say(findings.takeaway);
  say_code(terminal, findings.patch);
  for (const std::string& warning : findings.warnings) terminal.warn(warning);
  if (arguments.out) write_output(path_from(*arguments.out), print_lesson_run(run));
  const bool failed = std::ranges::any_of(
      run.rows, [](const LessonRow& row) { return std::ranges::any_of(row.runs, has_failure); });
  return failed ? check_failed : done;
}

Exit selftest_command(const Arguments& arguments, Context& context) {
  const SelfTest test = run_selftest(context.lab, contenders_of(arguments), context.control);
  context.terminal.write(selftest_report(test));
  if (!test.passed()) context.terminal.error(worded("Some checks failed. The report names them."));
  return test.passed() ? done : check_failed;
}

}  // namespace breakeven::cli
