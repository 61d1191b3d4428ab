#pragma once

#include <QFrame>
#include <functional>

#include "ui/charts/spec.h"
#include "ui/theme/theme.h"

class QAbstractButton;
class QHBoxLayout;
class QToolButton;

namespace breakeven::ui {

class Plot;

// A chart in the window: hover for values, scroll to zoom, drag to move, double-click to reset. From
// the keyboard: + - 0 and the arrows, which on a map pick a cell for Enter.
class ChartView : public QFrame {
  Q_OBJECT

 public:
  // Gets the part of the x axis that is shown, so that a long curve can be thinned to just that.
  using Source = std::function<ChartSpec(std::optional<Span>)>;

  explicit ChartView(Source source, QWidget* parent = nullptr);

  // Asks the source again. A hidden chart waits until it is shown.
  void refresh();
  void reset_zoom();
  // Of its type and lines, against the window's.
  void set_scale(double scale);
  // To the left of those added before.
  void add_button(QAbstractButton* button);

  [[nodiscard]] const ChartSpec& spec() const { return spec_; }
  [[nodiscard]] std::optional<Span> zoom() const { return zoom_; }
  // Where the box with this id is, in this widget's coordinates.
  [[nodiscard]] QRect place_of(int id) const;

 signals:
  void box_clicked(int id);

 protected:
  bool event(QEvent* event) override;
  bool eventFilter(QObject* watched, QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  [[nodiscard]] QRect inside() const;
  [[nodiscard]] Theme look() const;
  void zoom_to(Span span);
  void pick_towards(QPointF direction);

  Source source_;
  ChartSpec spec_;
  Plot* plot_;
  QWidget* buttons_;
  QHBoxLayout* button_row_;
  QToolButton* reset_;
  std::optional<Span> zoom_;
  Span whole_;
  double drag_from_ = 0;
  double scale_ = 1;
  qsizetype picked_ = 0;  // among the boxes
};

}  // namespace breakeven::ui
