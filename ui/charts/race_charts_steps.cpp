// Where a step's time goes.
#include "core/basics/format.h"
#include "ui/charts/race_charts.h"
#include "ui/theme/qt_text.h"

namespace breakeven::ui {

ChartSpec RaceCharts::rows_of_bars(const QString& title, const QString& help) {
  return {.title = title,
          .help = help,
          .x = {.from_zero = true, .grid = false, .ticks = Ticks()},
          .y = {.reversed = true, .grid = false, .ticks = Ticks()}};
}

ChartSpec RaceCharts::stacked_steps(const Result& result, const QString& help,
                                    const std::vector<QList<Piece>>& steps) {
  constexpr double least_share_with_key = 0.01;
  ChartSpec spec = rows_of_bars(tr("Where a step's time goes"), help);
  double row = 0;
  double longest = 0;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    double total = 0;
    for (const Piece& piece : steps[i]) total += piece.seconds;
    if (total <= 0) continue;
    const QString name = qt(result.contenders[i].title());
    QString figures = qt(format_seconds(total));
    double left = 0;
    for (const auto& [key, seconds] : steps[i]) {
      if (key.outlined) figures = tr("%1 of %2").arg(qt(format_seconds(seconds)), figures);
      if (seconds <= 0) continue;
      const QString share = qt(format_percent(seconds / total));
      if (seconds >= least_share_with_key * total &&
          std::ranges::count(spec.legend, key.name, &Key::name) == 0)
        spec.legend << key;
      spec.boxes << Box{
          .area = {left, row + 0.5, seconds, 0.46},
          .ink = key.ink,
          .hatch = key.hatch,
          .text = share,
          .tip = QString("%1\n%2: %3 (%4)").arg(name, key.name, qt(format_seconds(seconds)), share),
          .marked = key.marked,
          .outlined = key.outlined};
      left += seconds;
    }
    spec.captions << Caption{{0, row + 0.5}, name, Qt::AlignRight | Qt::AlignTop, figures};
    longest = std::max(longest, total);
    ++row;
  }
  spec.x.span = Span{-0.005 * longest, 1.005 * longest};
  spec.y.span = Span{0, std::max(row, 2.0)};
  spec.least_height = 5.4 + (2.7 * std::max(row, 2.0));
  if (row == 0)
    spec.empty = waiting(result, tr("After the race, one step is split into its parts here."),
                         tr("No step was split into its parts."));
  return spec;
}

ChartSpec RaceCharts::phases(const Result& result, std::optional<Part> named) {
  if (is_script(result.experiment)) return activities(result);
  std::vector<QList<Piece>> steps;
  for (const ContenderResult& contender : result.contenders) {
    QList<Piece>& pieces = steps.emplace_back();
    for (const auto& [part, seconds] : step_parts(result, contender))
      pieces << Piece{{.name = qt(part_title(part)),
                       .ink = {Ink::part, static_cast<int>(part)},
                       .outlined = part == named},
                      seconds};
  }
  return stacked_steps(result,
                       tr("A step trains on one batch. Fixed overhead is what handing over its operations "
                          "costs, however small they are. The shares come from a short pass after the "
                          "race, and the length of a bar from the race's time per epoch."),
                       steps);
}

}  // namespace breakeven::ui
