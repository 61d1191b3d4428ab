#pragma once

#include "core/lessons/lesson_run.h"
#include "core/reports/chart_request.h"
#include "core/reports/report.h"
#include "ui/charts/race_charts.h"

namespace breakeven::ui {

// Everything that an export shows, so that it stands alone: what was run, where, and with what outcome.
struct Figure {
  HtmlReport text;
  QList<ChartSpec> charts;
  Table figures;        // for CSV
  QStringList heading;  // of a picture: the answer, then the lines under it

  QString subject;        // above that: what was trained, and in which size
  QStringList cautions;   // that may change the answer, without what to do about them
  QList<qsizetype> main;  // the charts of its slide

  void mark_as_recorded(const Record& record);
  // The same with some of its charts.
  [[nodiscard]] Figure only(const QList<qsizetype>& chosen) const;
  [[nodiscard]] Figure slide() const { return only(main); }
};

// "Recorded on 2026-12-25"
QString recorded_on(const Record& record);
// A warning without its advice, which is for whoever runs the race.
QString without_advice(const QString& warning);

// Loss, time, phases, what was learned, and the lanes.
Figure figure_of(const Result& result, const LossView& view, const std::optional<Change>& change = {});
// The heat map of one contender, then the times by batch, width and sample count through one cell.
Figure figure_of(const MapResult& map, std::size_t contender, std::size_t cell);
Figure figure_of(const Comparison& comparison);
Figure figure_of(const LessonRun& run);
// Refuses a kind of chart that the subject does not have.
Figure figure_of(const ChartRequest& request);

}  // namespace breakeven::ui
