#include "ui/charts/inks.h"
#include "ui/charts/race_charts.h"
#include "ui/theme/qt_text.h"

namespace breakeven::ui {

ChartSpec RaceCharts::trials(const Result& result) {
  ChartSpec spec{
      .title = tr("Will it hold next time?"),
      .help =
          tr("The race is trial 1. The others repeat it briefly in fresh processes, which have other luck. "
             "From three trials on, the band is where the next run should fall 19 times in 20."),
      .x = {.label = tr("Trial"), .whole = true, .grid = false},
      .y = {.label = tr("Speed-up")}};
  double last = static_cast<double>(result.experiment.trials.value_or(0));
  for (const Verdict& verdict : result.verdicts)
    last = std::max({last, static_cast<double>(verdict.trials), 3.0});
  spec.x.span = Span{0.5, last + 0.5};
  for (const Verdict& verdict : result.verdicts) {
    if (!verdict.speedup || !verdict.low || !verdict.high) continue;
    // A lone rival is shown on the winner's scale, as the headline has it.
    const bool turned = result.verdicts.size() == 1 && verdict.call == Call::slower;
    const auto shown = [&](double ratio) { return turned ? 1 / ratio : ratio; };
    const auto level = [&](double ratio) { return QList<double>(2, shown(ratio)); };
    const std::int64_t subject = turned ? 0 : verdict.contender;
    const Ink ink = inks_of(result).value(subject);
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
    if (result.verdicts.size() > 1) spec.legend << Key{name, ink, true};
    spec.note =
        verdict.covers_next_run ? tr("The band is for the next run.") : tr("The band is for this run only.");
  }
  if (spec.lines.isEmpty()) spec.empty = tr("There is no verdict to confirm.");
  return spec;
}

}  // namespace breakeven::ui
