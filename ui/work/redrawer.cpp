#include "ui/work/redrawer.h"

#include <QCoreApplication>

#include "core/basics/control.h"
#include "core/platform/system.h"

namespace breakeven::ui {

Redrawer::Redrawer(std::function<void()> redraw, QWidget* page)
    : QObject(page), redraw_(std::move(redraw)), timer_(new QTimer(this)) {
  timer_->setSingleShot(true);
  connect(timer_, &QTimer::timeout, this, &Redrawer::now);
}

void Redrawer::request() {
  if (!timer_->isActive())
    timer_->start(static_cast<int>(std::max(next_allowed_ - steady_seconds(), 0.0) * 1000));
}

// Where training occupies every hardware thread, each moment of drawing stalls it, so drawing gets a
// fiftieth of the time. With threads to spare it gets a tenth.
void Redrawer::now() {
  static const double pause_per_cost = os::cpu_threads() > os::cpu_cores() || os::cpu_cores() > 4 ? 20 : 100;
  timer_->stop();
  const double start = steady_seconds();
  redraw_();
  QCoreApplication::sendPostedEvents(nullptr, QEvent::UpdateRequest);
  const double cost = steady_seconds() - start;
  cost_ = cost_ == 0 ? std::min(cost, 0.01) : (cost_ + cost) / 2;  // the first redraw also loads fonts
  next_allowed_ = steady_seconds() + std::clamp(cost_ * pause_per_cost, 0.04, 2.0);
}

}  // namespace breakeven::ui
