#include "ui/charts/chart_view.h"

#include <QHBoxLayout>
#include <QKeyEvent>
#include <QToolButton>
#include <QToolTip>

#include "ui/charts/painting.h"
#include "ui/charts/plot.h"
#include "ui/theme/qt_text.h"

namespace breakeven::ui {
namespace {

// For a screen reader.
QString words_of(const ChartSpec& spec) {
  QStringList words{spec.empty, spec.note};
  for (const Lane& lane : spec.lanes) words << lane.name << lane.standing << lane.clock << lane.pace;
  for (const Box& box : spec.boxes.mid(0, 40)) words << box.tip;
  words.removeAll("");
  return words.join(". ");
}

}  // namespace

ChartView::ChartView(Source source, QWidget* parent)
    : QFrame(parent),
      source_(std::move(source)),
      plot_(new Plot(this)),
      buttons_(new QWidget(this)),
      button_row_(new QHBoxLayout(buttons_)),
      reset_(new QToolButton) {
  setProperty("role", "card");
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
  setMinimumSize(220, 150);
  plot_->installEventFilter(this);
  plot_->setFocusPolicy(Qt::NoFocus);
  button_row_->setContentsMargins({});
  button_row_->setSpacing(2);
  reset_->setObjectName("resetZoom");
  reset_->setText(tr("Reset zoom"));
  reset_->setProperty("role", "link");
  add_button(reset_);
  connect(reset_, &QToolButton::clicked, this, &ChartView::reset_zoom);
}

void ChartView::add_button(QAbstractButton* button) {
  button_row_->insertWidget(std::min(button_row_->count(), 1), button);
}

QRect ChartView::inside() const {
  const int margin = qRound(theme().em * 0.9);
  return rect().adjusted(margin, margin - 2, -margin, -margin / 2);
}

Theme ChartView::look() const { return make_theme(theme().dark, theme().em * scale_); }

void ChartView::set_scale(double scale) {
  if (scale_ == scale) return;
  scale_ = scale;
  refresh();
  update();
}

void ChartView::refresh() {
  if (!isVisible()) return;
  const ChartSpec before = std::exchange(spec_, source_(zoom_));
  setAccessibleName(spec_.title);
  setAccessibleDescription(words_of(spec_));
  const bool clickable = picked_ < spec_.boxes.size() && spec_.boxes[picked_].id;
  if (!clickable) picked_ = 0;
  if (clickable && hasFocus()) spec_.boxes[picked_].outlined = true;
  setFocusPolicy(clickable || (spec_.zoomable && has_axes(spec_)) ? Qt::TabFocus : Qt::NoFocus);
  setMinimumHeight(qRound((spec_.least_height > 0 ? spec_.least_height : 12) * theme().em));
  reset_->setVisible(zoom_.has_value());
  buttons_->setVisible(spec_.empty.isEmpty());
  buttons_->adjustSize();
  buttons_->move(inside().right() - buttons_->width() + 6, inside().top() - 3);
  plot_->setVisible(has_axes(spec_));
  const auto same_key = [](const Key& a, const Key& b) { return a.name == b.name; };
  if (!has_axes(spec_) || !has_axes(before) || before.title != spec_.title || before.note != spec_.note ||
      !std::ranges::equal(before.legend, spec_.legend, same_key))
    update();
  if (!has_axes(spec_)) return;
  plot_->setGeometry(paint_heading(nullptr, inside(), spec_, look()));
  plot_->show_spec(spec_, look(), zoom_);
  if (!zoom_) whole_ = {plot_->xAxis->range().lower, plot_->xAxis->range().upper};
  plot_->replot(QCustomPlot::rpQueuedRefresh);
}

void ChartView::reset_zoom() {
  zoom_.reset();
  refresh();
  update();
}

void ChartView::zoom_to(Span span) {
  const double length = std::max(span.high - span.low, spec_.x.whole ? 4 : (whole_.high - whole_.low) * 1e-6);
  if (length >= whole_.high - whole_.low) {
    reset_zoom();
    return;
  }
  const double low = std::clamp(span.low, whole_.low, whole_.high - length);
  zoom_ = Span{low, low + length};
  refresh();
  update();
}

void ChartView::pick_towards(QPointF direction) {
  const QPointF next = spec_.boxes[picked_].area.center() + direction;
  const auto found =
      std::ranges::find_if(spec_.boxes, [&](const ui::Box& box) { return box.area.contains(next); });
  if (found != spec_.boxes.end()) picked_ = found - spec_.boxes.begin();
  refresh();
}

void ChartView::keyPressEvent(QKeyEvent* event) {
  static const QHash<int, QPointF> arrows{
      {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, 1}}, {Qt::Key_Down, {0, -1}}};
  const int key = event->key();
  const std::optional<int> id = spec_.boxes.value(picked_).id;
  const Span shown = zoom_.value_or(whole_);
  const double step = (shown.high - shown.low) / 5;
  if (id && arrows.contains(key)) {
    pick_towards(arrows[key]);
  } else if (id && (key == Qt::Key_Return || key == Qt::Key_Enter)) {
    emit box_clicked(*id);
  } else if (spec_.zoomable && arrows.contains(key)) {
    zoom_to({shown.low + (step * arrows[key].x()), shown.high + (step * arrows[key].x())});
  } else if (spec_.zoomable && (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus)) {
    const double inward = key == Qt::Key_Minus ? -step : step;
    zoom_to({shown.low + inward, shown.high - inward});
  } else {
    key == Qt::Key_0 ? reset_zoom() : QFrame::keyPressEvent(event);
  }
}

QRect ChartView::place_of(int id) const {
  const auto box = std::ranges::find(spec_.boxes, id, &Box::id);
  return box == spec_.boxes.end() ? QRect() : plot_->pixels_of(box->area).toRect().translated(plot_->pos());
}

bool ChartView::event(QEvent* event) {
  if (event->type() == QEvent::ToolTip) setToolTip(tooltip(spec_.help));
  const bool handled = QFrame::event(event);
  if (event->type() == QEvent::Show || event->type() == QEvent::Resize || event->type() == QEvent::FocusIn ||
      event->type() == QEvent::FocusOut)
    refresh();
  // The buttons get their new size only after this widget has heard of a new style.
  if (event->type() == QEvent::StyleChange || event->type() == QEvent::DevicePixelRatioChange) {
    QMetaObject::invokeMethod(this, &ChartView::refresh, Qt::QueuedConnection);
  }
  return handled;
}

bool ChartView::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() == QEvent::ToolTip) return true;  // the plot shows values, and the heading the help
  const auto* pointer = event->isSinglePointEvent() ? static_cast<QSinglePointEvent*>(event) : nullptr;
  if (watched != plot_ || pointer == nullptr) return false;
  const QCPRange shown = plot_->xAxis->range();
  const double x = plot_->xAxis->pixelToCoord(pointer->position().x());
  const auto* box = plot_->box_at(pointer->position());
  const std::optional<int> id = box != nullptr ? box->id : std::nullopt;
  switch (event->type()) {
    case QEvent::Wheel: {
      event->setAccepted(spec_.zoomable);
      const double factor = std::pow(0.8, static_cast<QWheelEvent*>(event)->angleDelta().y() / 120.0);
      if (spec_.zoomable) zoom_to({x - ((x - shown.lower) * factor), x + ((shown.upper - x) * factor)});
      return true;
    }
    case QEvent::MouseButtonDblClick: reset_zoom(); return true;
    case QEvent::MouseButtonPress: drag_from_ = x; return true;
    case QEvent::MouseButtonRelease:
      if (id && pointer->button() == Qt::LeftButton) emit box_clicked(*id);
      return true;
    case QEvent::MouseMove:
      if (zoom_ && pointer->buttons() == Qt::LeftButton)
        zoom_to({shown.lower + drag_from_ - x, shown.upper + drag_from_ - x});
      plot_->setCursor(id ? Qt::PointingHandCursor : zoom_ ? Qt::OpenHandCursor : Qt::ArrowCursor);
      QToolTip::showText(pointer->globalPosition().toPoint(), tooltip(plot_->tip_at(pointer->position())),
                         plot_);
      return true;
    default: return false;
  }
}

void ChartView::paintEvent(QPaintEvent* event) {
  QFrame::paintEvent(event);
  QPainter painter(this);
  const QRect rest =
      paint_heading(&painter, inside(), spec_, look(), buttons_->isVisible() ? buttons_->width() : 0);
  if (!has_axes(spec_)) paint_without_axes(painter, rest, spec_, look());
}

}  // namespace breakeven::ui
