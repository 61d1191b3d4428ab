// The commands that train nothing: devices, data, chart, merge and library.
#include "app/cli/commands.h"
#include "core/basics/format.h"
#include "core/files/forms.h"
#include "core/platform/files.h"
#include "core/reports/report.h"

namespace breakeven::cli {
namespace {

void require_charts(const Context& context) {
  if (!context.draw)
    refuse("This build has no Qt, so it draws no charts. Open the file in a build with the window.");
}

DeviceList devices_at(const Site& site, Context& context) {
  if (!site.is_far()) return context.lab.backend().devices(true, context.control);
  DeviceList list;
  context.lab.backend().visit(site, list, context.control);
  return list;
}

void draw(const ChartRequest& request, const Context& context) {
  require_charts(context);
  context.draw(request);
}

}  // namespace

void check_savable(const std::filesystem::path& file, const Context& context, OutputKind kind) {
  if (is_export(file) && export_kind(file) != ExportKind::csv) require_charts(context);
  check_output(file, kind);
}

void save(const std::filesystem::path& file, const Document& document, const Context& context,
          OutputKind kind) {
  if (!is_export(file)) {
    save_document(file, document, kind);
  } else if (export_kind(file) == ExportKind::csv) {
    write_output(file, to_csv(figures_table(document)));
  } else {
    draw({.subject = document, .kind = ChartKind::page, .file = file}, context);
  }
}

Exit devices_command(const Arguments& arguments, Context& context) {
  const Site site = arguments.host ? parse_site(*arguments.host) : Site{};
  const DeviceList list = devices_at(site, context);
  Terminal& terminal = context.terminal;
  if (arguments.json) {
    terminal.write(print_json(to_value(list.devices)));
    for (const Note& note : list.notes) terminal.warn(note);
    return done;
  }
  terminal.show(device_table(list));
  terminal.write("\n");
  if (site.is_far()) terminal.say(machine_line(list.machines.at(site)));
  const DeviceInfo* gpu = list.best_gpu(site);
  terminal.say(gpu != nullptr ? worded("'gpu' means {device}.", to_string(gpu->id))
                              : worded("No GPU can be used."));
  for (const Note& note : list.notes) terminal.say(note);
  if (list.instructions) {
    terminal.say(list.instructions->purpose);
    for (const std::string& command : list.instructions->commands) terminal.say(command);
  }
  return done;
}

Exit data_command(const Arguments& arguments, Context& context) {
  const Dataset data = load_data(arguments.input, context.control, arguments.encoding);
  const DataSummary summary = summarize(data);
  if (arguments.json) {
    const InEnglish for_scripts;
    Json json = to_value(summary);
    json["held_out"] = data.held_out.count;
    json["reading"] = worded(data.reading);
    json["class_names"] = data.class_names;
    context.terminal.write(print_json(json));
    return done;
  }
  const DataShape& shape = summary.shape;
  context.terminal.say(shape.classes > 0
                           ? Note("{name:term}: {images:#image} of {height}×{width} pixels, with labels from "
                                  "{first} to {last}.",
                                  data.name, shape.count, shape.height, shape.width, data.first_label,
                                  shape.classes - 1 + data.first_label)
                           : Note("{name:term}: {images:#image} of {height}×{width} pixels, without labels.",
                                  data.name, shape.count, shape.height, shape.width));
  if (shape.channels > 1) context.terminal.say(Note("They are in colour."));
  if (!data.class_names.empty())
    context.terminal.say(Note("Classes: {classes}.", shortened(list_of(data.class_names, "and"), 400)));
  for (const Note& sentence : data.reading) context.terminal.say(sentence);
  context.terminal.say(
      Note("Pixel sum {pixel_sum}, label sum {label_sum}.", summary.pixel_sum, summary.label_sum));
  return done;
}

Exit chart_command(const Arguments& arguments, Context& context) {
  const std::filesystem::path file = path_from(arguments.out.value_or(""));
  ChartRequest request{.sheet = parse_name<Sheet>(arguments.sheet, "size"),
                       .dark = arguments.dark,
                       .by_seconds = arguments.by_seconds,
                       .log_scale = arguments.log_scale,
                       .file = file};
  if (arguments.kind) request.kind = parse_name<ChartKind>(*arguments.kind, "kind");
  const bool table = export_kind(file) == ExportKind::csv;
  check_output(file);
  const Document document = open_document(path_from(arguments.input), context.reading);
  if (table) {
    write_output(file, to_csv(figures_table(document)));
  } else {
    request.subject = document;
    draw(request, context);
  }
  return done;
}

Exit merge_command(const Arguments& arguments, Context& context) {
  std::vector<std::filesystem::path> paths;
  std::ranges::transform(arguments.inputs, std::back_inserter(paths), path_from);
  const bool table = arguments.out && export_kind(path_from(*arguments.out)) == ExportKind::csv;
  if (arguments.out) check_output(path_from(*arguments.out));
  const Comparison comparison = compare_files(paths, context.control, context.reading);
  context.terminal.show(summary_table(comparison));
  for (const Note& sentence : comparison_sentences(comparison)) context.terminal.say(sentence);
  for (const Note& reason : comparison.skipped) context.terminal.warn(Note("Skipped {reason}", reason));
  if (!arguments.out) return done;
  if (const auto file = path_from(*arguments.out); !table) {
    draw({.subject = comparison, .file = file}, context);
  } else {
    write_output(file, to_csv(figures_table(comparison)));
  }
  return done;
}

Exit library_command(const Arguments& arguments, Context& context) {
  Library& library = context.lab.library();
  if (arguments.out) {
    save(path_from(*arguments.out), library.open(arguments.input), context);
  } else if (!arguments.input.empty()) {
    context.terminal.write(print_for_sharing(library.open(arguments.input), {}));
  } else {
    Table table{{"Id", worded("Created (UTC)"), worded("Status"), worded("Epochs"), worded("Title"),
                 worded("Summary")}};
    Json list = Json::array();
    for (const LibraryEntry& e : library.list(arguments.search)) {
      const LibraryEntry shown = arguments.json ? e : library.translated(e);
      table.rows.push_back({e.id, e.created, worded(status_title(e.status)),
                            e.is_map ? "" : std::to_string(e.epochs_done), shown.title, shown.summary});
      list.push_back({{"id", e.id},
                      {"kind", e.is_map ? "map" : "race"},
                      {"status", e.status},
                      {"epochs_done", e.epochs_done},
                      {"created", e.created},
                      {"title", e.title},
                      {"note", e.note},
                      {"summary", e.summary}});
    }
    context.terminal.write(arguments.json       ? print_json(list)
                           : table.rows.empty() ? worded("Nothing is listed.") + "\n"
                                                : to_text(table));
  }
  return done;
}

}  // namespace breakeven::cli
