#pragma once

#include <QTimer>
#include <QWidget>
#include <functional>

namespace breakeven::ui {

// Redraws at most so often that drawing takes a small share of the time, since it competes with the training.
class Redrawer : public QObject {
  Q_OBJECT

 public:
  // Two of them work at once in a race, and each keeps to half of the share.
  Redrawer(std::function<void()> redraw, QWidget* page);
  // Soon, unless that is already planned.
  void request();
  void now();

 private:
  std::function<void()> redraw_;
  QTimer* timer_;
  double next_allowed_ = 0;
  double cost_ = 0;
};

}  // namespace breakeven::ui
