#pragma once

#include <qcustomplot.h>

#include "ui/charts/spec.h"
#include "ui/theme/theme.h"

namespace breakeven::ui {

// The axes and data of a ChartSpec, by QCustomPlot. Only this room includes it.
class Plot : public QCustomPlot {
 public:
  explicit Plot(QWidget* parent = nullptr);

  // `window` is the part of the x axis to show; the y axis then fits what lies inside.
  void show_spec(const ChartSpec& spec, const Theme& theme, std::optional<Span> window = std::nullopt);

  [[nodiscard]] const ChartSpec& spec() const { return spec_; }
  [[nodiscard]] const Theme& look() const { return theme_; }
  [[nodiscard]] QRectF pixels_of(const QRectF& area) const;
  [[nodiscard]] const Box* box_at(const QPointF& pixel) const;
  // The values under the pointer.
  [[nodiscard]] QString tip_at(const QPointF& pixel) const;

 private:
  void add_line(const Line& line);
  void make_room_for_captions();
  void set_axis(QCPAxis& axis, const Axis& spec, Span values, bool exact);

  ChartSpec spec_;
  Theme theme_;
};

}  // namespace breakeven::ui
