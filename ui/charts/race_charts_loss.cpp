#include <cmath>

#include "core/explain/timeline.h"
#include "ui/charts/inks.h"
#include "ui/charts/race_charts.h"
#include "ui/theme/qt_text.h"

namespace breakeven::ui {

Line RaceCharts::loss_line(const ContenderResult& contender, const LossView& view) {
  const Timeline timeline(contender.rounds);
  const auto step_at = [&](double x) {
    return std::llround(std::clamp(view.by_seconds ? timeline.step_at(x) : x, 0.0,
                                   static_cast<double>(contender.losses.size())));
  };
  const std::int64_t first = view.window ? std::max<std::int64_t>(step_at(view.window->low) - 2, 0) : 0;
  const std::int64_t last = std::min<std::int64_t>(view.window ? step_at(view.window->high) + 1 : INT64_MAX,
                                                   std::ssize(contender.losses));
  const std::int64_t size = ((last - first) / (2 * most_points) > 0 ? (last - first) / most_points : 1);
  Line line{qt(contender.title())};
  for (std::int64_t start = first; start < last; start += size) {
    const auto part = std::span(contender.losses).subspan(start, std::min(size, last - start));
    // The mean of a long stretch comes from 256 of its steps. The band shows every spike.
    const std::size_t stride = (part.size() / 256) + 1;
    double sum = 0;
    double count = 0;
    for (std::size_t i = 0; i < part.size(); i += stride, ++count) sum += part[i];
    const auto [low, high] = std::ranges::minmax(part);
    const double step = static_cast<double>(start) + (static_cast<double>(part.size() + 1) / 2);
    line.x << (view.by_seconds ? timeline.seconds_at(step) : step);
    line.y << sum / count;
    if (size == 1) continue;
    line.low << low;
    line.high << high;
  }
  return line;
}

ChartSpec RaceCharts::loss(const Result& result, const LossView& view) {
  ChartSpec spec{.title = tr("Loss"),
                 .help = tr("The loss says how wrong the model still is; here it is the %1. By step the "
                            "curves coincide, which shows that all did the same work.")
                             .arg(qt(loss_title(result.experiment))),
                 .x = {.label = view.by_seconds ? tr("Seconds of training") : tr("Step"),
                       .from_zero = true,
                       .whole = !view.by_seconds,
                       .span = view.window},
                 .y = {.label = tr("Loss"), .log = view.log},
                 .zoomable = true};
  const QList<Ink> inks = inks_of(result);
  for (int i = 0; i < std::ssize(result.contenders); ++i) {
    Line line = loss_line(result.contenders[i], view);
    line.ink = inks.value(i);
    // By step the curves coincide, so the first is wide and shows beneath the others.
    line.weight = i == 0 && !view.by_seconds && result.contenders.size() > 1 ? 1.7 : 1;
    spec.legend << Key{line.name, line.ink, true};
    if (!result.contenders[i].losses.empty()) spec.lines << line;
  }
  if (spec.lines.isEmpty())
    spec.empty = waiting(result, tr("The loss falls here as the model learns."), tr("No step was finished."));
  return spec;
}

}  // namespace breakeven::ui
