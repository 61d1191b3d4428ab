#include "ui/charts/plot.h"

#include "core/basics/format.h"
#include "ui/charts/painting.h"
#include "ui/theme/qt_text.h"

namespace breakeven::ui {
namespace {

QString number_text(double value) {
  if (std::abs(value) >= 1000 && std::abs(value) < 1e15 && value == std::round(value))
    return qt(format_count(std::llround(value)));
  return QString::number(std::abs(value) < 1e-14 ? 0 : value, 'g', 6);
}

class LinearTicker : public QCPAxisTicker {
 public:
  explicit LinearTicker(bool whole) : whole_(whole) { setTickStepStrategy(tssReadability); }

 protected:
  double getTickStep(const QCPRange& range) override {
    const double step = QCPAxisTicker::getTickStep(range);
    return whole_ ? std::max(1.0, std::floor(step)) : step;
  }
  QString getTickLabel(double tick, const QLocale& /*locale*/, QChar /*format*/, int /*precision*/) override {
    return number_text(tick);
  }

 private:
  bool whole_;
};

QVector<double> digits_for(double decades) {
  if (decades < 0.9) return {1, 1.5, 2, 3, 4, 6, 8};
  if (decades < 1.4) return {1, 2, 3, 5, 7};
  if (decades < 2.5) return {1, 2, 5};
  return {1};
}

// Losses often span less than a decade, where powers of ten alone would leave the axis bare.
class LogTicker : public LinearTicker {
 public:
  LogTicker() : LinearTicker(false) {}

 protected:
  QVector<double> createTickVector(double step, const QCPRange& range) override {
    const double decades = std::log10(range.upper / range.lower);
    if (!(decades > 0.35)) return LinearTicker::createTickVector(step, range);
    QVector<double> ticks;
    const int stride = static_cast<int>(decades / 7) + 1;
    for (auto power = static_cast<int>(std::floor(std::log10(range.lower))); power <= std::log10(range.upper);
         power += stride) {
      for (const double digit : digits_for(decades)) ticks << digit * std::pow(10, power);
    }
    return ticks;
  }
};

double room_for_mark(const Caption& caption, const Theme& theme) { return caption.mark ? 1.1 * theme.em : 0; }

// Boxes, captions and the break-even line, in one pass.
class Shapes : public QCPLayerable {
 public:
  explicit Shapes(Plot* plot) : QCPLayerable(plot, "main"), plot_(*plot) {}

 protected:
  [[nodiscard]] QRect clipRect() const override { return plot_.axisRect()->rect(); }
  void applyDefaultAntialiasingHint(QCPPainter* painter) const override { painter->setAntialiasing(true); }

  void draw(QCPPainter* painter) override {
    const Theme& theme = plot_.look();
    for (const Box& box : plot_.spec().boxes) {
      const QRectF area = plot_.pixels_of(box.area);
      paint_box(*painter, area, box.ink, box.hatch, theme);
      const bool labelled = !box.text.isEmpty() && label(*painter, area, box);
      if (box.marked) mark(*painter, area, box.ink, labelled);
    }
    painter->setPen(QPen(theme.text, theme.em / 7));
    for (const Box& box : plot_.spec().boxes) {
      if (box.outlined) painter->drawRect(plot_.pixels_of(box.area));
    }
    painter->setPen(QPen(theme.text, theme.em / 7, Qt::DashLine));
    for (const QLineF& line : plot_.spec().open_borders)
      painter->drawLine(QLineF(pixel(line.p1()), pixel(line.p2())));
    painter->setPen(QPen(theme.text, theme.em / 3.5, Qt::SolidLine, Qt::RoundCap));
    for (const QLineF& line : plot_.spec().borders)
      painter->drawLine(QLineF(pixel(line.p1()), pixel(line.p2())));
    painter->setFont(theme.font(0.92));
    painter->setPen(theme.text);
    for (const Caption& caption : plot_.spec().captions) write(*painter, caption);
  }

 private:
  // A mark takes the foot of an upright bar, and the start of a lying one. It stands on top of an upright bar
  // that is too small to hold it.
  void mark(QPainter& painter, const QRectF& area, const Ink& ink, bool labelled) const {
    const Theme& theme = plot_.look();
    const bool upright = !plot_.yAxis->rangeReversed();
    const double length = upright ? area.height() : area.width();
    if (std::min(area.width(), area.height()) <= 0.65 * theme.em) {
      if (!upright) return;
      painter.save();
      // The tallest bar's mark reaches into the margin.
      painter.setClipRect(clipRect().adjusted(0, -clipRect().top(), 0, 0));
      paint_mark(painter, {area.center().x(), area.top() - (0.35 * theme.em)}, ink, theme, false);
      painter.restore();
    } else if (!labelled || length > (upright ? 3 : 4.4) * theme.em) {
      const double inset = std::min(0.55 * theme.em, length / 2);
      paint_mark(painter,
                 upright ? QPointF(area.center().x(), area.bottom() - inset)
                         : QPointF(area.left() + inset, area.center().y()),
                 ink, theme);
    }
  }

  void write(QPainter& painter, const Caption& caption) const {
    const QFontMetrics metrics = painter.fontMetrics();
    const QString text =
        caption.figures.isEmpty()
            ? caption.text
            : metrics.elidedText(caption.text, Qt::ElideMiddle,
                                 clipRect().width() - metrics.horizontalAdvance(caption.figures + "MM"));
    const double lead = room_for_mark(caption, plot_.look());
    const QSizeF size = metrics.size(0, text) + QSizeF(6 + lead, 2);
    const auto shift = [&](Qt::Alignment before, Qt::Alignment after) {
      return caption.side & before ? 1 : caption.side & after ? 0 : 0.5;
    };
    QRectF frame(pixel(caption.at) - QPointF(size.width() * shift(Qt::AlignLeft, Qt::AlignRight),
                                             size.height() * shift(Qt::AlignTop, Qt::AlignBottom)),
                 size);
    frame.moveRight(std::min<double>(frame.right(), clipRect().right()));
    if (caption.mark) {
      // On a swatch, as in the legend: a bare dash before a figure would read as a minus.
      QRectF swatch(0, 0, 0.7 * lead, 0.7 * lead);
      swatch.moveCenter({frame.left() + (0.62 * lead), frame.center().y()});
      paint_key(painter, swatch, {.ink = *caption.mark}, plot_.look());
    }
    painter.drawText(frame.adjusted(lead, 0, 0, 0), Qt::AlignCenter | Qt::TextDontClip, text);
    frame.setRight(clipRect().right());
    painter.drawText(frame, Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip, caption.figures);
  }

  [[nodiscard]] QPointF pixel(const QPointF& point) const {
    return {plot_.xAxis->coordToPixel(point.x()), plot_.yAxis->coordToPixel(point.y())};
  }

  // The largest size that fits, down to one line in small type. False if none does.
  bool label(QPainter& painter, const QRectF& area, const Box& box) const {
    const Theme& theme = plot_.look();
    const QColor fill = colour_of(box.ink, theme);
    painter.setPen(writing_on(fill));
    for (const QString& text : {box.text, QString(box.text).replace('\n', ' '), box.text.section('\n', -1)}) {
      for (const double size : {box.id ? 1.25 : 0.88, box.id ? 1.05 : 0.88, 0.88}) {
        painter.setFont(theme.font(size, box.id.has_value()));
        const QSize needed = painter.fontMetrics().size(0, text);
        const double margin = size > 1 ? theme.em : 4;
        if (needed.width() + margin > area.width() || needed.height() > area.height() + 3) continue;
        QRectF patch(QPointF(), needed + QSize(4, 0));
        patch.moveCenter(area.center());
        if (box.hatch != Qt::NoBrush) painter.fillRect(patch & area, fill);
        painter.drawText(patch, Qt::AlignCenter, text);
        return true;
      }
    }
    return false;
  }

  Plot& plot_;
};

// Grows a span to hold the values that can be drawn on an axis.
struct Extent {
  bool log = false;
  std::optional<Span> span;

  void add(double value) {
    if (!std::isfinite(value) || (log && value <= 0)) return;
    span = Span{std::min(value, span ? span->low : value), std::max(value, span ? span->high : value)};
  }
};

}  // namespace

Plot::Plot(QWidget* parent) : QCustomPlot(parent) {
  new Shapes(this);
  setPlottingHints(QCP::phNone);  // cached labels blur when an export is scaled
  axisRect()->setMinimumMargins({2, 8, 16, 2});
}

void Plot::show_spec(const ChartSpec& spec, const Theme& theme, std::optional<Span> window) {
  spec_ = spec;
  theme_ = theme;
  setBackground(theme.surface);
  // QCustomPlot 2.1.0 does not notice a move to a screen of another density.
  if (!qFuzzyCompare(bufferDevicePixelRatio(), devicePixelRatioF()))
    setBufferDevicePixelRatio(devicePixelRatioF());
  clearGraphs();
  Extent across{spec.x.log};
  Extent up{spec.y.log};
  const auto add = [&](double x, double y) {
    across.add(x);
    if (!window || (x >= window->low && x <= window->high)) up.add(y);
  };
  for (const Line& line : spec.lines) {
    add_line(line);
    for (qsizetype i = 0; i < line.x.size(); ++i) {
      for (const auto* values : {&line.y, &line.low, &line.high}) add(line.x[i], values->value(i, NAN));
    }
  }
  for (const Box& box : spec.boxes) {
    add(box.area.left(), box.area.top());
    add(box.area.right(), box.area.bottom());
  }
  Axis x = spec.x;
  if (window) x.span = window;
  set_axis(*xAxis, x, across.span.value_or(Span{1, 2}), true);
  set_axis(*yAxis, spec.y, up.span.value_or(Span{1, 2}), false);
  if (spec.room_for_captions) make_room_for_captions();
}

// Words take the same pixels at any scale, so the bars give way, down to a quarter of the width.
void Plot::make_room_for_captions() {
  setViewport(rect());
  updateLayout();
  const QFontMetrics metrics(theme_.font(0.92));
  for (const Caption& caption : spec_.captions) {
    const double words =
        (metrics.horizontalAdvance(caption.text) + room_for_mark(caption, theme_) + theme_.em) /
        std::max(axisRect()->width(), 1);
    xAxis->setRangeUpper(std::max(xAxis->range().upper, caption.at.x() / std::max(1 - words, 0.25)));
  }
}

void Plot::add_line(const Line& line) {
  const auto graph_of = [&](const QList<double>& values, const QPen& pen) {
    QList<double> drawn = values;
    std::ranges::replace_if(
        drawn, [&](double y) { return !std::isfinite(y) || (spec_.y.log && y <= 0); }, NAN);
    QCPGraph* graph = addGraph();
    graph->setData(line.x, drawn, true);
    graph->setPen(pen);
    graph->setAdaptiveSampling(false);
    return graph;
  };
  QColor colour = colour_of(line.ink, theme_);
  if (!line.low.isEmpty()) {
    QCPGraph* floor = graph_of(line.low, Qt::NoPen);
    QCPGraph* band = graph_of(line.high, Qt::NoPen);
    band->setBrush(QColor(colour.red(), colour.green(), colour.blue(), 36));
    band->setChannelFillGraph(floor);
    band->setAntialiasedFill(false);
  }
  QCPGraph* graph = graph_of(line.y, pen_of(line.ink, theme_, line.weight));
  if (!line.connected) graph->setLineStyle(QCPGraph::lsNone);
  if (line.markers || line.x.size() == 1) {
    constexpr std::array shapes{QCPScatterStyle::ssCircle, QCPScatterStyle::ssSquare,
                                QCPScatterStyle::ssTriangle, QCPScatterStyle::ssDiamond};
    graph->setScatterStyle({shapes.at(line.ink.index % shapes.size()), QPen(colour), QBrush(colour),
                            theme_.em * (line.connected ? 0.55 : 0.22 * line.weight)});
  }
}

void Plot::set_axis(QCPAxis& axis, const Axis& spec, Span values, bool exact) {
  if (spec.from_zero && !spec.log) values.low = 0;
  if (values.high <= values.low)
    values = spec.log ? Span{values.low / 2, values.low * 2}
                      : Span{values.low, values.low + std::max(std::abs(values.low), 1e-9)};
  const double room = exact && !spec.ticks ? 0.01 : 0.06;
  const double factor = std::pow(values.high / values.low, room);
  const double margin = (values.high - values.low) * room;
  const Span span =
      spec.span.value_or(spec.log ? Span{values.low / factor, values.high * factor}
                                  : Span{values.low - (spec.from_zero ? 0 : margin), values.high + margin});
  axis.setScaleType(spec.log ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
  axis.setRange(span.low, span.high);
  axis.setRangeReversed(spec.reversed);
  if (spec.ticks) {
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    // Titles side by side are cut to their share of the width. Numbers are short, and stay whole.
    const QFontMetrics metrics(theme_.font(0.92));
    const double share =
        ((width() - (5 * theme_.em)) / std::max<double>(static_cast<double>(spec.ticks->size()), 1)) -
        theme_.em;
    for (const auto& [at, text] : *spec.ticks)
      ticker->addTick(
          at, exact && text.size() > 10 ? metrics.elidedText(text, Qt::ElideMiddle, qRound(share)) : text);
    axis.setTicker(ticker);
  } else {
    axis.setTicker(spec.log ? QSharedPointer<LogTicker>::create()
                            : QSharedPointer<LinearTicker>::create(spec.whole));
    axis.ticker()->setTickCount(std::clamp(
        static_cast<int>(exact ? width() / theme_.em / 8 : height() / theme_.em / 4), exact ? 3 : 2, 8));
  }
  axis.setLabel(spec.label);
  axis.setLabelFont(theme_.font(0.92));
  axis.setTickLabelFont(theme_.font(0.92));
  axis.setLabelColor(theme_.muted);
  axis.setTickLabelColor(theme_.muted);
  axis.setLabelPadding(qRound(theme_.em * (exact ? 0.15 : 0.5)));
  axis.setBasePen(exact && spec.grid ? QPen(theme_.faint) : QPen(Qt::NoPen));
  axis.setTickPen(Qt::NoPen);
  axis.setSubTicks(false);
  axis.grid()->setVisible(spec.grid);
  axis.grid()->setPen(QPen(theme_.tint(theme_.border, 0.7)));
  axis.grid()->setZeroLinePen(Qt::NoPen);
}

QRectF Plot::pixels_of(const QRectF& area) const {
  return QRectF(QPointF(xAxis->coordToPixel(area.left()), yAxis->coordToPixel(area.top())),
                QPointF(xAxis->coordToPixel(area.right()), yAxis->coordToPixel(area.bottom())))
      .normalized();
}

const Box* Plot::box_at(const QPointF& pixel) const {
  const auto found =
      std::ranges::find_if(spec_.boxes, [&](const Box& box) { return pixels_of(box.area).contains(pixel); });
  return found == spec_.boxes.end() ? nullptr : &*found;
}

QString Plot::tip_at(const QPointF& pixel) const {
  if (!axisRect()->rect().contains(pixel.toPoint())) return {};
  if (const Box* box = box_at(pixel)) return box->tip;
  QStringList rows;
  for (const Line& line : spec_.lines) {
    const auto distance = [&](double x) { return std::abs(xAxis->coordToPixel(x) - pixel.x()); };
    const auto nearest = std::ranges::min_element(line.x, {}, distance);
    if (line.name.isEmpty() || !line.connected || nearest == line.x.end() ||
        distance(*nearest) > 4 * theme_.em)
      continue;
    rows << QString("%1: %2 / %3")
                .arg(line.name, qt(format_figure(line.y[nearest - line.x.begin()])),
                     spec_.x.whole ? number_text(std::round(*nearest)) : qt(format_figure(*nearest)));
  }
  return rows.isEmpty() ? QString() : spec_.y.label + " / " + spec_.x.label + "\n" + rows.join('\n');
}

}  // namespace breakeven::ui
