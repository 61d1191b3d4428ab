#pragma once

#include <QCoreApplication>
#include <cmath>

#include "core/explain/answer.h"
#include "core/explain/typical_times.h"
#include "ui/charts/spec.h"

namespace breakeven::ui {

struct LossView {
  bool by_seconds = false;
  bool log = false;
  std::optional<Span> window;
};

// A race in mid-run. Contenders take turns, so each is shown where it was after `clock` seconds of its own
// training.
struct RaceMoment {
  double clock = HUGE_VAL;
  std::int64_t total_steps = 0;
};

// The charts of one race, running or finished. A result without contenders gives the empty states.
class RaceCharts {
  Q_DECLARE_TR_FUNCTIONS(RaceCharts)

 public:
  static ChartSpec loss(const Result& result, const LossView& view);
  // With a duel, the legend has the typical times that go with it.
  static ChartSpec time(const Result& result, const std::optional<Duel>& duel = std::nullopt);
  // The part that the answer names stands out.
  static ChartSpec phases(const Result& result, std::optional<Part> named);
  static ChartSpec learned(const Result& result, const std::optional<RaceMoment>& moment = {});
  // The lines of a script that take the time, on one contender.
  static ChartSpec lines(const Result& result, std::size_t contender);
  // From the original down to the best combination. The note names the moves that were not kept.
  static ChartSpec tuning(const Result& result);
  static ChartSpec lanes(const Result& result, const RaceMoment& moment);
  // Before any step.
  static ChartSpec start_line(const std::vector<Contender>& contenders, const QStringList& names);
  // One typical epoch, as it stands when the fastest has finished it.
  static ChartSpec finish(const Result& result, const std::optional<Duel>& duel);
  static ChartSpec data_preview(const Dataset& data);
  // Each trial's speed-up as a dot on the headline's interval.
  static ChartSpec trials(const Result& result, const std::optional<Duel>& duel);

  // At most a few hundred points, however many steps: each is the mean of its steps, with their range as a
  // band.
  static Line loss_line(const ContenderResult& contender, const LossView& view);

 private:
  static constexpr std::int64_t most_points = 200;

  // Why a chart is empty, before the race has ended and after.
  static QString waiting(const Result& result, const QString& before, const QString& after);
  static ChartSpec rows_of_bars(const QString& title, const QString& help);
  // Each contender's step as one bar of its parts.
  struct Piece {
    Key key;
    double seconds = 0;
  };
  static ChartSpec stacked_steps(const Result& result, const QString& help,
                                 const std::vector<QList<Piece>>& steps);
  static ChartSpec estimated_epochs(const Result& result, const std::optional<Duel>& duel);
  static QString early_end(const Result& result);
  static QString pace_of(const Result& result, double steps, double seconds);
  static ChartSpec activities(const Result& result);
  static ChartSpec step_times(const Result& result);
  static void add_curve(ChartSpec& spec, const Evaluation& answers, const Key& key);
  static void add_passage(ChartSpec& spec, const Evaluation& answers, const QString& name);
  static Lane lane_of(const Result& result, std::size_t index, const RaceMoment& moment);
};

// A unit in which a time reads well.
struct TimeUnit {
  QString name;
  double per_second = 1;
};
TimeUnit unit_for(double longest_seconds);
// "0.999 s" beside "1.27 s", so that a class can divide them.
QString seconds_among(double seconds, const Times& all);

}  // namespace breakeven::ui
