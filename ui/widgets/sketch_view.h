#pragma once

#include <QWidget>

#include "ui/charts/spec.h"

namespace breakeven::ui {

// The form's small drawing of one batch and the network.
class SketchView : public QWidget {
  Q_OBJECT

 public:
  SketchView();
  void show_spec(const ChartSpec& spec);
  [[nodiscard]] const ChartSpec& spec() const { return spec_; }

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  ChartSpec spec_;
};

}  // namespace breakeven::ui
