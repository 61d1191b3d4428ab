#pragma once

#include <QCoreApplication>

#include "core/lessons/lesson_run.h"
#include "core/reports/comparison.h"
#include "ui/charts/spec.h"

namespace breakeven::ui {

// Charts of several races: a lesson's, a class's, or a selection from the library.
class GroupCharts {
  Q_DECLARE_TR_FUNCTIONS(GroupCharts)

 public:
  static ChartSpec lesson(const LessonRun& run);
  static ChartSpec times(const Comparison& comparison);
  // Each result's winner and margin.
  static ChartSpec ranking(const Comparison& comparison);
  // This race's computer among recorded ones that took the same steps.
  static ChartSpec peers(const Result& result, const std::vector<Result>& recorded);
  static ChartSpec overview(const Comparison& comparison);
  // Every contender's loss against time. Empty with more curves than colours, or with unlike losses.
  static ChartSpec losses(const Comparison& comparison);

 private:
  static ChartSpec descents(const LessonRun& run);
};

}  // namespace breakeven::ui
