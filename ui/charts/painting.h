#pragma once

#include <QPainter>

#include "ui/charts/spec.h"
#include "ui/theme/theme.h"

// The parts of a chart that need no axes.
namespace breakeven::ui {

QColor colour_of(const Ink& ink, const Theme& theme);
QPen pen_of(const Ink& ink, const Theme& theme, double weight = 1);
void paint_box(QPainter& painter, const QRectF& area, const Ink& ink, Qt::BrushStyle hatch,
               const Theme& theme);

// The shape that goes with an ink: to be seen against that ink, or else in it.
void paint_mark(QPainter& painter, const QPointF& centre, const Ink& ink, const Theme& theme,
                bool against_ink = true);
void paint_key(QPainter& painter, const QRectF& swatch, const Key& key, const Theme& theme);
// Black or white, whichever can be read on it.
QColor writing_on(const QColor& fill);
void paint_lanes(QPainter& painter, const QRect& area, const QList<Lane>& lanes, const Theme& theme);

void paint_sketches(QPainter& painter, const QRect& area, const QList<Sketch>& sketches, const Theme& theme);

// Paints the title, the note and the legend at the top of `area`, and returns what is left below. With a null
// painter it only measures. `reserved` pixels at the right of the title stay free for buttons.
QRect paint_heading(QPainter* painter, const QRect& area, const ChartSpec& spec, const Theme& theme,
                    int reserved = 0);

[[nodiscard]] bool has_axes(const ChartSpec& spec);
// The empty state, the lanes, the pictures, the passages or the sketches.
void paint_without_axes(QPainter& painter, const QRect& area, const ChartSpec& spec, const Theme& theme);

}  // namespace breakeven::ui
