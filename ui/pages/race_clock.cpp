#include "ui/pages/race_clock.h"

namespace breakeven::ui {

RaceMoment RaceClock::moment(const Result& result, double now) {
  RaceMoment moment{.total_steps = total_steps_};
  double slowest = 0;
  bool all_done = total_steps_ > 0;
  for (const ContenderResult& contender : result.contenders) {
    if (contender.status == Status::failed) continue;
    if (!result.sequential) moment.clock = std::min(moment.clock, contender.training_seconds());
    slowest = std::max(slowest, contender.training_seconds());
    all_done &= std::ssize(contender.losses) >= total_steps_;
  }
  if (!all_done || moment.clock > slowest) return moment;
  last_round_ = last_round_.value_or(now);
  moment.clock = std::lerp(moment.clock, slowest, std::min((now - *last_round_) / run_out_seconds, 1.0));
  return moment;
}

Playback::Playback(Result whole, double now)
    : whole_(std::move(whole)), replay_(replay_of(whole_)), started_(now) {
  double seconds = 0;
  for (const RoundDone& round : replay_.rounds) seconds += round.steps.seconds;
  speed_ = seconds / std::clamp(seconds, 4.0, 20.0);
}

bool Playback::advance(Result& shown, double now) {
  for (; next_ < replay_.rounds.size() && played_ <= (now - started_) * speed_; ++next_) {
    add_round(shown, replay_.rounds[next_]);
    played_ += replay_.rounds[next_].steps.seconds;
  }
  return next_ < replay_.rounds.size();
}

}  // namespace breakeven::ui
