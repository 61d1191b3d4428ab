#include "app/cli/cli.h"

#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <csignal>

#include <span>
#include "app/cli/commands.h"
#include "core/basics/scope_exit.h"
#include "core/experiment/models/model_spec.h"
#include "core/lab/logging.h"
#include "core/measure/race/failure.h"

namespace breakeven::cli {
namespace {

using Command = Exit (*)(const Arguments&, Context&);

std::atomic<Control*> interruptible = nullptr;

// The first Ctrl-C asks for a stop, which saves what there is. A second one ends the program at once.
extern "C" void on_interrupt(int number) {
  std::signal(number, SIG_DFL);
  if (Control* control = interruptible) control->request_stop();
}

std::string values_of(const SettingInfo& setting) {
  if (setting.kind == SettingKind::text) return "TEXT";
  return setting.choices.empty() ? "N" : fmt::format("{}", fmt::join(setting.choices, "|"));
}

void add_contenders(CLI::App& command, Arguments& arguments) {
  std::string help = worded(
      "A contender, as DEVICE[,key=value…]; repeat for each. Devices: cpu, gpu, cuda:N, mps, xpu:N, "
      "opencl:N, dml:N, or several joined by +. DEVICE@HOST is on another computer. Keys:");
  for (const auto& setting : contender_settings())
    help += fmt::format(" {}={}", setting.key, values_of(setting));
  command.add_option("--on", arguments.specs, help)->type_name("SPEC")->allow_extra_args(false);
}

void add_experiment(CLI::App& command, Arguments& arguments, bool for_map) {
  command
      .add_option(
          "experiment", arguments.input,
          for_map ? worded("An experiment, result or map to start from: a file, or an id in the library.")
                  : worded("A training script or notebook to race, with its own arguments after --. Or an "
                           "experiment, result or map to start from: a file, or an id in the library."))
      ->type_name("FILE");
  for (const auto& setting : experiment_settings()) {
    if (for_map && !setting.for_maps) continue;
    const auto take = [&arguments, &setting](const std::string& value) {
      arguments.settings.emplace_back(setting.key,
                                      value.empty() && setting.kind == SettingKind::flag ? "on" : value);
    };
    auto* option = command.add_option_function<std::string>("--" + setting.key, take, worded(setting.help))
                       ->type_name(values_of(setting));
    option->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    if (setting.kind == SettingKind::flag) option->expected(0, 1)->default_str("");
  }
  add_contenders(command, arguments);
  command.add_flag("--trust-model", arguments.trusts_model,
                   worded("Let a file run the model or script that it names, and log in to the computers "
                          "that it names. That runs its code with your rights, in no sandbox."));
  command
      .add_option_function<std::string>(
          "--out", [&](const std::string& file) { arguments.out = file; },
          worded("Save the result as JSON, replacing the file. A suffix that chart knows gives that form."))
      ->type_name("FILE");
}

CLI::App* declare_chart(CLI::App& app, Arguments& a, Command& chosen) {
  auto* chart = app.add_subcommand("chart", worded("Draw a saved result or map."))->callback([&chosen] {
    chosen = chart_command;
  });
  chart->add_option("file", a.input, worded("A result or map."))->required();
  chart->add_option("--kind", a.kind,
                    worded("For a race: training (loss and time per epoch), loss, time, phases, learned, "
                           "lines, lanes or page. For a map: map, batch, width, samples or page."));
  chart
      ->add_option("--out", a.out,
                   worded("A .png, .svg or .pdf picture, an .html report, or a .csv of the figures."))
      ->required();
  chart->add_option("--size", a.sheet,
                    worded("standard, slide (16:9, large type) or paper (a journal's page width)."));
  chart->add_flag("--dark", a.dark, worded("Use the dark theme."));
  chart->add_flag("--by-seconds,!--by-step", a.by_seconds,
                  worded("Plot the loss against time, as by default, or against steps."));
  chart->add_flag("--log,!--linear", a.log_scale,
                  worded("Plot the loss on a logarithmic axis, as by default, or on a linear one."));
  return chart;
}

void declare(CLI::App& app, Arguments& a, Command& chosen) {
  const auto command = [&](const char* name, const std::string& help, Command action) {
    return app.add_subcommand(name, help)->callback([&chosen, action] { chosen = action; });
  };
  const auto json_flag = [&](CLI::App* parent) { parent->add_flag("--json", a.json, worded("Print JSON.")); };
  auto* devices =
      command("devices", worded("List the devices, and say why a GPU is missing."), devices_command);
  devices
      ->add_option("--host", a.host,
                   worded("Those of another computer, named as for ssh. The keys python and launch may "
                          "follow, as in a SPEC."))
      ->type_name("HOST");
  json_flag(devices);

  auto* data = command("data", worded("Read a data set and say what it holds."), data_command);
  data->add_option("path", a.input, worded("builtin, mnist, fashion-mnist, or an IDX or CSV file or folder."))
      ->required();
  json_flag(data);

  auto* race = command("run", worded("Race contenders on one experiment."), run_command);
  add_experiment(*race, a, false);
  race->add_option("--script", a.script, worded("Also write the experiment as a stand-alone PyTorch script."))
      ->type_name("FILE.py");

  race->add_flag("--glimpses", a.glimpses,
                 worded("Also keep the model's answers at ten moments, for a replay in the window."));

  auto* map = command("map", worded("Estimate who wins over a grid of batch sizes and widths."), map_command);
  add_experiment(*map, a, true);
  map->add_option("--batch", a.batches, worded("Batch sizes, as 32,256,1024."))->type_name("LIST");
  map->add_option("--width", a.widths, worded("Model widths, as 64,512."))->type_name("LIST");
  map->add_option("--sample-counts", a.sample_counts,
                  worded("Sizes of data set at which to compare the time per sample."))
      ->type_name("LIST");
  map->add_option("--budget", a.budget, worded("Seconds to spend; 60 if not given."))->type_name("SECONDS");
  map->add_flag("--resume", a.resume, worded("Go on measuring the map in FILE."));

  CLI::App* chart = declare_chart(app, a, chosen);

  auto* merge = command("merge", worded("Put many results into one table or chart."), merge_command);
  merge->add_option("paths", a.inputs, worded("Result files, or folders of them."))->required();
  merge->add_option("--out", a.out, worded("A .csv table, a .png, .svg or .pdf chart, or an .html report."));

  auto* library =
      command("library", worded("List the races and maps that were run, or save one."), library_command);
  library->add_option("id", a.input, worded("The entry to show or save."));
  library->add_option("--search", a.search, worded("Only entries that hold these words."));
  library->add_option("--out", a.out, worded("Save the entry as JSON."))->needs("id");
  json_flag(library);

  auto* lesson = command("lesson", worded("List the lessons, or run one."), lesson_command);
  lesson->add_option("lesson", a.input, worded("A built-in lesson's number, or a lesson file."));
  lesson->add_option("--out", a.out, worded("Save the lesson's run as JSON."))->type_name("FILE");
  lesson->add_flag("--full", a.full, worded("Train every epoch, not a sample."));
  lesson->add_flag("--trust-model", a.trusts_model,
                   worded("Let a file run the model or script that it names. That runs its code with your "
                          "rights, in no sandbox."));
  for (CLI::App* reader : {data, chart, merge, lesson})
    reader->add_option("--encoding", a.encoding, worded(find_setting(experiment_settings(), "encoding").help))
        ->type_name("NAME");

  add_contenders(*command("selftest", worded("Check each device, and print a report for a bug report."),
                          selftest_command),
                 a);
}

void declare_tuning(CLI::App& app, Arguments& a, Command& chosen) {
  auto* tune = app.add_subcommand("tune", worded("Find what makes this training faster, and prove it."))
                   ->callback([&chosen] { chosen = tune_command; });
  add_experiment(*tune, a, false);
  tune->add_option("--script", a.script, worded("Also write the experiment as a stand-alone PyTorch script."))
      ->type_name("FILE.py");
  tune->add_option("--budget", a.budget, worded("Seconds to spend; 120 if not given."))->type_name("SECONDS");
  tune->add_option("--patch", a.patch, worded("Save a script's changes as a diff for patch -p1."))
      ->type_name("FILE.diff");
  tune->add_option("--also", a.ticked,
                   worded("Keep this move if it gains, although it changes what is learned."))
      ->check(CLI::IsMember({"half-precision", "single-precision", "larger-batch"}))
      ->allow_extra_args(false);
}

void declare_additions(CLI::App& app, Arguments& a, Command& chosen) {
  auto* cuda =
      app.add_subcommand("cuda", worded("Add NVIDIA's CUDA libraries to this package, or remove them."))
          ->callback([&chosen] { chosen = cuda_command; });
  cuda->add_option("action", a.input, worded("add, remove, or save for other computers."))
      ->check(CLI::IsMember({"add", "remove", "save"}));
  cuda->add_option("folder", a.folder, worded("To save into, or to add from in place of the network."));
  cuda->add_option("--version", a.cuda_version,
                   worded("12 or 13; the newest that suits the card if not given."));
  cuda->add_flag("--accept-terms", a.accepts_terms,
                 worded("Accept NVIDIA's terms, which the command names."));

  auto* pytorch =
      app.add_subcommand("pytorch",
                         worded("Set up a Python with PyTorch in your data folder, for your own models."))
          ->callback([&chosen] { chosen = pytorch_command; });
  pytorch->add_option("action", a.input, worded("add or remove. Without one, it says how things stand."))
      ->check(CLI::IsMember({"add", "remove"}));
  pytorch->add_flag(
      "--accept-terms", a.accepts_terms,
      worded("Accept NVIDIA's terms, so that a computer with such a card gets the build with CUDA."));
}

bool takes_script(std::string_view command) { return command == "run" || command == "tune"; }

// Gives the number of words that are Breakeven's own. Straight after `run`, -- only ends the options.
int take_script_arguments(std::span<char*> words, Arguments& arguments) {
  const auto mark = std::ranges::find(words, std::string_view("--"));
  if (mark == words.end() || mark - words.begin() < 3 || !takes_script(words[1]))
    return static_cast<int>(words.size());
  arguments.for_script = Names(mark + 1, words.end());
  return static_cast<int>(mark - words.begin());
}

// CLI11 reports an unknown word without the near ones.
void refuse_unknown(const CLI::App& app) {
  const CLI::App& scope = app.get_subcommands().empty() ? app : *app.get_subcommands().front();
  const Names extra = app.remaining(true);
  if (extra.empty()) return;
  Names known;
  if (extra[0].starts_with('-')) {
    for (const CLI::Option* option :
         scope.get_options([](const CLI::Option* o) { return o->nonpositional(); }))
      known.push_back(option->get_name());
    if (takes_script(scope.get_name()) && is_model_file(scope.get_option("experiment")->as<std::string>()))
      refuse("Breakeven has no option {option:quoted}. Write the script's own arguments after --.", extra[0]);
    refuse("There is no option {option:quoted}. {suggestion}", extra[0],
           suggestion(split(extra[0], '=')[0], known));
  }
  if (&scope != &app)
    refuse(
        "{word:quoted} was not expected. Write --on before each contender, and quote a value that holds "
        "spaces.",
        extra[0]);
  for (const CLI::App* command : app.get_subcommands({})) known.push_back(command->get_name());
  refuse("There is no command {word:quoted}. {suggestion}", extra[0], suggestion(extra[0], known));
}

}  // namespace

int run(int argc, char** argv, std::unique_ptr<Backend> backend, const ChartDrawer& draw) {
  os::survive_failed_writes();
  Terminal terminal;
  CLI::App app(worded("Breakeven: is training faster on the CPU or the GPU, from which size on, and why?"),
               "breakeven-cli");
  Control control([&](const Stage& stage) { terminal.show_progress(stage); });
  const ScopeExit forget([] { interruptible = nullptr; });
  try {
    Arguments arguments;
    Command chosen = nullptr;
    app.allow_extras()->require_subcommand(0, 1)->set_version_flag("--version", "Breakeven " + app_version());
    declare(app, arguments, chosen);
    declare_tuning(app, arguments, chosen);
    declare_additions(app, arguments, chosen);
    argv = app.ensure_utf8(argv);
    app.parse(take_script_arguments(std::span(argv, argc), arguments), argv);
    refuse_unknown(app);
    if (chosen == nullptr) refuse("A command is needed, such as run or devices. --help lists them.");

    start_logging("breakeven-cli");
    interruptible = &control;
    std::signal(SIGINT, on_interrupt);
    std::signal(SIGTERM, on_interrupt);
    Lab lab(std::move(backend));
    const ScopeExit tell([&] {
      for (const Note& notice : lab.take_notices()) terminal.warn(notice);
    });
    for (const auto& [key, value] : arguments.settings) {
      if (key == "encoding") arguments.encoding = value;
    }
    check_encoding(arguments.encoding);
    Context context{
        lab, control, terminal, draw, {arguments.encoding, [&](const Note& note) { terminal.warn(note); }}};
    const Exit status = chosen(arguments, context);
    terminal.check_output();
    return control.stopping() ? interrupted : status;
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    terminal.error(Note("{cause}. --help lists the options.", error.what()));
    return bad_input;
  } catch (const InputError& error) {
    terminal.error(error.note());
    return bad_input;
  } catch (const Cancelled&) {
    return interrupted;
  } catch (const std::bad_alloc&) {
    terminal.error(worded("There is not enough memory for this input. Use fewer samples or a smaller file."));
    return bad_input;
  } catch (const std::exception& error) {
    terminal.error(failure_note(error));
    return check_failed;
  }
}

}  // namespace breakeven::cli
