#include "ui/charts/map_charts.h"

#include <cmath>

#include "core/experiment/subject.h"
#include "core/explain/typical_times.h"
#include "core/explain/verdict_sentences.h"
#include "core/measure/map/between_cells.h"
#include "core/reports/report.h"
#include "ui/charts/inks.h"
#include "ui/charts/race_charts.h"
#include "ui/theme/qt_text.h"

namespace breakeven::ui {
namespace {

constexpr Ink undecided{Ink::neutral, 0, 0.25};

Ticks numbered(const std::vector<std::int64_t>& values) {
  Ticks ticks;
  for (const std::int64_t value : values)
    ticks << std::pair(static_cast<double>(ticks.size()), qt(format_count(value)));
  return ticks;
}

std::vector<Cell> cells_sharing(const MapResult& map, std::size_t index, std::int64_t Cell::* shared) {
  std::vector<Cell> cells;
  std::ranges::copy_if(map.cells, std::back_inserter(cells),
                       [&](const Cell& cell) { return cell.*shared == map.cells.at(index).*shared; });
  return cells;
}

}  // namespace

Box MapCharts::cell_box(const MapResult& map, std::size_t index, std::size_t contender) {
  const Cell& cell = map.cells[index];
  const std::size_t row = index / map.grid.batches.size();
  Box box{{static_cast<double>(index % map.grid.batches.size()) - 0.49, static_cast<double>(row) - 0.485,
           0.98, 0.97},
          {Ink::neutral, 0, 0.1}};
  box.id = static_cast<int>(index);
  const QString parameters = qt(format_count(cell.parameters));
  QStringList tip{
      subject_of(map.experiment).has_width
          ? tr("Batch %1, width %2 (%3 parameters)").arg(cell.batch).arg(cell.width).arg(parameters)
          : tr("Batch %1 (%2 parameters)").arg(cell.batch).arg(parameters)};
  const Times times = cell.epoch_seconds.empty() ? Times() : fitted_to(cell.epoch_seconds, cell.verdicts);
  for (std::size_t i = 0; i < times.size(); ++i) {
    if (const auto seconds = times[i]) {
      tip << tr("%1: about %2 per epoch").arg(qt(map.contenders.at(i)), qt(format_seconds(*seconds)));
      box.text = qt(format_seconds(*seconds));
    }
  }
  if (cell.status == CellStatus::skipped) {
    box.text = tr("skipped");
    tip << qt(cell.reason);
  }
  if (const auto filled =
          cell.status == CellStatus::pending ? filled_speedup(map, index, contender) : std::nullopt) {
    const std::size_t winner = *filled > 1 ? contender : 0;
    box.text = qt(short_names(map.contenders).at(winner)) + "\n≈" +
               qt(format_ratio(std::max(*filled, 1 / *filled))) + "×";
    box.ink = inks_of(map).value(static_cast<qsizetype>(winner));
    box.ink.strength = 0.1;
    tip << tr("Not measured: this is filled in between measured cells.");
  }
  if (const Verdict* verdict = cell.verdict(contender)) {
    const Duel duel{0, *verdict};
    tip << qt(verdict_sentence(*verdict, map.contenders[0], map.contenders.at(contender)));
    box.text = qt(verdict_phrase(*verdict));
    box.ink = undecided;
    if (duel.decided()) {
      const std::size_t winner = verdict->call == Call::faster ? contender : 0;
      box.text = qt(short_names(map.contenders).at(winner)) + "\n" + qt(format_ratio(duel.ratio())) + "×";
      box.ink = inks_of(map).value(static_cast<qsizetype>(winner));
      box.ink.strength = 0.18 + (0.82 * std::min(std::log2(duel.ratio()) / 2, 1.0));  // full at four times
    }
    box.hatch = verdict->call == Call::tie       ? Qt::BDiagPattern
                : verdict->call == Call::unclear ? Qt::Dense7Pattern
                                                 : Qt::NoBrush;
  }
  box.tip = (tip << tr("Click to open it as a race.")).join('\n');
  return box;
}

ChartSpec MapCharts::heat(const MapResult& map, std::size_t contender) {
  if (map.cells.empty()) {
    return {.title = tr("Break-even map"),
            .empty = tr("Each cell is a short race at one batch size and one width. The line between the "
                        "wins and the losses is where the contenders break even.")};
  }
  const std::size_t columns = map.grid.batches.size();
  const std::size_t rows = map.grid.widths.size();
  ChartSpec spec{.title = tr("Estimated time per epoch"),
                 .x = {.label = tr("Batch size"),
                       .grid = false,
                       .span = Span{-0.5, static_cast<double>(columns) - 0.5},
                       .ticks = numbered(map.grid.batches)},
                 .y = {.label = tr("Model width"),
                       .grid = false,
                       .span = Span{-0.5, static_cast<double>(rows) - 0.5},
                       .ticks = numbered(map.grid.widths)}};
  if (!subject_of(map.experiment).has_width) spec.y = {.grid = false, .span = spec.y.span, .ticks = Ticks()};
  for (std::size_t i = 0; i < map.cells.size(); ++i) spec.boxes << cell_box(map, i, contender);
  if (contender >= map.contenders.size()) return spec;

  const QString first = qt(map.contenders[0]);
  const QString other = qt(map.contenders[contender]);
  const QList<Ink> inks = inks_of(map);
  spec.title = tr("Who is faster, and by how much");
  spec.help =
      tr("Each cell is estimated from a short race. The line is firm where both of its cells have a clear "
         "verdict, and dashed beside an unclear one.");
  spec.legend = {{first, inks.value(0)},
                 {other, inks.value(static_cast<qsizetype>(contender))},
                 {qt(Note("tie")), undecided, false, Qt::BDiagPattern},
                 {qt(Note("unclear")), undecided, false, Qt::Dense7Pattern},
                 {tr("break-even"), {Ink::text}, true}};
  // The line runs between a win and any other verdict: neither a tie nor an unclear cell counts as a win.
  const auto part = [&](std::size_t a, std::size_t b, const QLineF& line) {
    const Verdict* one = map.cells[a].verdict(contender);
    const Verdict* two = map.cells[b].verdict(contender);
    if (one == nullptr || two == nullptr || one->call == Call::none || two->call == Call::none ||
        (one->call == Call::faster) == (two->call == Call::faster))
      return;
    (one->call == Call::unclear || two->call == Call::unclear ? spec.open_borders : spec.borders) << line;
  };
  for (std::size_t i = 0; i < map.cells.size(); ++i) {
    const QPointF corner = spec.boxes[static_cast<qsizetype>(i)].area.center() + QPointF(0.5, 0.5);
    if ((i + 1) % columns > 0) part(i, i + 1, {corner, corner - QPointF(0, 1)});
    if (i + columns < map.cells.size()) part(i, i + columns, {corner, corner - QPointF(1, 0)});
  }
  if (!spec.open_borders.isEmpty())
    spec.note = tr("Where the line is dashed, the cell beside it is unclear.");
  if (std::ranges::any_of(spec.boxes, [](const Box& box) { return box.text.contains("≈"); }))
    spec.note = paragraph_of({spec.note, tr("≈ marks what is filled in between measured cells.")});
  return spec;
}

ChartSpec MapCharts::slice(const MapResult& map, const std::vector<Cell>& cells, std::int64_t Cell::* along,
                           const QString& label) {
  double longest = 0;
  for (const Cell& cell : cells) {
    for (const auto& seconds : cell.epoch_seconds) longest = std::max(longest, seconds.value_or(0));
  }
  const TimeUnit unit = unit_for(longest);
  ChartSpec spec{.x = {.label = label, .log = along != &Cell::samples, .from_zero = true, .whole = true},
                 .y = {.label = unit.per_second > 1 ? tr("ms") : unit.name, .from_zero = true}};
  Ticks ticks;
  for (std::size_t i = 0; i < cells.size(); i += (cells.size() / 7) + 1)
    ticks << std::pair(static_cast<double>(cells[i].*along), qt(format_count(cells[i].*along)));
  spec.x.ticks = ticks;
  for (int i = 0; i < std::ssize(map.contenders); ++i) {
    Line line{.name = qt(map.contenders[i]), .ink = inks_of(map).value(i), .markers = true};
    for (const Cell& cell : cells) {
      if (const auto seconds = i < std::ssize(cell.epoch_seconds) ? cell.epoch_seconds[i] : std::nullopt) {
        line.x << static_cast<double>(cell.*along);
        line.y << *seconds * unit.per_second;
      }
    }
    spec.lines << line;
    spec.legend << Key{line.name, line.ink, true};
  }
  if (longest == 0)
    spec.empty = map.cells.empty() || map.status == Status::running
                     ? tr("Time per epoch against %1.").arg(label.toLower())
                     : tr("This was not measured.");
  return spec;
}

ChartSpec MapCharts::by_batch(const MapResult& map, std::size_t cell) {
  ChartSpec spec = slice(map, cells_sharing(map, cell, &Cell::width), &Cell::batch, tr("Batch size"));
  spec.title = map.cells.empty() || !subject_of(map.experiment).has_width
                   ? tr("By batch size")
                   : tr("Estimated epoch at width %1").arg(map.cells.at(cell).width);
  return spec;
}

ChartSpec MapCharts::by_width(const MapResult& map, std::size_t cell) {
  if (!subject_of(map.experiment).has_width)
    return {.title = tr("By width"),
            .empty = qt(Note("This model has one size. To vary it, put the word width in its call."))};
  ChartSpec spec = slice(map, cells_sharing(map, cell, &Cell::batch), &Cell::width, tr("Model width"));
  spec.title =
      map.cells.empty() ? tr("By width") : tr("Estimated epoch at batch %1").arg(map.cells.at(cell).batch);
  return spec;
}

ChartSpec MapCharts::by_samples(const MapResult& map) {
  ChartSpec spec = slice(map, map.sample_cells, &Cell::samples, tr("Samples"));
  spec.title = map.sample_cells.empty() ? tr("By sample count") : tr("Estimated epoch by sample count");
  return spec;
}

std::size_t MapCharts::richest_cell(const MapResult& map) {
  const auto measured_beside = [&](const Cell& cell) {
    return std::ranges::count_if(map.cells, [&](const Cell& other) {
      return other.status == CellStatus::measured && (other.batch == cell.batch || other.width == cell.width);
    });
  };
  if (map.cells.empty()) return 0;
  const std::size_t middle =
      ((map.grid.widths.size() - 1) / 2 * map.grid.batches.size()) + (map.grid.batches.size() / 2);
  const auto best = std::ranges::max_element(map.cells, {}, measured_beside);
  return measured_beside(*best) > measured_beside(map.cells[middle])
             ? static_cast<std::size_t>(best - map.cells.begin())
             : middle;
}

}  // namespace breakeven::ui
