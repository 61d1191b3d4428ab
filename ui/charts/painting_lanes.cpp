#include <QFontMetrics>

#include "ui/charts/painting.h"

namespace breakeven::ui {
namespace {

void paint_track(QPainter& painter, const QRectF& track, const Lane& lane, double size, const Theme& theme) {
  const auto part = [&](double fraction) {
    return QRectF(track.topLeft(), QSizeF(track.width() * std::clamp(fraction, 0.0, 1.0), track.height()));
  };
  painter.fillRect(track, theme.tint(theme.border, 0.6));

  const QRectF bar = part(lane.progress);
  paint_box(painter, bar, lane.ink, lane.hatch, theme);
  if (bar.width() > 1.4 * theme.em)
    paint_mark(painter, {bar.left() + (0.7 * theme.em), bar.center().y()}, lane.ink, theme);

  painter.setFont(theme.font(size, true));
  const double gap = theme.em / 2;
  const bool inside =
      painter.fontMetrics().horizontalAdvance(lane.standing) + (4 * gap) < bar.width() || lane.progress > 0.5;
  // Its ratio stands at one end, in either language.
  const int room = qRound(track.width() - (4 * gap));
  const QString standing = painter.fontMetrics().elidedText(lane.standing, Qt::ElideMiddle, room);
  painter.setPen(inside ? writing_on(colour_of(lane.ink, theme)) : theme.text);
  painter.drawText(inside ? bar.adjusted(0, 0, -gap, 0) : track.adjusted(bar.width() + gap, 0, 0, 0),
                   Qt::AlignVCenter | Qt::TextDontClip | (inside ? Qt::AlignRight : Qt::AlignLeft), standing);

  constexpr int squares = 4;  // of the finish line
  const double side = track.height() / squares;
  for (int i = 0; i < squares; ++i)
    painter.fillRect(QRectF(track.right() + 1 + (i % 2 * side), track.top() + (i * side), side, side),
                     theme.text);
}

// The name, the track and the clock share one line.
void paint_slim_lanes(QPainter& painter, const QRect& area, const QList<Lane>& lanes, const Theme& theme) {
  constexpr double size = 1.08;
  const QFontMetrics large(theme.font(size, true));
  const double height = area.height() / static_cast<double>(lanes.size());
  const double thickness = std::min(0.8 * height, 2.2 * theme.em);
  double names = 0;
  double clocks = large.horizontalAdvance("00.0 ms");
  for (const Lane& lane : lanes) {
    names = std::max<double>(names, large.horizontalAdvance(lane.name) + 1);
    clocks = std::max<double>(clocks, large.horizontalAdvance(lane.clock));
  }
  names = std::min(names, 0.4 * area.width());
  QRectF row(area.left(), area.top(), area.width(), height);
  for (const Lane& lane : lanes) {
    painter.setFont(theme.font(size, true));
    painter.setPen(theme.text);
    painter.drawText(row, Qt::AlignLeft | Qt::AlignVCenter | Qt::TextDontClip,
                     large.elidedText(lane.name, Qt::ElideMiddle, qRound(names)));
    painter.drawText(row, Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip, lane.clock);
    const double margin = (height - thickness) / 2;
    paint_track(
        painter,
        row.adjusted(names + (0.7 * theme.em), margin, -clocks - (thickness / 2) - (0.7 * theme.em), -margin),
        lane, size, theme);
    row.translate(0, height);
  }
}

}  // namespace

// Few lanes get large type.
void paint_lanes(QPainter& painter, const QRect& area, const QList<Lane>& lanes, const Theme& theme) {
  const double height = std::min(area.height() / static_cast<double>(lanes.size()), 6.5 * theme.em);
  if (height < 3.6 * theme.em) {
    paint_slim_lanes(painter, area, lanes, theme);
    return;
  }
  const double size = std::clamp(height / theme.em / 3.6, 0.92, 1.4);
  const QFontMetrics large(theme.font(size, true));
  const QFontMetrics small(theme.font(std::max(size * 0.8, 0.92)));
  const double thickness = std::min((height - large.height()) * 0.8, 2.6 * theme.em);
  double top = area.top() + ((area.height() - (height * static_cast<double>(lanes.size()))) / 2) +
               ((height - large.height() - thickness) / 2);
  int clock_width = large.horizontalAdvance("00.0 s");
  for (const Lane& lane : lanes) clock_width = std::max(clock_width, large.horizontalAdvance(lane.clock));
  // Names matter more than the pace.
  const bool with_pace = std::ranges::all_of(lanes, [&](const Lane& lane) {
    return std::min<double>(large.horizontalAdvance(lane.name), area.width() / 2.0) +
               small.horizontalAdvance(lane.pace) + clock_width + (2 * theme.em) <
           area.width();
  });
  for (const Lane& lane : lanes) {
    const QString pace = with_pace ? lane.pace : QString();
    const QRectF words(area.left(), top, area.width(), large.height());
    const QRectF before_clock = words.adjusted(0, 0, -clock_width - theme.em, 0);
    const auto room =
        static_cast<int>(before_clock.width() - small.horizontalAdvance(pace) - (with_pace ? theme.em : 0));
    painter.setFont(theme.font(size, true));
    painter.setPen(theme.text);
    painter.drawText(words, Qt::AlignLeft | Qt::AlignVCenter | Qt::TextDontClip,
                     large.elidedText(lane.name, Qt::ElideMiddle, room));
    painter.drawText(words, Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip, lane.clock);
    painter.setFont(theme.font(std::max(size * 0.8, 0.92)));
    painter.setPen(theme.muted);
    painter.drawText(before_clock, Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip, pace);
    paint_track(painter, {words.left(), words.bottom() + 1, words.width() - (thickness / 2) - 1, thickness},
                lane, size, theme);
    top += height;
  }
}

}  // namespace breakeven::ui
