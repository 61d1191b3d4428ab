#pragma once

#include <QImage>
#include <QLineF>
#include <QList>
#include <QRectF>
#include <QString>
#include <optional>

// A chart as a plain value. The window and every export draw the same one, in their own theme and size.
namespace breakeven::ui {

// A colour by its meaning. `strength` below 1 mixes it into the background.
struct Ink {
  enum Family : std::uint8_t { contender, phase, neutral, text } family = neutral;
  int index = 0;
  double strength = 1;
};

struct Span {
  double low = 0;
  double high = 1;
};

using Ticks = QList<QPair<double, QString>>;

struct Axis {
  QString label;
  bool log = false;
  bool from_zero = false;
  bool whole = false;  // ticks at whole numbers only
  bool reversed = false;
  bool grid = true;
  std::optional<Span> span;    // empty: fit the data
  std::optional<Ticks> ticks;  // empty: automatic
};

// A contender's index also picks its dashes and its marker, so that colour is never the only sign.
struct Line {
  QString name;
  Ink ink;
  QList<double> x, y;
  QList<double> low, high;  // a band around the line
  bool connected = true;
  bool markers = false;
  double weight = 1;
};

// A bar, a part of one, or a cell of the map.
struct Box {
  QRectF area;
  Ink ink;
  Qt::BrushStyle hatch = Qt::NoBrush;
  QString text;  // shown if it fits
  QString tip;
  std::optional<int> id;  // makes it clickable
};

struct Caption {
  QPointF at;
  QString text;
  Qt::Alignment side;  // where the text lies, seen from the point
};

struct Key {
  QString name;
  Ink ink;
  bool line = false;
  Qt::BrushStyle hatch = Qt::NoBrush;
};

struct Picture {
  QImage image;
  QString caption;
  bool wrong = false;
};

struct PictureRow {
  QString title;
  QList<Picture> pictures;
};

struct ChartSpec {
  QString title;
  QString empty;  // says what will appear here; shown in place of everything else
  Axis x, y;
  QList<Key> legend;
  QList<Line> lines;
  QList<Box> boxes;
  QList<Caption> captions;
  QList<QLineF> borders;       // the break-even line
  QList<PictureRow> pictures;  // in place of axes
  bool zoomable = false;
  double least_height = 0;  // in ems
};

}  // namespace breakeven::ui
