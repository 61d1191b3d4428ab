#pragma once

#include <QCoreApplication>

#include "core/lessons/lesson.h"
#include "ui/charts/spec.h"

namespace breakeven::ui {

// Drawings of what is about to be trained.
class Sketches {
  Q_DECLARE_TR_FUNCTIONS(Sketches)

 public:
  // Without samples it takes the built-in digits, if those are its data. A script has nothing to draw.
  static ChartSpec of(const Experiment& experiment, const DataShape& shape,
                      const QList<QImage>& samples = {});
  // One for each of its races.
  static ChartSpec of(const Lesson& lesson);
};

}  // namespace breakeven::ui
