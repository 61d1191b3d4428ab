#include "core/reports/report.h"

#include <iterator>
#include <set>

#include <fmt/ranges.h>

#include "core/basics/encoding.h"
#include "core/basics/format.h"
#include "core/experiment/models/model_notes.h"
#include "core/experiment/subject.h"
#include "core/explain/energy_sentence.h"
#include "core/explain/explanation.h"
#include "core/explain/map_sentences.h"
#include "core/explain/script_sentences.h"
#include "core/explain/tuning_sentences.h"
#include "core/explain/verdict_sentences.h"
#include "core/measure/judge/doubts.h"
#include "core/measure/judge/hardware_doubts.h"
#include "core/measure/judge/verdict.h"
#include "core/measure/map/between_cells.h"
#include "core/measure/race/energy.h"
#include "core/measure/setup.h"
#include "core/reports/script_report.h"
#include "core/reports/tuning_report.h"

namespace breakeven {
namespace {

const std::string nothing = "–";

std::string labelled(const Record& record, const std::string& title) {
  return record.experiment.label.empty() ? title
                                         : worded(about(term(record.experiment.label), foreign(title)));
}

template <typename T, typename Format>
std::string shown(const std::optional<T>& value, Format format) {
  return value ? format(static_cast<double>(*value)) : nothing;
}

std::string workload_title(const Experiment& experiment) {
  if (subject_of(experiment).is_users_code) return shortened(printable(model_title(experiment)), 70);
  return experiment.workload == Workload::unknown ? experiment.unknown_workload
                                                  : worded(info_of(experiment.workload).title);
}

Table energy_table(const Result& result) {
  Table table{{worded("Contender"), worded("Energy per epoch"), worded("Above idle"), worded("Power"),
               worded("Meter")}};
  for (const ContenderResult& contender : result.contenders) {
    if (const auto energy = contender.energy)
      table.rows.push_back({worded(contender.title()), two_digits(energy->joules_per_epoch) + " J",
                            two_digits(energy->joules_above_idle()) + " J", two_digits(energy->watts) + " W",
                            energy->meter});
  }
  return table;
}

// The times of its race stay, and the moves take the place of the explanation.
void add_tuning(HtmlReport& report, const Result& result) {
  const auto gain = proven_gain(result);
  report.lead = {gain ? worded("{headline} ({interval}).", tuning_headline(result), interval_phrase(*gain))
                      : worded("{headline}.", tuning_headline(result))};
  report.paragraphs = worded(Notes{tuning_lead(result), job_sentence(result)});
  std::erase(report.paragraphs, "");
  report.tables.resize(1);
  std::ranges::copy(tuning_tables(result), std::back_inserter(report.tables));
  report.code = what_to_change(result);
}

void add_figures(Table& table, const Result& result) {
  table.header = {"contender", "spec", "epoch", "seconds", "loss", "estimated", "startup_seconds"};
  if (is_script(result.experiment)) table.header.emplace_back("step_seconds");
  for (const ContenderResult& contender : result.contenders) {
    const auto add = [&](TableCell epoch, std::optional<double> seconds, std::optional<double> loss) {
      table.rows.push_back({worded(contender.title()), to_spec(contender.contender), std::move(epoch),
                            cell_of(seconds), cell_of(loss), contender.epochs.empty() ? "yes" : "no",
                            cell_of(contender.startup_seconds)});
      if (is_script(result.experiment)) table.rows.back().push_back(cell_of(step_seconds(result, contender)));
    };
    for (std::size_t i = 0; i < contender.epochs.size(); ++i)
      add(static_cast<double>(i + 1), contender.epochs[i].seconds, contender.epochs[i].loss);
    if (contender.epochs.empty()) add("", epoch_seconds(result, contender), std::nullopt);
  }
}

void add_figures(Table& table, const MapResult& map) {
  table.header = {"batch",   "width", "samples", "parameters", "contender", "estimated_epoch_seconds",
                  "speedup", "low",   "high",    "call",       "note"};
  for (const auto* cells : {&map.cells, &map.sample_cells}) {
    for (const Cell& cell : *cells) {
      for (std::size_t i = 0; i < map.contenders.size(); ++i) {
        const Verdict verdict = cell.verdict(i) != nullptr ? *cell.verdict(i) : Verdict{};
        table.rows.push_back(
            {static_cast<double>(cell.batch),
             subject_of(map.experiment).has_width ? TableCell(static_cast<double>(cell.width)) : "",
             static_cast<double>(cell.samples), static_cast<double>(cell.parameters),
             worded(map.contenders[i]),
             cell_of(i < cell.epoch_seconds.size() ? cell.epoch_seconds[i] : std::nullopt),
             cell_of(verdict.speedup), cell_of(verdict.low), cell_of(verdict.high),
             i > 0 ? name_of(verdict.call) : "", worded(cell.reason) + worded(verdict.reason)});
      }
    }
  }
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

std::string verdict_phrase(const Verdict& verdict) {
  const double speedup = verdict.speedup.value_or(1);
  if (verdict.call == Call::faster) return worded("{ratio:ratio}× faster", speedup);
  if (verdict.call == Call::slower) return worded("{ratio:ratio}× slower", 1 / speedup);
  if (verdict.call == Call::none) return worded("no verdict");
  return verdict.call == Call::tie ? worded("tie") : worded("unclear");
}

std::string standing_of(const Result& result, std::size_t index) {
  const ContenderResult& contender = result.contenders[index];
  if (contender.status == Status::failed) return worded("failed");
  if (contender.mistimed()) return worded("not compared");
  const Verdict* verdict = result.verdict(index);
  return verdict == nullptr ? nothing : verdict_phrase(*verdict);
}

Table summary_table(const Result& result) {
  Table table{{worded("Contender"), worded("Threads"), worded("Start-up"), worded("Per epoch"),
               worded("Total with start-up"), worded("Last loss"), worded("Against the first")}};
  table.tips = {
      "",
      worded("CPU threads for arithmetic."),
      worded("Starting the device, building the model and warming up. It is not in the time per epoch."),
      worded("The median time of one pass over all the samples."),
      "",
      worded("How wrong the model still is. Equal losses show equal work.")};
  for (std::size_t i = 0; i < result.contenders.size(); ++i) {
    const ContenderResult& c = result.contenders[i];
    const auto seconds = epoch_seconds(result, c);
    table.rows.push_back(
        {worded(c.title()), c.threads ? std::to_string(*c.threads) : nothing,
         shown(c.startup_seconds, format_seconds) + (c.warm_device ? worded(" (warm device)") : ""),
         shown(seconds, format_seconds) + (seconds && c.epochs.empty() ? worded(" (estimated)") : ""),
         c.startup_seconds
             ? format_seconds(*c.startup_seconds + c.training_seconds()) +
                   (std::ssize(c.epochs) < result.experiment.epochs ? worded(" (not all epochs)") : "")
             : nothing,
         !c.epochs.empty()   ? format_figure(c.epochs.back().loss)
         : !c.losses.empty() ? format_figure(c.losses.back())
                             : nothing,
         standing_of(result, i)});
  }
  return table;
}

Table explanation_table(const Result& result) {
  const bool classifier = std::ranges::any_of(
      result.contenders, [](const ContenderResult& c) { return c.evaluation && c.evaluation->accuracy; });
  Table table{{worded("Contender"), worded("Step"), worded(part_title(Part::overhead)), "GFLOP/s",
               worded("Library's rate"), worded("Cores' limit"), worded("Peak memory")}};
  table.tips = {"",
                worded("One batch: forward, backward and the update of the weights."),
                worded("A step of the smallest model on one sample: what handing over the operations costs."),
                worded("Billions of arithmetic operations a second that the training reached."),
                worded("The same rate for one large matrix product, by the library that the step uses."),
                worded("The same rate for bare multiply-adds on as many threads, with the widest vectors "
                       "that the processor has."),
                "",
                "",
                worded("The time to answer, without learning.")};
  if (classifier) table.header.insert(table.header.end(), {worded("Accuracy"), worded("Inference")});
  for (const ContenderResult& c : result.contenders) {
    if (!c.profile) continue;
    table.rows.push_back(
        {worded(c.title()), format_seconds(total_of(step_parts(result, c))),
         format_seconds(step_parts(result, c)[Part::overhead]),
         shown(achieved_gflops(result, c), format_figure), format_figure(c.profile->matrix_gflops),
         shown(c.profile->hardware_gflops, format_figure), shown(c.profile->peak_bytes, format_bytes)});
    if (!classifier || !c.evaluation) continue;
    table.rows.back().emplace_back(
        fmt::format("{:.1f}% ({})", c.evaluation->accuracy.value_or(0) * 100,
                    c.evaluation->held_out ? worded("held out") : worded("training data")));
    table.rows.back().emplace_back(
        worded("{time:seconds} for {samples:#sample}", c.evaluation->seconds, c.evaluation->count));
  }
  return table;
}

Table phase_table(const Result& result) {
  std::set<Phase> phases;
  for (const ContenderResult& c : result.contenders) {
    for (const auto& [phase, seconds] : c.profile.value_or(Profile{}).phases) phases.insert(phase);
  }
  Table table{.header = {worded("Measured apart")},
              .tips = {worded("A short pass after the race, which waits for the device after each phase.")}};
  for (const Phase phase : phases) table.header.push_back(worded(phase_title(phase)));
  for (const ContenderResult& c : result.contenders) {
    if (!c.profile || c.profile->phases.empty()) continue;
    auto& row = table.rows.emplace_back(std::vector<TableCell>{worded(c.title())});
    for (const Phase phase : phases)
      row.emplace_back(c.profile->phases.contains(phase) ? format_seconds(c.profile->phases.at(phase))
                                                         : nothing);
  }
  return table;
}

Table summary_table(const MapResult& map) {
  Table table{{worded("Width"), worded("Batch")}};
  for (const Note& name : map.contenders)
    table.header.push_back(worded("{contender}, estimated epoch", name));
  table.header.emplace_back(worded("Against the first"));
  for (const Cell& cell : map.cells) {
    std::vector<TableCell> row{subject_of(map.experiment).has_width ? std::to_string(cell.width) : nothing,
                               std::to_string(cell.batch)};
    for (std::size_t i = 0; i < map.contenders.size(); ++i)
      row.emplace_back(i < cell.epoch_seconds.size() ? shown(cell.epoch_seconds[i], format_seconds)
                                                     : nothing);
    Names calls;
    std::ranges::transform(cell.verdicts, std::back_inserter(calls), verdict_phrase);
    row.emplace_back(cell.status == CellStatus::measured  ? fmt::format("{}", fmt::join(calls, ", "))
                     : cell.status == CellStatus::pending ? worded("not measured")
                                                          : worded("skipped: {reason}", cell.reason));
    table.rows.push_back(row);
  }
  return table;
}

Table figures_table(const Document& document) {
  const InEnglish for_scripts;
  Table table;
  std::visit([&](const auto& value) { add_figures(table, value); }, document);
  return table;
}

HtmlReport report_of(const Document& document) {
  const Record& record = record_of(document);
  HtmlReport report{.title = title_of(document),
                    .warnings = worded(record.warnings),
                    .footer = {settings_line(document), machine_line(record.machine)}};
  if (const auto* result = std::get_if<Result>(&document)) {
    const Explanation explanation = explain(*result);
    report.lead = worded(headline(*result));
    if (const auto duel = leading_duel(*result); duel && duel->decided()) {
      if (const auto epochs = compiling_repaid(*result, *duel))
        report.lead.push_back(
            worded("With start-up counted, compiling pays after {epochs:#epoch}.", *epochs));
      const ContenderResult& loser = result->contenders[duel->loser()];
      if (is_handicapped(loser))
        report.lead.push_back(
            worded("{contender} ran with PyTorch's defaults, which hold this processor back. Race it with "
                   "recipe=tuned too.",
                   loser.title()));
    }
    if (const Note energy = energy_sentence(*result); !energy.empty()) report.lead.push_back(worded(energy));
    if (const Note job = job_sentence(*result); !job.empty()) report.lead.push_back(worded(job));
    report.paragraphs = worded(explanation.details);
    if (!explanation.cause.empty())
      report.paragraphs.insert(report.paragraphs.begin(),
                               paragraph({worded(explanation.cause), worded(explanation.advice)}));
    if (const auto duel = leading_duel(*result); duel && duel->verdict.low && !duel->verdict.covers_next_run)
      report.paragraphs.push_back(
          worded("Intervals are for this run only. With three trials or more (--trials 5) they are for the "
                 "next run."));
    report.tables = {summary_table(*result), explanation_table(*result), phase_table(*result),
                     energy_table(*result)};
    if (is_script(record.experiment)) report.tables = script_tables(*result);
    if (result->tuning) add_tuning(report, *result);
    report.tables.insert(report.tables.begin() + 1, {ranks_table(*result), computers_table(*result)});
    std::erase_if(report.tables, [](const Table& table) { return table.rows.empty(); });
    report.warnings = worded(all_warnings(*result));
    if (const auto unseen = unseen_epoch_end(*result))
      report.warnings.insert(report.warnings.begin(), worded(*unseen));
  } else {
    report.lead = worded(map_sentences(std::get<MapResult>(document)));
    for (const BreakEven& point : break_even_points(std::get<MapResult>(document)))
      report.paragraphs.push_back(worded(break_even_sentence(std::get<MapResult>(document), point)));
    report.paragraphs.push_back(worded("Every cell is estimated from sampled rounds."));
    report.tables = {summary_table(std::get<MapResult>(document))};
  }
  for (const Note& note : model_notes(record.experiment)) report.lead.push_back(worded(note));
  const std::string devices = std::visit([](const auto& value) { return devices_line(value); }, document);
  if (!devices.empty()) report.footer.push_back(devices);
  return report;
}

}  // namespace breakeven
