#include "core/basics/encoding.h"
#include "core/basics/format.h"
#include "core/explain/script_sentences.h"
#include "ui/charts/inks.h"
#include "ui/charts/race_charts.h"
#include "ui/theme/qt_text.h"

namespace breakeven::ui {

namespace {

// Related activities share a colour, and a hatch tells them apart.
Key key_of(Activity activity) {
  static const std::map<Activity, std::pair<Part, bool>> looks{
      {Activity::loader, {Part::feeding, false}},      {Activity::copies, {Part::feeding, true}},
      {Activity::forward, {Part::arithmetic, false}},  {Activity::backward, {Part::arithmetic, true}},
      {Activity::optimizer, {Part::optimizer, false}}, {Activity::waits, {Part::exchange, false}},
      {Activity::validation, {Part::overhead, false}}, {Activity::saving, {Part::overhead, true}}};
  Key key{.name = qt(activity_title(activity)), .ink = {Ink::neutral, 0, 0.5}, .marked = false};
  if (!looks.contains(activity)) return key;
  const auto [part, is_second] = looks.at(activity);
  key.ink = {Ink::part, static_cast<int>(part), is_second ? 0.7 : 1};
  key.hatch = is_second ? Qt::BDiagPattern : Qt::NoBrush;
  return key;
}

}  // namespace

ChartSpec RaceCharts::activities(const Result& result) {
  std::vector<QList<Piece>> steps;
  for (const ContenderResult& contender : result.contenders) {
    const double total = step_seconds(result, contender).value_or(0);
    QList<Piece>& pieces = steps.emplace_back();
    for (const auto& [activity, share] : contender.activities)
      pieces << Piece{key_of(activity), share * total};
  }
  return stacked_steps(
      result,
      tr("A step here has its share of what an epoch pays once, such as validation. The shares "
         "come from a short pass after the race, and the length of a bar from the race."),
      steps);
}

ChartSpec RaceCharts::lines(const Result& result, std::size_t contender) {
  constexpr double most_rows = 5;
  ChartSpec spec = rows_of_bars(tr("The lines that take the time"),
                                tr("Each line has the time of all that it calls in libraries. The colours "
                                   "are those of the step's parts."));
  static const ContenderResult nobody;
  const ContenderResult& shown = contender < result.contenders.size() ? result.contenders[contender] : nobody;
  double row = 0;
  for (const BlamedLine& line : shown.lines) {
    if (line.source.empty() || row == most_rows) continue;
    const Key key = key_of(line.activity);
    const QString source = qt(printable(line.source));
    const QString number = line.file != result.experiment.script.name()
                               ? QString("%1:%2").arg(qt(printable(line.file))).arg(line.line)
                           : line.cell ? QString("[%1] %2").arg(*line.cell).arg(line.line)
                                       : QString::number(line.line);
    spec.boxes << Box{.area = {0, row + 0.68, line.share, 0.24},
                      .ink = key.ink,
                      .hatch = key.hatch,
                      .tip = QString("%1\n%2\n%3").arg(qt(place_of(line)), source, key.name)};
    spec.captions << Caption{{0, row + 0.7},
                             number + "   " + source,
                             Qt::AlignRight | Qt::AlignTop,
                             qt(format_percent(line.share))};
    ++row;
  }
  if (row > 0) spec.note = qt(about(shown.title(), foreign(result.experiment.script.name())));
  spec.x.span = Span{-0.005, 1.005};
  spec.y.span = Span{0, std::max(row, 3.0)};
  spec.least_height = 5 + (2.1 * row);
  if (row == 0)
    spec.empty = waiting(result, tr("After the race, the script's slowest lines appear here."),
                         tr("No line was measured."));
  return spec;
}

// For a loop without epochs, or with epochs of one step.
ChartSpec RaceCharts::step_times(const Result& result) {
  ChartSpec spec{.title = tr("Time per step"),
                 .help = tr("Each point is the mean of one round. Start-up is left out."),
                 .x = {.label = tr("Step"), .from_zero = true, .whole = true},
                 .y = {.from_zero = true},
                 .zoomable = true};
  double longest = 0;
  for (const ContenderResult& contender : result.contenders)
    longest = std::max(longest, step_seconds(result, contender).value_or(0));
  const TimeUnit unit = unit_for(longest);
  spec.y.label = unit.name;
  for (int i = 0; i < std::ssize(result.contenders); ++i) {
    Line line{.name = qt(result.contenders[i].title()), .ink = inks_of(result).value(i), .markers = true};
    double steps = 0;
    for (const Round& round : result.contenders[i].rounds) {
      steps += static_cast<double>(round.steps);
      if (!round.counts) continue;
      line.x << steps;
      line.y << round.seconds / static_cast<double>(round.steps) * unit.per_second;
    }
    spec.legend << Key{line.name, line.ink, true};
    if (!line.x.isEmpty()) spec.lines << line;
  }
  if (spec.lines.isEmpty())
    spec.empty = waiting(result, tr("The time of a step appears here."), tr("Nothing was timed."));
  return spec;
}

}  // namespace breakeven::ui
