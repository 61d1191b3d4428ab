// The tables for a spreadsheet.
#include "core/experiment/subject.h"
#include "core/reports/report.h"

namespace breakeven {
namespace {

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

}  // namespace

Table figures_table(const Document& document) {
  const InEnglish for_scripts;
  Table table;
  std::visit([&](const auto& value) { add_figures(table, value); }, document);
  return table;
}

}  // namespace breakeven
