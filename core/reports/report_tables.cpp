// The tables of a result or map that people read.
#include <iterator>
#include <set>

#include <fmt/ranges.h>

#include "core/basics/format.h"
#include "core/experiment/subject.h"
#include "core/explain/energy_sentence.h"
#include "core/explain/explanation.h"
#include "core/reports/report.h"

namespace breakeven {
namespace {

const std::string nothing = "–";

template <typename T, typename Format>
std::string shown(const std::optional<T>& value, Format format) {
  return value ? format(static_cast<double>(*value)) : nothing;
}

}  // namespace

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

}  // namespace breakeven
