#include "core/basics/format.h"
#include "core/reports/ranking.h"
#include "ui/charts/group_charts.h"
#include "ui/charts/inks.h"
#include "ui/charts/race_charts.h"
#include "ui/theme/qt_text.h"

namespace breakeven::ui {
namespace {

struct Runner {
  QString name;
  Ink ink;
  double seconds = 0;
};

// How far each is when the fastest has finished.
QList<Lane> lanes_of(QList<Runner> runners) {
  std::ranges::stable_sort(runners, {}, &Runner::seconds);
  Times times;
  for (const Runner& runner : runners) times.emplace_back(runner.seconds);
  QList<Lane> lanes;
  for (const Runner& runner : runners) {
    const double progress = runners.front().seconds / runner.seconds;
    lanes << Lane{.name = runner.name,
                  .ink = runner.ink,
                  .progress = progress,
                  .standing = qt(format_percent(progress)),
                  .clock = seconds_among(runner.seconds, times)};
  }
  return lanes;
}

Ink ink_in(const Result& result, const Standing& standing) {
  return inks_of(result).value(static_cast<qsizetype>(standing.contender));
}

}  // namespace

ChartSpec GroupCharts::ranking(const Comparison& comparison) {
  QList<Runner> runners;
  bool has_epochs = true;
  for (const Standing& standing : ranking_of(comparison)) {
    const Result& result = comparison.results[standing.result];
    has_epochs = result.has_epochs();
    runners << Runner{qt(standing.title) + " · " + qt(result.contenders[standing.contender].title()),
                      ink_in(result, standing), standing.seconds};
  }
  return {.title = tr("The computers, fastest first"),
          .note = has_epochs ? tr("A typical epoch, and how far each is when the fastest has done it.")
                             : tr("A typical step, and how far each is when the fastest has done it."),
          .lanes = lanes_of(runners),
          .least_height = 6 + (3.7 * static_cast<double>(runners.size()))};
}

ChartSpec GroupCharts::peers(const Result& result, const std::vector<Result>& recorded) {
  QList<Runner> runners;
  const auto add = [&](const Result& race, const QString& form) {
    const double share = static_cast<double>(batch_of(race.experiment, race.data.shape)) /
                         static_cast<double>(race.data.shape.count);
    for (const Standing& standing : standings_in(race))
      runners << Runner{form.arg(qt(device_with_hosts(race.contenders[standing.contender]))),
                        ink_in(race, standing), standing.seconds * share};
  };
  add(result, tr("This race: %1"));
  for (const Result& race : recorded) add(race, tr("Recorded: %1"));
  return {.title = tr("Among recorded computers"),
          .note = tr("The same step, on each one's fastest device. They did not take turns."),
          .lanes = lanes_of(runners),
          .least_height = 4.8 + (2.3 * static_cast<double>(runners.size()))};
}

}  // namespace breakeven::ui
