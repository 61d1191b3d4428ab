#include "ui/charts/inks.h"
#include "ui/charts/race_charts.h"
#include "ui/theme/qt_text.h"

namespace breakeven::ui {

ChartSpec RaceCharts::trials(const Result& result, const std::optional<Duel>& duel) {
  ChartSpec spec{
      .title = tr("Will it hold next time?"),
      .help =
          tr("The race is trial 1. The others repeat it briefly in fresh processes, which have other luck. "
             "From three trials on, the band is where the next run should fall 19 times in 20."),
      .x = {.label = tr("Trial"), .whole = true, .grid = false},
      .y = {.label = tr("Speed-up")}};
  if (!duel || !duel->verdict.speedup || !duel->verdict.low || !duel->verdict.high) {
    spec.empty = tr("There is no verdict to confirm.");
    return spec;
  }
  const Verdict& verdict = duel->verdict;
  const auto last =
      static_cast<double>(std::max<std::int64_t>({result.experiment.trials.value_or(0), verdict.trials, 3}));
  spec.x.span = Span{0.5, last + 0.5};
  // On the winner's scale, as the headline has it.
  const bool turned = verdict.call == Call::slower;
  const auto shown = [&](double ratio) { return turned ? 1 / ratio : ratio; };
  const auto level = [&](double ratio) { return QList<double>(2, shown(ratio)); };
  const std::size_t subject = turned ? duel->against : duel->rival();
  const Ink ink = inks_of(result).value(static_cast<qsizetype>(subject));
  const QString name = qt(result.contenders.at(subject).title());
  spec.lines << Line{name,
                     ink,
                     {0.5, last + 0.5},
                     level(*verdict.speedup),
                     level(turned ? *verdict.high : *verdict.low),
                     level(turned ? *verdict.low : *verdict.high),
                     true,
                     false,
                     0.6};
  Line dots{.name = name, .ink = ink, .connected = false, .markers = true, .weight = 3};
  for (const double ratio : verdict.trials > 1 ? verdict.trial_speedups : std::vector{*verdict.speedup}) {
    dots.x << static_cast<double>(dots.x.size() + 1);
    dots.y << shown(ratio);
  }
  spec.lines << dots;
  if (result.contenders.size() > 2) spec.legend << Key{name, ink, true};
  spec.note =
      verdict.covers_next_run ? tr("The band is for the next run.") : tr("The band is for this run only.");
  return spec;
}

}  // namespace breakeven::ui
