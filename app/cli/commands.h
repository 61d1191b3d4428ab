#pragma once

#include "app/cli/cli.h"
#include "app/cli/terminal.h"
#include "core/lab/lab.h"

namespace breakeven::cli {

// The command line's words, as typed.
struct Arguments {
  std::string input;
  std::vector<std::string> inputs;
  std::optional<std::string> out;
  SettingValues settings;
  std::vector<std::string> specs;
  bool json = false;
  std::string encoding;
  std::optional<Names> for_script;  // what follows --

  std::optional<std::string> script;
  std::optional<std::string> patch;
  Names ticked;
  std::optional<std::string> batches;
  std::optional<std::string> widths;
  std::optional<std::string> sample_counts;
  std::optional<std::string> budget;
  bool resume = false;
  bool glimpses = false;

  std::optional<std::string> kind;
  std::string sheet = "standard";
  bool dark = false;
  bool by_seconds = true;
  bool log_scale = true;

  std::optional<std::string> host;
  std::string search;
  bool full = false;
  bool trusts_model = false;

  std::optional<std::string> folder;
  std::optional<int> cuda_version;
  bool accepts_terms = false;
};

struct Context {
  Lab& lab;
  Control& control;
  Terminal& terminal;
  const ChartDrawer& draw;
  Reading reading;
};

enum Exit : std::uint8_t { done = 0, check_failed = 1, bad_input = 2, interrupted = 130 };

// Refuses now what `save` would refuse later.
void check_savable(const std::filesystem::path& file, const Context& context, OutputKind kind);
// As JSON, unless the suffix is that of a table, picture or report.
void save(const std::filesystem::path& file, const Document& document, const Context& context,
          OutputKind kind = OutputKind::named);

Exit run_command(const Arguments& arguments, Context& context);
Exit tune_command(const Arguments& arguments, Context& context);
Exit map_command(const Arguments& arguments, Context& context);
Exit lesson_command(const Arguments& arguments, Context& context);
Exit selftest_command(const Arguments& arguments, Context& context);
Exit cuda_command(const Arguments& arguments, Context& context);
Exit pytorch_command(const Arguments& arguments, Context& context);

Exit devices_command(const Arguments& arguments, Context& context);
Exit data_command(const Arguments& arguments, Context& context);
Exit chart_command(const Arguments& arguments, Context& context);
Exit merge_command(const Arguments& arguments, Context& context);
Exit library_command(const Arguments& arguments, Context& context);

}  // namespace breakeven::cli
