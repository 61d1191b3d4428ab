#include <QFontMetrics>
#include <cmath>

#include "ui/charts/painting.h"

namespace breakeven::ui {
namespace {

constexpr double most_doublings = 14;  // of a batch or a layer that fills its room

double doublings_of(std::int64_t count) {
  return std::clamp(std::log2(static_cast<double>(count)), 0.0, most_doublings);
}

// One tile for each sample, in a square that grows with each doubling.
void paint_batch(QPainter& painter, const QRectF& room, const Sketch& sketch, const Theme& theme) {
  const double side =
      std::min(room.width(), room.height()) * (0.3 + (0.7 * doublings_of(sketch.batch) / most_doublings));
  const auto columns = static_cast<std::int64_t>(std::ceil(std::sqrt(static_cast<double>(sketch.batch))));
  const double pitch = side / static_cast<double>(columns);
  const QPointF corner = room.center() - QPointF(side / 2, side / 2);
  const QColor colour = theme.tint(theme.muted, 0.8);
  if (pitch < 1.5) {
    painter.fillRect(QRectF(corner, QSizeF(side, side)), colour);
    return;
  }
  const double tile = pitch - std::clamp(pitch / 8, 0.6, 2.0);
  const bool shows_samples = tile >= 6 && !sketch.samples.isEmpty();
  painter.setRenderHint(QPainter::SmoothPixmapTransform);
  for (std::int64_t i = 0; i < sketch.batch; ++i) {
    const std::int64_t row = i / columns;
    const QRectF place(corner + (pitch * QPointF(static_cast<double>(i % columns), static_cast<double>(row))),
                       QSizeF(tile, tile));
    if (shows_samples) {
      painter.drawImage(place, sketch.samples[i % sketch.samples.size()]);
    } else {
      painter.fillRect(place, colour);
    }
  }
}

// A layer gets one more dot for each doubling of its units.
void paint_network(QPainter& painter, const QRectF& room, const QList<std::int64_t>& layers,
                   const Theme& theme) {
  const double pitch = std::min(room.height() / (most_doublings - 1), 1.6 * theme.em);
  const double apart = room.width() / static_cast<double>(layers.size());
  QList<QPolygonF> columns;
  for (const std::int64_t units : layers) {
    const int dots = std::max(qRound(doublings_of(units)) - 1, 1);
    const double x = room.left() + (apart * (static_cast<double>(columns.size()) + 0.5));
    QPolygonF& column = columns.emplace_back();
    for (int dot = 0; dot < dots; ++dot)
      column << QPointF(x, room.center().y() + (pitch * (dot - ((dots - 1) / 2.0))));
  }
  QList<QLineF> links;
  for (qsizetype i = 1; i < columns.size(); ++i) {
    for (const QPointF& from : columns[i - 1]) {
      for (const QPointF& to : columns[i]) links << QLineF(from, to);
    }
  }
  QColor faint = theme.accent;
  faint.setAlphaF(0.2F);
  painter.setPen(QPen(faint, std::max(pitch / 16, 0.5)));
  painter.drawLines(links);
  painter.setPen(Qt::NoPen);
  painter.setBrush(theme.accent);
  const double radius = std::min(0.36 * pitch, 0.3 * apart);
  for (const QPolygonF& column : columns) {
    for (const QPointF& dot : column) painter.drawEllipse(dot, radius, radius);
  }
}

void paint_sketch(QPainter& painter, QRectF area, const Sketch& sketch, const Theme& theme) {
  const auto write = [&](const QRectF& line, const QString& text, const QColor& colour) {
    painter.setPen(colour);
    painter.drawText(line, Qt::AlignCenter | Qt::TextDontClip,
                     painter.fontMetrics().elidedText(text, Qt::ElideRight, qRound(line.width())));
  };
  if (!sketch.title.isEmpty()) {
    const bool is_narrow = area.width() < 13 * theme.em;
    painter.setFont(theme.font(is_narrow ? 1 : 1.25, true));
    const QRectF room(area.topLeft(),
                      QSizeF(area.width(), painter.fontMetrics().height() * (is_narrow ? 2 : 1)));
    painter.setPen(theme.text);
    painter.drawText(room, Qt::AlignCenter | Qt::TextWordWrap, sketch.title);
    area.setTop(room.bottom());
  }
  painter.setFont(theme.font(area.height() > 14 * theme.em && area.width() > 30 * theme.em ? 1.25 : 0.92));
  const double line = painter.fontMetrics().height();
  const auto draw_part = [&](const QRectF& part, bool is_batch) {
    const QRectF room = part.adjusted(0, 0, 0, -line);
    if (is_batch) {
      paint_batch(painter, room, sketch, theme);
    } else {
      paint_network(painter, room, sketch.layers, theme);
    }
    write({room.bottomLeft(), QSizeF(part.width(), line)},
          is_batch ? sketch.batch_words : sketch.network_words, theme.muted);
  };
  if (sketch.layers.isEmpty()) {
    draw_part(area, true);
    return;
  }
  const bool is_upright = area.height() > 0.6 * area.width();
  QRectF first = area;
  QRectF second = area;
  if (is_upright) {
    first.setHeight(0.46 * area.height());
    second.setTop(first.bottom() + (line / 3));
  } else {
    first.setWidth(0.34 * area.width());
    second.setLeft(first.right());
  }
  draw_part(first, true);
  draw_part(second, false);
}

}  // namespace

void paint_sketches(QPainter& painter, const QRect& area, const QList<Sketch>& sketches, const Theme& theme) {
  const double width = area.width() / static_cast<double>(sketches.size());
  const double gap = sketches.size() > 1 ? 0.6 * theme.em : 0;
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  double left = area.left();
  for (const Sketch& sketch : sketches) {
    paint_sketch(
        painter,
        {left + gap, static_cast<double>(area.top()), width - (2 * gap), static_cast<double>(area.height())},
        sketch, theme);
    left += width;
  }
  painter.restore();
}

}  // namespace breakeven::ui
