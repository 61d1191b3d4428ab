#include "core/measure/map/visits.h"

#include "core/basics/stored.h"
#include "core/measure/judge/agreement.h"
#include "core/measure/judge/doubts.h"
#include "core/measure/judge/verdict.h"

namespace breakeven {
namespace {

void add_warnings(MapResult& map, const Result& visit) {
  for (const Note& warning : visit.warnings) {
    // Its figure differs from cell to cell.
    if (!has_code(warning, "race:other-program") || !has_code(map.warnings, "race:other-program"))
      add_once(map.warnings, warning);
  }
  for (std::size_t i = 0; i < visit.contenders.size(); ++i) {
    const Note title = visit.contenders[i].title();
    for (const Note& warning : lasting_warnings(visit, i)) {
      const bool is_remark = severity_of(warning) == Severity::remark;
      add_once(map.warnings,
               is_remark ? about(title, warning) : coded("map:contender-caution", title, warning));
    }
  }
}

// The visits' estimates are averaged, each weighted by its rounds.
void add_rounds(Cell& cell, const Result& visit) {
  cell.visits.push_back(trial_of(visit));
  cell.epoch_seconds.resize(visit.contenders.size());
  for (std::size_t i = 0; i < visit.contenders.size(); ++i) {
    const ContenderResult& contender = visit.contenders[i];
    auto estimate = contender.status == Status::failed ? std::nullopt : epoch_seconds(visit, contender);

    if (const auto earlier = cell.epoch_seconds[i]; earlier && estimate) {
      const double weight =
          static_cast<double>(contender.rounds.size()) / static_cast<double>(cell.round_count(i));
      estimate = std::lerp(*earlier, *estimate, weight);
    }
    cell.epoch_seconds[i] = estimate;
  }
}

Trial objections_alone(const Result& visit) {
  Trial trial = trial_of(visit);
  for (Run& run : trial.runs) run.rounds.clear();
  return trial;
}

bool computed_wrongly(const Result& visit) {
  return std::ranges::any_of(visit.contenders, [&](const ContenderResult& contender) {
    return disagreement(visit, contender).has_value();
  });
}

}  // namespace

void add_visit(MapResult& map, Cell& cell, const Result& visit) {
  add_warnings(map, visit);
  const std::optional<Note> failure = first_failure(visit);
  const bool has_good_visits = cell.status == CellStatus::measured && !cell.failed;
  if (failure && has_good_visits && !computed_wrongly(visit)) {
    add_once(map.warnings, coded("map:revisit-failed", cell.batch, cell.width, *failure));
    return;
  }
  if (cell.failed) {
    cell.visits.clear();
    cell.epoch_seconds.clear();
  }
  const bool is_kept = !failure || !has_good_visits;
  if (is_kept) add_rounds(cell, visit);
  std::vector<Trial> trials = cell.visits;
  if (!is_kept) trials.push_back(objections_alone(visit));
  cell.failed = failure.has_value();
  cell.failure = failure.value_or(Note());
  cell.status = CellStatus::measured;
  cell.reason = {};
  cell.verdicts.clear();
  for (std::size_t rival = 1; rival < visit.contenders.size(); ++rival)
    cell.verdicts.push_back(judge(trials, 0, rival, Aim::mean));
  map.sequential |= visit.sequential;
  for (std::size_t i = 0; i < visit.contenders.size(); ++i) {
    const ContenderResult& contender = visit.contenders[i];
    map.contenders[i] = contender.title();
    if (contender.status == Status::failed)
      add_once(map.warnings, objection(visit, contender).value_or(Note()));
  }
}

std::optional<Note> first_failure(const MapResult& map) {
  if (const auto cell = std::ranges::find_if(map.cells, &Cell::failed); cell != map.cells.end()) {
    return Note("At batch {batch} and width {width}: {cause} Cells that failed: {failed} of {cells}.",
                cell->batch, cell->width, cell->failure, std::ranges::count_if(map.cells, &Cell::failed),
                map.cells.size());
  }
  const auto revisit = std::ranges::find(map.warnings, Code("map:revisit-failed").name, &Note::code);
  return revisit == map.warnings.end() ? std::nullopt : std::optional(*revisit);
}

}  // namespace breakeven
