#include "core/basics/control.h"

#include <chrono>
#include <thread>

#include "core/basics/errors.h"

namespace breakeven {

void Control::throw_if_stopping() const {
  if (stop_) throw Cancelled();
}

// Polls, because a signal handler may not notify a condition variable.
void Control::wait_while_paused() {
  while (paused_ && !stop_) {
    const double start = steady_seconds();
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    seconds_paused_ += steady_seconds() - start;
  }
}

void Control::report(const Stage& stage) const {
  if (on_stage_) on_stage_(stage);
}

double steady_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace breakeven
