#include "ui/charts/chart_view.h"

#include <QHBoxLayout>
#include <QToolButton>
#include <QToolTip>

#include "ui/charts/painting.h"
#include "ui/charts/plot.h"
#include "ui/theme/qt_text.h"

namespace breakeven::ui {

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

void ChartView::refresh() {
  if (!isVisible()) return;
  const ChartSpec before = std::exchange(spec_, source_(zoom_));
  setAccessibleName(spec_.title);
  setMinimumHeight(std::max(150, qRound(spec_.least_height * theme().em)));
  reset_->setVisible(zoom_.has_value());
  buttons_->setVisible(spec_.empty.isEmpty());
  buttons_->adjustSize();
  buttons_->move(inside().right() - buttons_->width() + 6, inside().top() - 3);
  plot_->setVisible(has_axes(spec_));
  const auto same_key = [](const Key& a, const Key& b) { return a.name == b.name; };
  if (!has_axes(spec_) || !has_axes(before) || before.title != spec_.title ||
      !std::ranges::equal(before.legend, spec_.legend, same_key))
    update();
  if (!has_axes(spec_)) return;
  plot_->setGeometry(paint_heading(nullptr, inside(), spec_, theme()));
  plot_->show_spec(spec_, theme(), zoom_);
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

QRect ChartView::place_of(int id) const {
  const auto box = std::ranges::find(spec_.boxes, id, &Box::id);
  return box == spec_.boxes.end() ? QRect() : plot_->pixels_of(box->area).toRect().translated(plot_->pos());
}

bool ChartView::event(QEvent* event) {
  const bool handled = QFrame::event(event);
  if (event->type() == QEvent::Show || event->type() == QEvent::Resize) refresh();
  // The buttons get their new size only after this widget has heard of a new style.
  if (event->type() == QEvent::StyleChange || event->type() == QEvent::DevicePixelRatioChange) {
    QMetaObject::invokeMethod(this, &ChartView::refresh, Qt::QueuedConnection);
  }
  return handled;
}

bool ChartView::eventFilter(QObject* watched, QEvent* event) {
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
      paint_heading(&painter, inside(), spec_, theme(), buttons_->isVisible() ? buttons_->width() : 0);
  if (!has_axes(spec_)) paint_without_axes(painter, rest, spec_, theme());
}

}  // namespace breakeven::ui
