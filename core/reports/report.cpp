#include "core/reports/report.h"

#include <iterator>

#include "core/experiment/models/model_notes.h"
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
#include "core/reports/script_report.h"
#include "core/reports/tuning_report.h"

namespace breakeven {
namespace {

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

Notes lead_of(const Result& result) {
  Notes lead = headline(result);
  if (const auto duel = leading_duel(result); duel && duel->decided()) {
    if (const auto epochs = compiling_repaid(result, *duel))
      lead.push_back(Note("With start-up counted, compiling pays after {epochs:#epoch}.", *epochs));
    const ContenderResult& loser = result.contenders[duel->loser()];
    if (is_handicapped(loser))
      lead.push_back(
          Note("{contender} ran with PyTorch's defaults, which hold this processor back. Race it with "
               "recipe=tuned too.",
               loser.title()));
  }
  if (const Note energy = energy_sentence(result); !energy.empty()) lead.push_back(energy);
  if (const Note job = job_sentence(result); !job.empty()) lead.push_back(job);
  return lead;
}

void add_findings(HtmlReport& report, const Result& result) {
  const Explanation explanation = explain(result);
  report.lead = worded(lead_of(result));
  report.paragraphs = worded(explanation.details);
  if (!explanation.cause.empty())
    report.paragraphs.insert(report.paragraphs.begin(),
                             paragraph({worded(explanation.cause), worded(explanation.advice)}));
  if (const auto duel = leading_duel(result); duel && duel->verdict.low && !duel->verdict.covers_next_run)
    report.paragraphs.push_back(
        worded("Intervals are for this run only. With three trials or more (--trials 5) they are for the "
               "next run."));
  report.tables = {summary_table(result), explanation_table(result), phase_table(result),
                   energy_table(result)};
  if (is_script(result.experiment)) report.tables = script_tables(result);
  if (result.tuning) add_tuning(report, result);
  report.tables.insert(report.tables.begin() + 1, {ranks_table(result), computers_table(result)});
  std::erase_if(report.tables, [](const Table& table) { return table.rows.empty(); });
  report.warnings = worded(all_warnings(result));
  if (const auto unseen = unseen_epoch_end(result))
    report.warnings.insert(report.warnings.begin(), worded(*unseen));
}

void add_findings(HtmlReport& report, const MapResult& map) {
  report.lead = worded(map_sentences(map));
  for (const BreakEven& point : break_even_points(map))
    report.paragraphs.push_back(worded(break_even_sentence(map, point)));
  report.paragraphs.push_back(worded("Every cell is estimated from sampled rounds."));
  report.tables = {summary_table(map)};
}

}  // namespace

HtmlReport report_of(const Document& document) {
  const Record& record = record_of(document);
  HtmlReport report{.title = title_of(document),
                    .warnings = worded(record.warnings),
                    .footer = {settings_line(document), machine_line(record.machine)}};
  std::visit([&](const auto& value) { add_findings(report, value); }, document);
  for (const Note& note : model_notes(record.experiment)) report.lead.push_back(worded(note));
  const std::string devices = std::visit([](const auto& value) { return devices_line(value); }, document);
  if (!devices.empty()) report.footer.push_back(devices);
  return report;
}

}  // namespace breakeven
