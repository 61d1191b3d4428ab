#include "ui/charts/painting.h"

#include <QFontMetrics>
#include <QTextLayout>
#include <cmath>

namespace breakeven::ui {
namespace {

// A font that stands in for Chinese has taller lines than the one that was measured.
constexpr int on_one_line = Qt::AlignVCenter | Qt::TextDontClip;

void paint_pictures(QPainter& painter, const QRect& area, const QList<PictureRow>& rows, const Theme& theme) {
  const QFontMetrics metrics(theme.font(0.85));
  const int gap = qRound(theme.em * 0.3);
  const bool captions = std::ranges::any_of(
      rows, [](const PictureRow& row) { return !row.pictures.value(0).caption.isEmpty(); });
  const int text_height =
      (captions ? metrics.height() : 0) + (rows[0].title.isEmpty() ? 0 : metrics.height());
  const int count = static_cast<int>(rows.size());
  // As many pictures as fit at a size that can be seen.
  const int tallest = std::max((area.height() / count) - text_height - gap, 8);
  int widest = 0;
  for (const PictureRow& row : rows) {
    for (const Picture& picture : row.pictures)
      widest = std::max(widest, metrics.horizontalAdvance(picture.caption));
  }
  const int columns = std::clamp(
      area.width() / (std::max(std::min(widest, qRound(theme.em * 6)),
                               std::min(tallest, qRound(theme.em * (rows[0].title.isEmpty() ? 2.6 : 4.4)))) +
                      gap),
      1, std::max(1, static_cast<int>(rows[0].pictures.size())));
  const int pitch = (area.width() + gap) / columns;
  const int side = std::min(tallest, pitch - gap);
  int top = area.top() + ((area.height() - (count * (side + text_height + gap))) / 2);
  painter.setFont(theme.font(0.85));
  painter.setRenderHint(QPainter::SmoothPixmapTransform, false);
  for (const PictureRow& row : rows) {
    if (!row.title.isEmpty()) {
      painter.setPen(theme.muted);
      painter.drawText(QRect(area.left(), top, area.width(), metrics.height() - 2), on_one_line,
                       metrics.elidedText(row.title, Qt::ElideMiddle, area.width()));
      top += metrics.height();
    }
    for (int i = 0; i < columns && i < row.pictures.size(); ++i) {
      const Picture& picture = row.pictures[i];
      const QRect frame(QPoint(area.left() + (i * pitch) + (captions ? (pitch - gap - side) / 2 : 0), top),
                        picture.image.size().scaled(side, side, Qt::KeepAspectRatio));
      // Enlarged here, because SVG and PDF readers would blur the pixels.
      painter.drawImage(
          frame, picture.image.width() < 64 ? picture.image.scaled(picture.image.size() * 6) : picture.image);
      painter.setPen(picture.wrong ? theme.danger : theme.text);
      painter.drawText(QRect(frame.center().x() - (pitch / 2), top + side, pitch, metrics.height()),
                       on_one_line | Qt::AlignHCenter,
                       metrics.elidedText(picture.caption, Qt::ElideRight, pitch));
    }
    top += side + gap + (captions ? metrics.height() : 0);
  }
}

// Each gets an equal share of the height, and as many whole lines as fit there.
void paint_passages(QPainter& painter, const QRect& area, const QList<Passage>& passages,
                    const Theme& theme) {
  const QFontMetrics metrics(theme.font(0.92));
  const int share = area.height() / static_cast<int>(passages.size());
  painter.setFont(theme.font(0.92));
  int start = area.top();
  for (const Passage& passage : passages) {
    int top = std::exchange(start, start + share);
    const auto write = [&](const QString& line, const QColor& colour) {
      painter.setPen(colour);
      painter.drawText(QRect(area.left(), top, area.width(), metrics.height()), on_one_line,
                       metrics.elidedText(line, Qt::ElideRight, area.width()));
      top += metrics.height();
    };
    if (!passage.title.isEmpty()) write(passage.title, theme.muted);
    QTextLayout layout(passage.text, theme.font(0.92));
    layout.beginLayout();
    for (QTextLine line; top + metrics.height() <= start && (line = layout.createLine()).isValid();) {
      line.setLineWidth(area.width());
      const bool last = top + (2 * metrics.height()) > start;
      write(passage.text.mid(line.textStart(), last ? -1 : line.textLength()).trimmed(), theme.text);
    }
    layout.endLayout();
  }
}

}  // namespace

QColor colour_of(const Ink& ink, const Theme& theme) {
  const QColor full = ink.family == Ink::contender ? theme.contenders.at(ink.index % theme.contenders.size())
                      : ink.family == Ink::part    ? theme.parts.at(ink.index % theme.parts.size())
                      : ink.family == Ink::text    ? theme.text
                                                   : theme.faint;
  return theme.tint(full, ink.strength);
}

QPen pen_of(const Ink& ink, const Theme& theme, double weight) {
  QPen pen(colour_of(ink, theme), theme.em / 6 * weight, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin);
  static const QList<QList<qreal>> dashes{{},     {3.5, 2}, {1, 1.5},           {5, 1.5, 1, 1.5},
                                          {7, 3}, {2, 3},   {4, 1, 1, 1, 1, 1}, {1, 4}};
  if (ink.family == Ink::contender && ink.index % dashes.size() > 0)
    pen.setDashPattern(dashes[ink.index % dashes.size()]);
  return pen;
}

// Hatches are drawn as lines, since Qt's pattern brushes neither scale nor export well.
void paint_box(QPainter& painter, const QRectF& area, const Ink& ink, Qt::BrushStyle hatch,
               const Theme& theme) {
  const QColor fill = colour_of(ink, theme);
  painter.fillRect(area, fill);
  if (hatch == Qt::NoBrush) return;
  QColor stroke = ink.strength > 0.7 && ink.family != Ink::neutral ? theme.surface : theme.muted;
  stroke.setAlphaF(0.45F);
  const double pitch = theme.em * 0.5;
  QPen pen(stroke, theme.em / (hatch == Qt::Dense7Pattern ? 8 : 12), Qt::SolidLine, Qt::FlatCap);
  if (hatch == Qt::Dense7Pattern) pen.setDashPattern({1, 3});
  painter.setPen(pen);
  for (int n = 1; n * pitch < std::min(area.width() + area.height(), 8000.0); ++n) {
    const double reach = n * pitch;
    painter.drawLine(QPointF(area.left() + std::max(0.0, reach - area.height()),
                             area.top() + std::min(reach, area.height())),
                     QPointF(area.left() + std::min(reach, area.width()),
                             area.top() + std::max(0.0, reach - area.width())));
  }
}

QColor writing_on(const QColor& fill) {
  return qGray(fill.rgb()) > 135 ? QColor(0x141A24) : QColor(Qt::white);
}

void paint_mark(QPainter& painter, const QPointF& centre, const Ink& ink, const Theme& theme,
                bool against_ink) {
  static const QList<QPolygonF> shapes{{},
                                       QList<QPointF>{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}},
                                       QList<QPointF>{{0, -1.2}, {1.2, 1}, {-1.2, 1}},
                                       QList<QPointF>{{0, -1.3}, {1.3, 0}, {0, 1.3}, {-1.3, 0}},
                                       QList<QPointF>{{0, 1.2}, {1.2, -1}, {-1.2, -1}},
                                       QList<QPointF>{{-1.3, -0.4}, {1.3, -0.4}, {1.3, 0.4}, {-1.3, 0.4}},
                                       QList<QPointF>{{-0.4, -1.3}, {0.4, -1.3}, {0.4, 1.3}, {-0.4, 1.3}},
                                       QList<QPointF>{{-1.1, -1.1}, {1.1, -1.1}, {-1.1, 1.1}, {1.1, 1.1}}};
  const QPolygonF& shape = shapes.at(ink.index % shapes.size());
  painter.save();
  painter.translate(centre);
  painter.scale(theme.em * 0.22, theme.em * 0.22);
  painter.setPen(Qt::NoPen);
  painter.setBrush(against_ink ? writing_on(colour_of(ink, theme)) : colour_of(ink, theme));
  shape.isEmpty() ? painter.drawEllipse(QPointF(), 1.1, 1.1) : painter.drawPolygon(shape);
  painter.restore();
}

void paint_key(QPainter& painter, const QRectF& swatch, const Key& key, const Theme& theme) {
  if (key.line) {
    painter.setPen(pen_of(key.ink, theme));
    painter.drawLine(QPointF(swatch.left(), swatch.center().y()),
                     QPointF(swatch.right(), swatch.center().y()));
  } else {
    paint_box(painter, swatch, key.ink, key.hatch, theme);
    if (key.marked && key.ink.family != Ink::neutral) paint_mark(painter, swatch.center(), key.ink, theme);
    painter.setPen(QPen(theme.text, theme.em / 7));
    if (key.outlined) painter.drawRect(swatch);
  }
}

QRect paint_heading(QPainter* painter, const QRect& area, const ChartSpec& spec, const Theme& theme,
                    int reserved) {
  const QFontMetrics title(theme.font(1.08, true));
  const QFontMetrics key_metrics(theme.font(0.92));
  int bottom = area.top() + (spec.title.isEmpty() ? 0 : title.height() + qRound(theme.em * 0.35));
  if (painter != nullptr) {
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setFont(theme.font(1.08, true));
    painter->setPen(theme.text);
    painter->drawText(QRect(area.topLeft(), QSize(area.width(), title.height())), on_one_line,
                      title.elidedText(spec.title, Qt::ElideRight, area.width() - reserved));
    painter->setFont(theme.font(0.92));
  }
  if (!spec.note.isEmpty() && spec.empty.isEmpty()) {
    const QRect below(area.left(), bottom - qRound(theme.em * 0.2), area.width(), 1000);
    if (painter != nullptr) {
      painter->setPen(theme.muted);
      painter->drawText(below, Qt::TextWordWrap, spec.note);
    }
    bottom = below.top() + key_metrics.boundingRect(below, Qt::TextWordWrap, spec.note).height();
  }
  int left = area.left();
  for (const Key& key : spec.empty.isEmpty() ? spec.legend : QList<Key>()) {
    const int swatch = qRound(theme.em * (key.line ? 1.8 : 0.9));
    const int indent = swatch + qRound(theme.em * 0.35);
    const QString name = key_metrics.elidedText(key.name, Qt::ElideMiddle, area.width() - indent);
    const int width = indent + key_metrics.horizontalAdvance(name);
    if (left == area.left() || left + width > area.right()) {
      left = area.left();
      bottom = bottom + key_metrics.height() + 2;
    }
    if (painter != nullptr) {
      const QRect row(left, bottom - key_metrics.height(), width + 2, key_metrics.height());
      paint_key(*painter, QRectF(left, row.center().y() + 1 - (theme.em * 0.45), swatch, theme.em * 0.9), key,
                theme);
      painter->setPen(theme.text);
      painter->drawText(row.adjusted(indent, 0, 0, 0), on_one_line, name);
    }
    left += width + qRound(theme.em);
  }
  return {QPoint(area.left(), std::min(bottom + 3, area.bottom())), area.bottomRight()};
}

bool has_axes(const ChartSpec& spec) {
  return spec.empty.isEmpty() && spec.pictures.isEmpty() && spec.lanes.isEmpty() && spec.passages.isEmpty() &&
         spec.sketches.isEmpty();
}

void paint_without_axes(QPainter& painter, const QRect& area, const ChartSpec& spec, const Theme& theme) {
  if (spec.empty.isEmpty()) {
    if (!spec.sketches.isEmpty()) paint_sketches(painter, area, spec.sketches, theme);
    if (!spec.lanes.isEmpty()) paint_lanes(painter, area, spec.lanes, theme);
    if (!spec.pictures.isEmpty()) paint_pictures(painter, area, spec.pictures, theme);
    if (!spec.passages.isEmpty()) paint_passages(painter, area, spec.passages, theme);
    return;
  }
  const int inset = area.width() / 8;
  painter.setFont(theme.font());
  painter.setPen(theme.muted);
  painter.drawText(area.adjusted(inset, 0, -inset, 0), Qt::AlignCenter | Qt::TextWordWrap, spec.empty);
}

}  // namespace breakeven::ui
