// The lines that say what a result is of: its title, settings and devices.
#include <fmt/ranges.h>

#include "core/basics/encoding.h"
#include "core/experiment/models/model_notes.h"
#include "core/experiment/subject.h"
#include "core/reports/report.h"
#include "core/reports/script_report.h"

namespace breakeven {
namespace {

std::string labelled(const Record& record, const std::string& title) {
  return record.experiment.label.empty() ? title
                                         : worded(about(term(record.experiment.label), foreign(title)));
}

std::string workload_title(const Experiment& experiment) {
  if (subject_of(experiment).is_users_code) return shortened(printable(model_title(experiment)), 70);
  return experiment.workload == Workload::unknown ? experiment.unknown_workload
                                                  : worded(info_of(experiment.workload).title);
}

Names training_settings_of(const Record& record) {
  const Experiment& experiment = record.experiment;
  Names parts{data_phrase(record.data, experiment.workload), optimizer_title(experiment),
              worded("seed {seed}", experiment.seed)};
  if (experiment.learning_rate || uses_files_optimizer(experiment))
    parts[1] = worded("{optimizer} at {rate}", parts[1], learning_rate_of(experiment));
  if (experiment.unknown_settings.contains("algorithm")) parts.erase(parts.begin() + 1);
  for (const std::string& setting : unknown_settings_of(experiment)) parts.push_back(setting);
  if (experiment.own) parts.push_back(worded(model_reading(experiment)));
  if (experiment.own && !experiment.own->digest.empty())
    parts.push_back("SHA-256 " + experiment.own->digest.substr(0, 12));
  if (experiment.pick == Pick::random && experiment.samples)
    parts.push_back(worded("drawn from the whole file"));
  if (experiment.sample_seconds) parts.emplace_back(worded("sampled rounds"));
  if (experiment.augment) parts.emplace_back(worded("augmented"));
  if (experiment.vary_size) parts.emplace_back(worded("varying input size"));
  return parts;
}

std::string with_manner(Names parts, const Record& record) {
  if (record.sequential) parts.emplace_back(worded("one after the other"));
  if (record.status != Status::finished) parts.push_back(worded(status_title(name_of(record.status))));
  return fmt::format("{}", fmt::join(parts, " · "));
}

}  // namespace

std::string title_of(const Document& document) {
  return std::visit([](const auto& value) { return title_of(value); }, document);
}

std::string english_title_of(const Document& document) {
  const InEnglish stored;
  return title_of(document);
}

std::string title_of(const Result& result) {
  const Experiment& experiment = result.experiment;
  if (is_script(experiment)) return labelled(result, workload_title(experiment));
  const std::int64_t batch = batch_of(experiment, result.data.shape);
  const Note batches = batch == result.data.shape.count ? Note("full batch") : Note("batch {batch}", batch);
  return labelled(result, !subject_of(experiment).has_width
                              ? worded("{workload}, {batch}", workload_title(experiment), batches)
                              : worded("{workload}, width {width}, {batch}", workload_title(experiment),
                                       experiment.width, batches));
}

std::string title_of(const MapResult& map) {
  return labelled(map, worded("{workload}, break-even map", workload_title(map.experiment)));
}

std::string data_phrase(const DataSummary& data, Workload workload) {
  const Takes takes = info_of(workload).takes;
  const std::int64_t count = data.shape.count;
  return worded("{amount} ({name}{remark})",
                worded(takes == Takes::text        ? Note("{pieces:#piece} of text", count)
                       : takes == Takes::points    ? Note("{points:#point}", count)
                       : workload == Workload::own ? Note("{samples:#sample}", count)
                                                   : Note("{images:#image}", count)),
                term(data.name), data.synthetic ? worded(", synthetic") : std::string());
}

Note model_reading(const Experiment& experiment) {
  const OwnModel own = experiment.own.value_or(OwnModel{});
  Notes parts{Notes{Note("input as it is"), Note("flattened input"), Note("input as a sequence of rows"),
                    Note("grey input as three colours"), Note("input as token numbers")}
                  .at(static_cast<std::size_t>(own.form)),
              own.loss == LossKind::file ? Note("the file's own loss") : loss_title(experiment)};
  if (!experiment.input.empty()) parts.insert(parts.begin(), foreign(experiment.input));
  if (own.from_tuple && own.loss != LossKind::file)
    parts.push_back(own.output == 0 ? Note("the first of its outputs")
                                    : Note("its output number {number}", own.output + 1));
  if (own.pretrained) parts.push_back(Note("random weights in place of the pretrained ones"));
  return listed(parts);
}

Names unknown_settings_of(const Experiment& experiment) {
  constexpr std::size_t most_columns = 60;
  Names settings;
  for (const auto& [key, value] : experiment.unknown_settings)
    settings.push_back(shortened(printable(key + " " + value), most_columns));
  return settings;
}

Note status_title(const std::string& status) {
  static const std::map<std::string, Note> titles{{"running", Note("running")},
                                                  {"finished", Note("finished")},
                                                  {"stopped", Note("stopped")},
                                                  {"failed", Note("failed")},
                                                  {"interrupted", Note("interrupted")}};
  return titles.contains(status) ? titles.at(status) : foreign(status);
}

std::string title_with_data(const Result& result) {
  const std::string data = is_script(result.experiment)
                               ? script_settings(result).front()
                               : data_phrase(result.data, result.experiment.workload);
  return title_of(result) + " · " + data;
}

std::string settings_line(const Document& document) {
  return std::visit([](const auto& value) { return settings_line(value); }, document);
}

std::string settings_line(const MapResult& map) { return with_manner(training_settings_of(map), map); }

std::string settings_line(const Result& result) {
  return with_manner(is_script(result.experiment) ? script_settings(result) : training_settings_of(result),
                     result);
}

std::string devices_line(const Result& result) {
  Names parts;
  for (const ContenderResult& contender : result.contenders) {
    for (const FarComputer& computer : contender.computers)
      add_once(parts, worded("{host}: {cpu}, {cores:#core}", Site{computer.host}.name(), computer.machine.cpu,
                             computer.machine.cores));
    if (contender.contender.type() != DeviceType::cpu)
      add_once(parts, contender.route + ": " + contender.device);
    if (contender.facts.contains("PyTorch"))
      add_once(parts, std::string(fact::pytorch) + " " + contender.facts.at("PyTorch"));
  }
  return fmt::format("{}", fmt::join(parts, " · "));
}

std::string devices_line(const MapResult& map) {
  Names parts = map.devices;
  if (map.experiment.own) parts.emplace_back(worded("The model ran in PyTorch"));
  return fmt::format("{}", fmt::join(parts, " · "));
}

}  // namespace breakeven
