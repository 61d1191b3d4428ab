// How the real window behaves while it trains. bench.py reads the lines that it prints.
#include <ctime>

#include "app/backend/backend.h"
#include "core/basics/statistics.h"
#include "core/lab/logging.h"
#include "driver.h"

namespace breakeven::testing {
namespace {

void report(const char* name, double seconds) {
  fmt::print("{}={}\n", name, seconds);
  std::fflush(stdout);
}

double thread_seconds() {
  timespec now{};
#ifndef _WIN32
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
#endif
  return static_cast<double>(now.tv_sec) + (static_cast<double>(now.tv_nsec) * 1e-9);
}

// Sleeps between events as the app does, where Qt Test's waiting would poll. Returns the longest stall.
double run_until(const std::function<bool()>& done, int check_ms) {
  QEventLoop loop;
  QTimer timer;
  double last = steady_seconds();
  double longest = 0;
  QObject::connect(&timer, &QTimer::timeout, [&] {
    longest = std::max(longest, steady_seconds() - std::exchange(last, steady_seconds()) - (check_ms / 1e3));
    if (done()) loop.quit();
  });
  timer.setTimerType(Qt::PreciseTimer);
  timer.start(check_ms);
  loop.exec();
  return longest;
}

void measure_race(Driver& driver) {
  const ui::RunControls& controls = *driver.window.findChild<ui::RacePage*>()->controls();
  const Result& result = driver.result();
  const auto ended = [&] { return !controls.running(); };

  double start = steady_seconds();
  driver.click("start");
  double stall = run_until([&] { return driver.has_own_race() && !result.contenders[0].losses.empty(); }, 20);
  report("first_loss", steady_seconds() - start);
  const double drawing = thread_seconds();
  const double training = steady_seconds();
  stall = std::max(stall, run_until([&] { return result.status != Status::running; }, 50));
  report("first_answer", steady_seconds() - start);
  stall = std::max(stall, run_until(ended, 50));
  report("window_share", (thread_seconds() - drawing) / (steady_seconds() - training));
  report("whole_race", steady_seconds() - start);
  report("last_loss", result.contenders[0].losses.back());
  report("longest_stall", stall);
  driver.click("start");
  QTest::qWait(2000);
  start = steady_seconds();
  driver.click("stop");
  run_until(ended, 2);
  report("stop", steady_seconds() - start);
}

void measure_drawing(Driver& driver, std::int64_t steps, const char* name) {
  Result result = driver.result();
  for (ContenderResult& contender : result.contenders) {
    contender.rounds = {{steps, 10}};
    contender.losses.resize(steps);
    for (std::int64_t n = 0; n < steps; ++n)
      contender.losses[n] = (100 / static_cast<float>(100 + n)) + (static_cast<float>(n * 31 % 17) / 500);
  }
  driver.window.findChild<ui::RacePage*>()->show_recording(result);
  auto& chart = driver.find<ui::ChartView>("lossChart");
  std::vector<double> times;
  for (int i = 0; i < 30; ++i) {
    const double start = steady_seconds();
    chart.refresh();
    QApplication::processEvents();
    times.push_back(steady_seconds() - start);
  }
  report(name, median(times));
}

}  // namespace
}  // namespace breakeven::testing

int main(int argc, char** argv) {
  using namespace breakeven::testing;
  const QApplication application(argc, argv);
  breakeven::start_logging("bench");
  Driver driver(breakeven::make_real_backend(), [] { report("shown", 0); });
  run_until([&] { return driver.visible<QWidget>("cancelLoading") == nullptr; }, 20);
  measure_race(driver);
  measure_drawing(driver, 1000, "draw_thousand");
  measure_drawing(driver, 1'000'000, "draw_million");
}
