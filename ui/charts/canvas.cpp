#include "ui/charts/canvas.h"

#include "ui/charts/painting.h"
#include "ui/charts/plot.h"

namespace breakeven::ui {

Canvas::Canvas(QPaintDevice& device, double scale) : painter_(std::make_unique<QCPPainter>(&device)) {
  painter_->setModes(QCPPainter::pmVectorized | QCPPainter::pmNoCaching | QCPPainter::pmNonCosmetic);
  painter_->scale(scale, scale);
}

Canvas::~Canvas() = default;

QPainter& Canvas::painter() { return *painter_; }

void Canvas::paint_chart(const QRect& area, const ChartSpec& spec, const Theme& theme) {
  const QRect rest = paint_heading(painter_.get(), area, spec, theme);
  if (!has_axes(spec)) {
    paint_without_axes(*painter_, rest, spec, theme);
    return;
  }
  Plot plot;
  plot.resize(rest.size());
  plot.show_spec(spec, theme, spec.x.span);
  painter_->save();
  painter_->translate(rest.topLeft());
  plot.toPainter(painter_.get(), rest.width(), rest.height());
  painter_->restore();
}

}  // namespace breakeven::ui
