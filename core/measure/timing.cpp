#include "core/measure/timing.h"

#include "core/measure/statistics.h"

namespace breakeven {

double Timer::time(const std::function<void()>& work) const {
  wait();
  const double start = now();
  work();
  wait();
  return now() - start;
}

TimedSteps time_steps(const Timer& timer, std::int64_t steps, const Control& control, Mistake mistake,
                      const std::function<void(std::int64_t)>& step) {
  TimedSteps timed;
  double queued = 0;
  timed.seconds = timer.time([&] {
    const double start = timer.now();
    for (; timed.steps < steps && !control.stopping(); ++timed.steps) step(timed.steps);
    queued = timer.now() - start;
  });
  if (mistake == Mistake::no_wait) timed.seconds = queued;
  return timed;
}

double typical_seconds(const Timer& timer, double budget, int fewest, const Control& control,
                       const std::function<void()>& work) {
  std::vector<double> samples;
  for (double spent = 0; std::ssize(samples) < fewest || (spent < budget && samples.size() < 200);
       spent += samples.back()) {
    control.throw_if_stopping();
    samples.push_back(timer.time(work));
  }
  return median(samples);
}

}  // namespace breakeven
