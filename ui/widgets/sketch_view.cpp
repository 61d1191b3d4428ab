#include "ui/widgets/sketch_view.h"

#include "ui/charts/painting.h"
#include "ui/theme/qt_text.h"

namespace breakeven::ui {

SketchView::SketchView() {
  setObjectName("sketch");
  setFixedHeight(qRound(theme().em * 8.6));
}

void SketchView::show_spec(const ChartSpec& spec) {
  spec_ = spec;
  const Sketch sketch = spec.sketches.value(0);
  setAccessibleName(spec.title);
  setAccessibleDescription(sketch.batch_words + ", " + sketch.network_words);
  setToolTip(tooltip(spec.help));
  update();
}

void SketchView::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  if (!spec_.sketches.isEmpty()) paint_sketches(painter, rect(), spec_.sketches, theme());
}

}  // namespace breakeven::ui
