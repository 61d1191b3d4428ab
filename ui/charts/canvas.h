#pragma once

#include <QPainter>
#include <memory>

#include "ui/charts/spec.h"
#include "ui/theme/theme.h"

class QCPPainter;

namespace breakeven::ui {

// Paints charts outside the window: into an image, an SVG or a PDF.
class Canvas {
 public:
  Canvas(QPaintDevice& device, double scale);
  Canvas(const Canvas&) = delete;
  Canvas& operator=(const Canvas&) = delete;
  ~Canvas();

  QPainter& painter();
  void paint_chart(const QRect& area, const ChartSpec& spec, const Theme& theme);

 private:
  std::unique_ptr<QCPPainter> painter_;
};

}  // namespace breakeven::ui
