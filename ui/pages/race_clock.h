#pragma once

#include "core/explain/replay.h"
#include "ui/charts/race_charts.h"

// The timing of what a race page shows. Nothing here measures.
namespace breakeven::ui {

// The one clock of all the lanes. Contenders take turns through equal steps, so it can be no further than the
// fastest one's training time. After the last round it runs on for a moment, until the slowest is home too.
class RaceClock {
 public:
  void set_total_steps(std::int64_t steps) { total_steps_ = steps; }
  // `now` is in seconds, on any clock.
  RaceMoment moment(const Result& result, double now);
  [[nodiscard]] bool is_running_out(double now) const {
    return last_round_ && now <= *last_round_ + run_out_seconds;
  }

 private:
  static constexpr double run_out_seconds = 2.5;

  std::int64_t total_steps_ = 0;
  std::optional<double> last_round_;
};

// Hands out a finished race's rounds again. It lasts as long as the race did, but between 4 and 20 seconds.
class Playback {
 public:
  Playback(Result whole, double now);

  [[nodiscard]] const Result& whole() const { return whole_; }
  [[nodiscard]] const Result& start() const { return replay_.start; }
  [[nodiscard]] double speed() const { return speed_; }
  // Adds the rounds that are due. False once all have been.
  bool advance(Result& shown, double now);

 private:
  Result whole_;
  Replay replay_;
  double started_;
  double speed_ = 1;
  double played_ = 0;
  std::size_t next_ = 0;
};

}  // namespace breakeven::ui
