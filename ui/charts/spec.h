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
  enum Family : std::uint8_t { contender, part, neutral, text } family = neutral;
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

// An ink's index also picks its dashes and its shape, so that colour is never the only sign.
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
  bool marked = false;    // with its ink's shape, where nothing else says whose it is
  bool outlined = false;
};

struct Caption {
  QPointF at;
  QString text;
  Qt::Alignment side;       // where the text lies, seen from the point
  QString figures;          // at the right edge; the text is shortened to leave them room
  std::optional<Ink> mark;  // its shape goes before the text, since a bar may be too short to hold it
};

struct Key {
  QString name;
  Ink ink;
  bool line = false;
  Qt::BrushStyle hatch = Qt::NoBrush;
  bool marked = true;
  bool outlined = false;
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

struct Passage {
  QString title;
  QString text;
};

struct Lane {
  QString name;
  Ink ink;
  double progress = 0;  // from 0 to 1

  QString standing;  // on the bar
  QString clock;
  QString pace;
  Qt::BrushStyle hatch = Qt::NoBrush;
};

// One batch on its way into a network.
struct Sketch {
  QString title;
  std::int64_t batch = 1;
  QList<QImage> samples;       // to fill the batch with, where they can be seen
  QList<std::int64_t> layers;  // the units or channels of each
  QString batch_words;
  QString network_words;
};

struct ChartSpec {
  QString title;
  QString note;   // a few words under the title
  QString help;   // what its terms mean, for a tooltip
  QString empty;  // says what will appear here; shown in place of everything else
  Axis x, y;
  QList<Key> legend;
  QList<Line> lines;
  QList<Box> boxes;
  QList<Caption> captions;
  QList<QLineF> borders;           // the break-even line
  QList<QLineF> open_borders;      // where it may be
  QList<Lane> lanes;               // in place of axes
  QList<PictureRow> pictures;      // in place of axes
  QList<Passage> passages;         // in place of axes
  QList<Sketch> sketches;          // in place of axes
  bool room_for_captions = false;  // x reaches as far as the captions right of their points need
  bool zoomable = false;
  double least_height = 0;  // in ems
};

// Those of its first row.
inline QList<QImage> images_in(const ChartSpec& spec) {
  QList<QImage> images;
  const PictureRow row = spec.pictures.value(0);
  for (const Picture& picture : row.pictures) images << picture.image;
  return images;
}

}  // namespace breakeven::ui
