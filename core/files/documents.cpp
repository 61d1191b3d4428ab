#include "core/files/documents.h"

#include "core/basics/encoding.h"
#include "core/basics/limits.h"
#include "core/data/load.h"
#include "core/files/forms.h"
#include "core/files/upgrade.h"
#include "core/platform/files.h"
#include "core/platform/inputs.h"
#include "core/platform/system.h"

namespace breakeven {
namespace {

namespace fs = std::filesystem;

std::string format_in(const Json& json) {
  if (!json.is_object()) refuse_value({}, Note("a record in { }"), json);
  return json.contains("format") ? from_value<std::string>(json["format"], {"format"}) : experiment_format;
}

void require(bool holds, const Note& problem) {
  if (!holds) refuse("{problem} The file is damaged.", problem);
}

bool is_time(double seconds) { return seconds >= 0 && seconds < 1e12; }

void check_rounds(const std::vector<Round>& rounds, const std::string& path) {
  for (const Round& round : rounds) {
    bool is_possible = round.steps > 0 && round.steps < 1'000'000'000 && is_time(round.seconds);
    std::int64_t before = -1;
    for (const Opening& opening : round.openings) {
      is_possible &= opening.step > before && opening.step < round.steps && is_time(opening.seconds);
      before = opening.step;
    }
    require(is_possible, Note("{path} has an impossible round.", path));
  }
}

void check_verdicts(const std::vector<Verdict>& verdicts, std::size_t contenders, const std::string& path) {
  require(verdicts.size() < contenders, Note("{path} has more entries than there are rivals.", path));
  for (const Verdict& verdict : verdicts) {
    require(verdict.contender > 0 && std::cmp_less(verdict.contender, contenders),
            Note("{path} names a contender that is not there.", path));
    for (const auto& ratio : {verdict.speedup, verdict.low, verdict.high}) {
      require(ratio ? *ratio > 1e-12 && *ratio < 1e12 : verdict.call == Call::none,
              Note("{path} has a call without a possible speed-up.", path));
    }
    for (const double ratio : verdict.trial_speedups)
      require(ratio > 1e-12 && ratio < 1e12, Note("{path} has a call without a possible speed-up.", path));
  }
}

// The rest of the program indexes and divides by these without looking.
void check_record(const Record& record, std::size_t contenders) {
  const DataShape& shape = record.data.shape;
  require(shape.count > 0 && shape.count <= limits::samples && shape.classes <= limits::classes,
          Note("{path} has an impossible count.", "data"));
  require(std::min({shape.channels, shape.height, shape.width}) >= 1 &&
              static_cast<double>(shape.channels) * static_cast<double>(shape.height) *
                      static_cast<double>(shape.width) <=
                  limits::input_values,
          Note("{path} is impossible.", "data"));
  if (record.experiment.input.empty()) check_image_size("data", shape.height, shape.width);
  require(contenders > 0 && contenders == record.experiment.contenders.size(),
          Note("{path} does not match experiment.contenders.", "contenders"));
}

void check_length(const ScriptLength& length) {
  for (const auto& count : {length.steps_per_epoch, length.epochs, length.batch})
    require(count.value_or(1) > 0 && count.value_or(1) < 2'000'000'000,
            Note("{path} has an impossible count.", "script"));
  require(length.steps.value_or(1) > 0, Note("{path} has an impossible count.", "script"));
}

void check_script(const Result& result) {
  check_length(result.length);
  const auto is_share = [](double share) { return share >= 0 && share <= 1.001; };
  for (const ContenderResult& contender : result.contenders) {
    check_length(contender.length.value_or(ScriptLength{}));
    bool is_possible = is_time(contender.opening_seconds.value_or(0));
    for (const Run& repeat : contender.repeats) is_possible &= is_time(repeat.opening_seconds.value_or(0));
    for (const auto& [activity, share] : contender.activities) is_possible &= is_share(share);
    for (const BlamedLine& line : contender.lines) is_possible &= is_share(line.share);
    require(is_possible, Note("{path} is impossible.", "contenders"));
  }
}

void check(const Result& result) {
  check_script(result);
  require(!result.tuning || !result.tuning->has_proof || result.contenders.size() == 2,
          Note("{path} is impossible.", "has_proof"));
  for (const TriedMove& move : result.tuning.value_or(Tuning{}).moves)
    require(move.speedup.value_or(1) > 1e-12 && move.speedup.value_or(1) < 1e12,
            Note("{path} is impossible.", "moves"));
  check_record(result, result.contenders.size());
  check_verdicts(result.verdicts, result.contenders.size(), "verdicts");
  for (std::size_t i = 0; i < result.contenders.size(); ++i) {
    const ContenderResult& contender = result.contenders[i];
    const std::string path = fmt::format("contenders[{}]", i);
    check_rounds(contender.rounds, path);
    for (const Run& repeat : contender.repeats) check_rounds(repeat.rounds, path);
    if (const auto energy = contender.energy)
      require(energy->joules_per_epoch > 0 && is_time(energy->joules_per_epoch) && is_time(energy->watts) &&
                  is_time(energy->idle_watts),
              Note("{path} is impossible.", path + ".energy"));
    std::int64_t steps = 0;
    for (const Round& round : contender.rounds) steps += round.steps;
    require(steps == std::ssize(contender.losses),
            Note("{path} does not have one loss for each step of its rounds.", path));
    for (const Epoch& epoch : contender.epochs)
      require(is_time(epoch.seconds), Note("{path} has an impossible epoch time.", path));
    require(is_time(contender.startup_seconds.value_or(0)),
            Note("{path} has an impossible start-up time.", path));
    for (const auto& [phase, seconds] : contender.profile.value_or(Profile{}).phases)
      require(is_time(seconds), Note("{path} has an impossible phase time.", path));
    const auto check_pictures = [&](const Evaluation& answers, bool with_inputs) {
      const auto pixels = static_cast<std::size_t>(result.data.shape.pixels());
      for (const Example& example : answers.examples) {
        require(example.input.size() == (with_inputs ? pixels : 0) &&
                    (example.output.empty() || example.output.size() == pixels),
                Note("{path} has a picture of the wrong size.", path));
      }
    };
    check_pictures(contender.evaluation.value_or(Evaluation{}), true);
    for (const Glimpse& glimpse : contender.glimpses)
      check_pictures(glimpse.answers, &glimpse == contender.glimpses.data());
  }
}

void check(const MapResult& map) {
  check_record(map, map.contenders.size());
  require(checked(map.grid, is_known(map.experiment) ? map.experiment
                                                     : default_experiment(Workload::regression)) == map.grid,
          Note("{path} is not in ascending order.", "plan"));
  const std::size_t row = map.grid.batches.size();
  require(map.cells.size() == row * map.grid.widths.size() &&
              map.sample_cells.size() == map.grid.sample_counts.size(),
          Note("{path} does not match the plan.", "cells"));
  require(is_time(map.seconds), Note("{path} is impossible.", "seconds"));
  for (std::size_t i = 0; i < map.cells.size() + map.sample_cells.size(); ++i) {
    const bool on_grid = i < map.cells.size();
    const Cell& cell = on_grid ? map.cells[i] : map.sample_cells[i - map.cells.size()];
    const std::string path = on_grid ? fmt::format("cells[{}]", i) : "sample_cells";
    require(!on_grid || (cell.batch == map.grid.batches[i % row] && cell.width == map.grid.widths[i / row]),
            Note("{path} does not match the plan.", path));
    if (is_known(map.experiment)) validate(cell_experiment(map, cell));
    require(cell.status != CellStatus::measured || cell.epoch_seconds.size() == map.contenders.size(),
            Note("{path} lacks a contender's time.", path));
    for (const auto& seconds : cell.epoch_seconds)
      require(is_time(seconds.value_or(0)), Note("{path} has an impossible epoch time.", path));
    check_verdicts(cell.verdicts, map.contenders.size(), path);
    for (const Trial& visit : cell.visits) {
      require(visit.runs.size() == map.contenders.size(), Note("{path} lacks a contender's time.", path));
      for (const Run& run : visit.runs) check_rounds(run.rounds, path);
    }
  }
}

template <typename T>
T read_checked(const Json& json, const char* format) {
  check_format(json, format, format_version);
  const auto revision = from_value<std::int64_t>(json.value("revision", Json(0)), {"revision"});
  T value = from_value<T>(json, {.tolerant = true, .newer = revision > format_revision});
  check(value);
  upgrade(value, revision);
  return value;
}

Document document_in(const Json& json) {
  const std::string format = format_in(json);
  if (!json.contains("format")) refuse("It has no 'format' key, so it is no result or map.");
  if (format == map_format) return read_checked<MapResult>(json, map_format);
  return read_checked<Result>(json, format == tuning_format ? tuning_format : result_format);
}

Json to_json(const Document& document) {
  return std::visit([](const auto& value) { return to_value(value); }, document);
}

std::optional<std::string> path_below(const fs::path& folder, const std::string& data) {
  const std::string relative =
      utf8(fs::absolute(path_from(data)).lexically_normal().lexically_relative(folder.lexically_normal()));
  return relative.empty() || relative.starts_with("..")
             ? std::nullopt
             : std::optional("./" + replace_all(relative, "\\", "/"));
}

std::optional<ModelSpec> model_file(const Experiment& experiment) {
  if (experiment.workload != Workload::own) return std::nullopt;
  const ModelSpec spec = parse_model(experiment.model);
  return spec.is_file ? std::optional(spec) : std::nullopt;
}

// Messages from drivers and Python may quote paths.
void hide_home(Json& json) {
  if (json.is_string()) json = without_home(json.get<std::string>());
  if (json.is_structured()) std::ranges::for_each(json, hide_home);
}

void hide_paths(Json& json) {
  if (json.is_string()) json = without_paths(json.get<std::string>());
  if (json.is_structured()) std::ranges::for_each(json, hide_paths);
}

// Its file is named from `folder`, or else by `otherwise`.
Json script_seen_from(const fs::path& folder, const ScriptCall& script, const std::string& otherwise) {
  ScriptCall named = script;
  named.file = path_below(folder, script.file).value_or(otherwise);
  return to_value(named);
}

}  // namespace

const Record& record_of(const Document& document) {
  return *std::visit([](const Record& record) { return &record; }, document);
}

bool is_document_format(const std::string& format) {
  return format == result_format || format == map_format || format == tuning_format;
}

Experiment experiment_to_repeat(const Document& document) {
  Experiment experiment = record_of(document).experiment;
  const auto* result = std::get_if<Result>(&document);
  if (result == nullptr || !result->tuning) return experiment;
  experiment.sample_seconds.reset();
  if (is_script(experiment) && result->tuning->has_proof) experiment.contenders.resize(1);
  return experiment;
}

Document parse_document(std::string_view bytes) { return document_in(parse_json(bytes)); }
std::string print_document(const Document& document) { return print_json(to_json(document)); }

void read_document_file(const fs::path& path, const Reading& reading,
                        const std::function<void(std::string_view)>& parse) {
  std::string text = decode_text(read_file(path, limits::document_bytes), reading.encoding);
  std::optional<std::int64_t> first_bad_line;
  if (std::string valid = valid_utf8(text); valid != text) {
    first_bad_line = 1 + std::count(text.begin(), std::ranges::mismatch(text, valid).in1, '\n');
    text = std::move(valid);
  }
  try {
    parse(text);
    if (first_bad_line) reading.warn(not_utf8(utf8(path), *first_bad_line));
  } catch (const InputError& error) {
    refuse(about(utf8(path), error.note()));
  }
}

Document open_document(const fs::path& path, const Reading& reading) {
  Document document;
  read_document_file(path, reading, [&](std::string_view bytes) { document = parse_document(bytes); });
  Experiment named = record_of(document).experiment;
  anchor_paths(named, path);
  note_sources(named);
  return document;
}

std::string print_for_sharing(const Document& document, const fs::path& folder) {
  Json json = to_json(document);
  const Record& record = record_of(document);
  if (is_data_path(record.experiment.data)) {
    json["experiment"]["data"] =
        record.data.synthetic ? "builtin"
                              : path_below(folder, record.experiment.data).value_or("./" + record.data.name);
  }
  if (const auto model = model_file(record.experiment))
    json["experiment"]["model"] =
        ModelSpec{path_below(folder, model->source).value_or("./" + model->name()), model->call}.text();
  if (is_script(record.experiment)) {
    const ScriptCall shared = for_sharing(record.experiment.script);
    json["experiment"]["script"] = script_seen_from(folder, shared, "./" + shared.name());
    json["script"]["arguments"] = shared.arguments;
    hide_paths(json["contenders"]);
    if (json.contains("moves")) hide_paths(json["moves"]);
    // A patch that quotes a path would no longer apply without it.
    const std::string shown =
        json.contains("patch") && json["patch"].is_object() ? json["patch"].value("shown", "") : "";
    if (without_paths(shown) != shown) json["patch"] = nullptr;
    for (const char* key : {"summary", "verdicts", "warnings", "notes"}) hide_paths(json[key]);
  }
  hide_home(json);
  return print_json(json);
}

void save_document(const fs::path& path, const Document& document, OutputKind kind) {
  write_output(path, print_for_sharing(document, fs::absolute(path).parent_path()), kind);
}

Experiment parse_experiment(std::string_view bytes) {
  Json json = parse_json(bytes);
  if (const std::string format = format_in(json); is_document_format(format)) {
    const Document document = document_in(json);
    return experiment_to_repeat(document);
  }
  check_format(json, experiment_format, format_version);
  json.erase("format");
  json.erase("version");
  return from_value<Experiment>(json);
}

void anchor_paths(Experiment& experiment, const fs::path& path) {
  const auto anchored = [&](const std::string& name) {
    return utf8((fs::absolute(path).parent_path() / path_from(name)).lexically_normal());
  };
  if (is_data_path(experiment.data)) experiment.data = anchored(experiment.data);
  if (is_script(experiment)) experiment.script.file = anchored(experiment.script.file);
  if (const auto model = model_file(experiment))
    experiment.model = ModelSpec{anchored(model->source), model->call}.text();
}

void note_sources(const Experiment& experiment) {
  if (is_data_path(experiment.data)) {
    note_input(path_from(experiment.data));
    note_input_folder(path_from(experiment.data));
  }
  if (is_script(experiment)) note_input(path_from(experiment.script.file));
  if (const auto model = model_file(experiment)) note_input(path_from(model->source));
}

Experiment open_experiment(const fs::path& path, const Reading& reading) {
  Experiment experiment;
  read_document_file(path, reading, [&](std::string_view bytes) { experiment = parse_experiment(bytes); });
  anchor_paths(experiment, path);
  note_sources(experiment);
  return experiment;
}

// Data that lies beside the file is named from there, so that the folder can be handed out whole.
bool save_experiment(const fs::path& path, const Experiment& experiment, OutputKind kind) {
  Json json{{"format", experiment_format}, {"version", format_version}};
  json.update(to_value(experiment));
  const bool own_data = is_data_path(experiment.data);
  const auto beside = own_data ? path_below(fs::absolute(path).parent_path(), experiment.data) : std::nullopt;
  if (own_data) json["data"] = beside.value_or(utf8(fs::absolute(path_from(experiment.data))));
  if (const auto model = model_file(experiment)) {
    const auto relative = path_below(fs::absolute(path).parent_path(), model->source);
    json["model"] =
        ModelSpec{relative.value_or(utf8(fs::absolute(path_from(model->source)))), model->call}.text();
  }
  if (is_script(experiment))
    json["script"] = script_seen_from(fs::absolute(path).parent_path(), experiment.script,
                                      utf8(fs::absolute(path_from(experiment.script.file))));
  note_sources(experiment);
  write_output(path, print_json(json), kind);
  return beside.has_value();
}

std::string format_of(const fs::path& path, const Reading& reading) {
  std::string format;
  read_document_file(path, {reading.encoding},
                     [&](std::string_view bytes) { format = format_in(parse_json(bytes)); });
  return format;
}

}  // namespace breakeven
