#include "ui/charts/race_charts.h"

#include <cmath>

#include "core/basics/format.h"
#include "core/explain/typical_times.h"
#include "ui/charts/inks.h"
#include "ui/theme/qt_text.h"

namespace breakeven::ui {
namespace {

constexpr std::int64_t most_bars = 40;

Ticks numbers_up_to(std::int64_t last) {
  Ticks numbers;
  for (int number = 1; number <= last; ++number)
    numbers << std::pair(static_cast<double>(number), QString::number(number));
  return numbers;
}

}  // namespace

QString RaceCharts::waiting(const Result& result, const QString& before, const QString& after) {
  return result.contenders.empty() || result.status == Status::running ? before : after;
}

TimeUnit unit_for(double longest_seconds) {
  if (longest_seconds < 0.5) return {RaceCharts::tr("Milliseconds"), 1e3};
  return {RaceCharts::tr("Seconds"), 1};
}

QString seconds_among(double seconds, const Times& all) {
  const bool keeps_seconds = std::ranges::max(all) >= 1 && seconds < 1 && seconds >= 0.1;
  return keeps_seconds ? qt(format_figure(seconds)) + " s" : qt(format_seconds(seconds));
}

// For a race that is over and has finished no epoch.
ChartSpec RaceCharts::estimated_epochs(const Result& result, const std::optional<Duel>& duel) {
  const Times times = typical_times(result, duel);
  const double longest = std::ranges::max(times).value_or(0);
  const TimeUnit unit = unit_for(longest);
  ChartSpec spec{.title = tr("Time per epoch"),
                 .note = tr("No whole epoch was trained, so this is estimated from the rounds."),
                 .help = tr("An epoch is one pass over all the samples. Start-up is left out."),
                 .x = {.grid = false, .span = Span{-0.6, static_cast<double>(times.size()) - 0.4}},
                 .y = {.label = unit.name, .span = Span{0, 1.15 * longest * unit.per_second}}};
  Ticks names;
  for (int i = 0; i < std::ssize(times); ++i) {
    const QString name = qt(result.contenders[i].title());
    names << std::pair(static_cast<double>(i), name);
    const double seconds = times[i].value_or(0);
    if (seconds <= 0) continue;
    const QString figure = "≈ " + seconds_among(seconds, times);
    spec.boxes << Box{.area = {i - 0.35, 0, 0.7, seconds * unit.per_second},
                      .ink = inks_of(result).value(i),
                      .hatch = Qt::BDiagPattern,
                      .tip = name + "\n" + figure,
                      .marked = true};
    spec.captions << Caption{{static_cast<double>(i), seconds * unit.per_second}, figure, Qt::AlignTop};
  }
  spec.x.ticks = names;
  if (longest == 0) spec.empty = tr("Nothing was timed.");
  return spec;
}

QString RaceCharts::early_end(const Result& result) {
  const bool by_limit = result.status == Status::finished && result.sampled();
  const QString sentence = by_limit ? tr("The time limit ended the race after %1 of %2 epochs.")
                                    : tr("The race ended after %1 of %2 epochs.");
  return sentence.arg(qt(format_count(result.epochs_done())), qt(format_count(result.experiment.epochs)));
}

ChartSpec RaceCharts::time(const Result& result, const std::optional<Duel>& duel) {
  if (result.epoch_steps() == 1 && is_script(result.experiment)) return step_times(result);
  const bool is_over = !result.contenders.empty() && result.status != Status::running;
  if (is_over && result.epochs_done() == 0) return estimated_epochs(result, duel);
  ChartSpec spec{.title = tr("Time per epoch"),
                 .help = tr("An epoch is one pass over all the samples. Start-up is left out."),
                 .x = {.label = tr("Epoch"), .whole = true, .grid = false},
                 .y = {.from_zero = true},
                 .zoomable = true};
  double longest = 0;
  for (const ContenderResult& contender : result.contenders)
    longest = std::max(longest, epoch_seconds(result, contender).value_or(0));
  if (longest == 0)
    spec.empty =
        waiting(result, tr("The time of each pass over the samples appears here."), tr("Nothing was timed."));
  const std::int64_t planned = is_script(result.experiment) ? 0 : result.experiment.epochs;
  if (is_over && result.epochs_done() < planned) spec.note = early_end(result);
  const Times typical = is_over ? typical_times(result, duel) : Times(result.contenders.size());
  const TimeUnit unit = unit_for(longest);
  spec.y.label = unit.name;
  const auto count = static_cast<double>(result.contenders.size());
  const bool has_room_for_all =
      planned * std::ssize(result.contenders) <= most_bars || (!is_over && !result.sampled());
  const std::int64_t epochs =
      std::max<std::int64_t>({has_room_for_all ? planned : 0, result.epochs_done(), 1});
  const bool bars = epochs * std::ssize(result.contenders) <= most_bars || result.epochs_done() == 0;
  if (bars) spec.x.span = Span{0.45, static_cast<double>(epochs > most_bars ? 1 : epochs) + 0.55};
  if (bars && epochs <= 10) spec.x.ticks = numbers_up_to(epochs);
  bool estimated = false;
  for (int i = 0; i < std::ssize(result.contenders); ++i) {
    const ContenderResult& contender = result.contenders[i];
    const Ink ink = inks_of(result).value(i);
    const QString name = qt(contender.title());
    const std::optional<double> usual = typical[i];
    spec.legend << Key{usual ? tr("%1: typically %2").arg(name, seconds_among(*usual, typical)) : name, ink,
                       !bars};
    const auto add_bar = [&](std::int64_t epoch, double seconds, bool estimate) {
      const double height = seconds * unit.per_second;
      spec.boxes << Box{{static_cast<double>(epoch) - 0.42 + (0.84 * i / count), 0, 0.8 / count, height},
                        ink,
                        estimate ? Qt::BDiagPattern : Qt::NoBrush,
                        // No wider than its neighbours' labels, so that all fit or none.
                        height < 1 ? QString::number(height, 'f', 2) : qt(format_figure(height)),
                        (estimate ? tr("%1, epoch %2: about %3 (estimated)") : tr("%1, epoch %2: %3"))
                            .arg(name, QString::number(epoch), qt(format_seconds(seconds))),
                        {},
                        true};
      estimated |= estimate;
    };
    if (const auto guess = epoch_seconds(result, contender); bars && guess && contender.epochs.empty())
      add_bar(1, *guess, true);
    Line line{name, ink};
    const std::int64_t group = bars ? 1 : (std::ssize(contender.epochs) / (2 * most_points)) + 1;
    for (std::int64_t first = 0; first < std::ssize(contender.epochs); first += group) {
      const auto part =
          std::span(contender.epochs).subspan(first, std::min(group, std::ssize(contender.epochs) - first));
      double seconds = 0;
      for (const Epoch& epoch : part) seconds += epoch.seconds / static_cast<double>(part.size());
      if (bars) add_bar(first + 1, seconds, false);
      line.x << static_cast<double>(first + 1);
      line.y << seconds * unit.per_second;
    }
    if (!bars) spec.lines << line;
  }
  if (estimated)
    spec.legend << Key{tr("estimated from rounds"), {Ink::neutral, 0, 0.5}, false, Qt::BDiagPattern};
  return spec;
}

}  // namespace breakeven::ui
