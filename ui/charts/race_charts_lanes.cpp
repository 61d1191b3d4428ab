#include "core/basics/encoding.h"
#include "core/explain/timeline.h"
#include "core/explain/typical_times.h"
#include "ui/charts/inks.h"
#include "ui/charts/race_charts.h"
#include "ui/theme/qt_text.h"

namespace breakeven::ui {

QString RaceCharts::pace_of(const Result& result, double steps, double seconds) {
  if (seconds <= 0) return {};
  const QString rate = is_script(result.experiment) ? tr("%1 steps/s") : tr("%1 samples/s");
  return rate.arg(qt(format_figure(samples_in(result, steps) / seconds)));
}

Lane RaceCharts::lane_of(const Result& result, std::size_t index, const RaceMoment& moment) {
  const ContenderResult& contender = result.contenders[index];
  const double seconds = std::min(moment.clock, contender.training_seconds());
  const double steps = seconds > 0 ? Timeline(contender.rounds).step_at(seconds) : 0;
  const double progress = steps / static_cast<double>(std::max<std::int64_t>(moment.total_steps, 1));

  return {.name = qt(contender.title()),
          .ink = inks_of(result).value(static_cast<qsizetype>(index)),
          .progress = progress,
          .standing = contender.status == Status::failed ? tr("Failed")
                      : progress >= 1                    ? tr("Finished")
                                                         : qt(format_percent(std::min(progress, 0.99))),
          .clock = qt(format_seconds(seconds)),
          .pace = pace_of(result, steps, seconds),
          .hatch = contender.mistimed() ? Qt::BDiagPattern : Qt::NoBrush};
}

ChartSpec RaceCharts::lanes(const Result& result, const RaceMoment& moment) {
  ChartSpec spec{.title = tr("The race"),
                 .note = result.sequential ? tr("They run one after the other, through the same work.")
                                           : tr("They take turns; each is drawn by its own training time."),
                 .help = tr("All train the same model on the same batches. A clock runs only while its "
                            "contender trains, so start-up is not in it."),
                 .least_height = 4.8 + (2.3 * static_cast<double>(result.contenders.size()))};
  for (std::size_t i = 0; i < result.contenders.size(); ++i) spec.lanes << lane_of(result, i, moment);
  if (spec.lanes.isEmpty())
    spec.empty = tr("Each contender gets a lane here, and the faster one pulls ahead.");
  return spec;
}

ChartSpec RaceCharts::finish(const Result& result, const std::optional<Duel>& duel) {
  ChartSpec spec = lanes(result, {.total_steps = planned_steps(result)});
  const Times times = typical_times(result, duel);
  double shortest = HUGE_VAL;
  for (std::size_t i = 0; i < times.size(); ++i) {
    if (!objection(result, result.contenders[i])) shortest = std::min(shortest, times[i].value_or(HUGE_VAL));
  }
  if (shortest == HUGE_VAL) return spec;
  for (std::size_t i = 0; i < times.size(); ++i) {
    const ContenderResult& contender = result.contenders[i];
    const double seconds = times[i].value_or(0);
    if (seconds <= 0 || contender.status == Status::failed) continue;
    Lane& lane = spec.lanes[static_cast<qsizetype>(i)];
    lane.progress = std::min(shortest / seconds, 1.0);
    lane.standing = qt(format_percent(lane.progress));
    lane.clock =
        (contender.epochs.empty() && result.has_epochs() ? "≈ " : "") + seconds_among(seconds, times);
    lane.pace = pace_of(result, static_cast<double>(result.has_epochs() ? result.epoch_steps(contender) : 1),
                        seconds);
    if (!duel || !duel->decided() || i != duel->winner()) continue;
    lane.standing = times.size() == 2
                        ? qt(Note("{ratio:ratio}× faster", duel->ratio()))
                        : tr("%1× faster than %2")
                              .arg(qt(format_ratio(duel->ratio())),
                                   qt(shortened(worded(result.contenders.at(duel->loser()).title()), 28)));
  }
  spec.note = result.has_epochs() ? tr("A typical epoch, and how far each is when the fastest has done it.")
                                  : tr("A typical step, and how far each is when the fastest has done it.");
  spec.help =
      tr("The times come from the same rounds and trials as the headline, so dividing them gives its "
         "speed-up. Start-up is left out.");
  return spec;
}

ChartSpec RaceCharts::start_line(const std::vector<Contender>& contenders, const QStringList& names) {
  ChartSpec spec{.title = tr("Who races"), .least_height = 3.6 + (2.3 * static_cast<double>(names.size()))};
  const QList<Ink> inks = inks_of(contenders);
  for (qsizetype i = 0; i < names.size(); ++i)
    spec.lanes << Lane{.name = names[i], .ink = inks.value(i), .clock = "?"};
  if (names.isEmpty()) spec.empty = tr("Each contender gets a lane here, and the faster one pulls ahead.");
  return spec;
}

}  // namespace breakeven::ui
