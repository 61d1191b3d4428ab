#include "app/cli/cli.h"

#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <csignal>

#include "app/cli/commands.h"
#include "core/basics/scope_exit.h"
#include "core/lab/logging.h"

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
  std::string help = worded("help:contender");
  for (const auto& setting : contender_settings())
    help += fmt::format(" {}={}", setting.key, values_of(setting));
  command.add_option("--on", arguments.specs, help)->type_name("SPEC")->allow_extra_args(false);
}

void add_experiment(CLI::App& command, Arguments& arguments, const Names& left_out) {
  command.add_option("experiment", arguments.input, worded("help:experiment"))->type_name("FILE");
  for (const auto& setting : experiment_settings()) {
    if (std::ranges::count(left_out, setting.key) > 0) continue;
    const auto take = [&arguments, &setting](const std::string& value) {
      arguments.settings.emplace_back(setting.key,
                                      value.empty() && setting.kind == SettingKind::flag ? "on" : value);
    };
    auto* option = command.add_option_function<std::string>("--" + setting.key, take, worded(setting.help()))
                       ->type_name(values_of(setting));
    option->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    if (setting.kind == SettingKind::flag) option->expected(0, 1)->default_str("");
  }
  add_contenders(command, arguments);
  command.add_flag("--trust-model", arguments.trusts_model, worded("help:trust-model"));
  command
      .add_option_function<std::string>(
          "--out", [&](const std::string& file) { arguments.out = file; }, worded("help:out"))
      ->type_name("FILE");
}

void declare(CLI::App& app, Arguments& a, Command& chosen) {
  const auto command = [&](const char* name, const std::string& help, Command action) {
    return app.add_subcommand(name, help)->callback([&chosen, action] { chosen = action; });
  };
  const auto json_flag = [&](CLI::App* parent) { parent->add_flag("--json", a.json, worded("help:json")); };
  json_flag(command("devices", worded("help:devices"), devices_command));

  auto* data = command("data", worded("help:data"), data_command);
  data->add_option("path", a.input, worded("help:data-path"))->required();
  json_flag(data);

  auto* race = command("run", worded("help:run"), run_command);
  add_experiment(*race, a, {});
  race->add_option("--script", a.script, worded("help:script"))->type_name("FILE.py");

  auto* map = command("map", worded("help:map"), map_command);
  add_experiment(*map, a, {"batch", "width", "sample-seconds", "trials", "energy"});
  map->add_option("--batch", a.batches, worded("help:batches"))->type_name("LIST");
  map->add_option("--width", a.widths, worded("help:widths"))->type_name("LIST");
  map->add_option("--sample-counts", a.sample_counts, worded("help:sample-counts"))->type_name("LIST");
  map->add_option("--budget", a.budget, worded("help:budget"))->type_name("SECONDS");
  map->add_flag("--resume", a.resume, worded("help:resume"));

  auto* chart = command("chart", worded("help:chart"), chart_command);
  chart->add_option("file", a.input, worded("help:chart-file"))->required();
  chart->add_option("--kind", a.kind, worded("help:kind"));
  chart->add_option("--out", a.out, worded("help:chart-out"))->required();
  chart->add_option("--size", a.sheet, worded("help:size"));
  chart->add_flag("--dark", a.dark, worded("help:dark"));
  chart->add_flag("--by-seconds", a.by_seconds, worded("help:by-seconds"));
  chart->add_flag("--log", a.log_scale, worded("help:log"));

  auto* merge = command("merge", worded("help:merge"), merge_command);
  merge->add_option("paths", a.inputs, worded("help:merge-paths"))->required();
  merge->add_option("--out", a.out, worded("help:merge-out"));

  auto* library = command("library", worded("help:library"), library_command);
  library->add_option("id", a.input, worded("help:library-id"));
  library->add_option("--search", a.search, worded("help:search"));
  library->add_option("--out", a.out, worded("help:library-out"))->needs("id");
  json_flag(library);

  auto* lesson = command("lesson", worded("help:lesson"), lesson_command);
  lesson->add_option("lesson", a.input, worded("help:lesson-file"));
  lesson->add_flag("--full", a.full, worded("help:full"));
  lesson->add_flag("--trust-model", a.trusts_model, worded("help:trust-model"));
  for (CLI::App* reader : {data, chart, merge, lesson})
    reader
        ->add_option("--encoding", a.encoding, worded(find_setting(experiment_settings(), "encoding").help()))
        ->type_name("NAME");

  add_contenders(*command("selftest", worded("help:selftest"), selftest_command), a);
}

void declare_additions(CLI::App& app, Arguments& a, Command& chosen) {
  auto* cuda =
      app.add_subcommand("cuda", worded("help:cuda"))->callback([&chosen] { chosen = cuda_command; });
  cuda->add_option("action", a.input, worded("help:cuda-action"))
      ->check(CLI::IsMember({"add", "remove", "save"}));
  cuda->add_option("folder", a.folder, worded("help:cuda-folder"));
  cuda->add_option("--version", a.cuda_version, worded("help:cuda-version"));
  cuda->add_flag("--accept-terms", a.accepts_terms, worded("help:accept-terms"));

  auto* pytorch = app.add_subcommand("pytorch", worded("help:pytorch"))->callback([&chosen] {
    chosen = pytorch_command;
  });
  pytorch->add_option("action", a.input, worded("help:pytorch-action"))
      ->check(CLI::IsMember({"add", "remove"}));
  pytorch->add_flag("--accept-terms", a.accepts_terms, worded("help:pytorch-terms"));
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
    refuse("cli:no-option", extra[0], suggestion(split(extra[0], '=')[0], known));
  }
  if (&scope != &app) refuse("cli:not-expected-write", extra[0]);
  for (const CLI::App* command : app.get_subcommands({})) known.push_back(command->get_name());
  refuse("cli:no-command", extra[0], suggestion(extra[0], known));
}

}  // namespace

int run(int argc, char** argv, std::unique_ptr<Backend> backend, const ChartDrawer& draw) {
  os::survive_failed_writes();
  Terminal terminal;
  CLI::App app(worded("help:program"), "breakeven-cli");
  Control control([&](const Stage& stage) { terminal.show_progress(stage); });
  const ScopeExit forget([] { interruptible = nullptr; });
  try {
    Arguments arguments;
    Command chosen = nullptr;
    app.allow_extras()->require_subcommand(0, 1)->set_version_flag("--version", "Breakeven " + app_version());
    declare(app, arguments, chosen);
    declare_additions(app, arguments, chosen);
    app.parse(argc, app.ensure_utf8(argv));
    refuse_unknown(app);
    if (chosen == nullptr) refuse("cli:command-needed-such");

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
    terminal.error(Note("cli:not-parsed", error.what()));
    return bad_input;
  } catch (const InputError& error) {
    terminal.error(error.note());
    return bad_input;
  } catch (const Cancelled&) {
    return interrupted;
  } catch (const std::bad_alloc&) {
    terminal.error(worded("cli:no-memory"));
    return bad_input;
  } catch (const std::exception& error) {
    terminal.error(failure_note(error));
    return check_failed;
  }
}

}  // namespace breakeven::cli
