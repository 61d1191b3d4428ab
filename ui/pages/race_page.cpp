#include "ui/pages/race_page.h"

#include "core/basics/limits.h"
#include "core/explain/timeline.h"
#include "core/lab/tuner.h"
#include "ui/theme/qt_text.h"

namespace breakeven::ui {

// An example is nobody's result to hand in, and a map's cell is no whole one.
std::optional<Document> RacePage::document() const {
  if (!shows_race_of_settings() || map_) return std::nullopt;
  return whole_race();
}

Result RacePage::whole_race() const {
  Result result = playback_ ? playback_->whole() : result_;
  if (result.status == Status::running && !result.contenders.empty()) result.verdicts = judge(result);
  return result;
}

std::optional<Figure> RacePage::figure() const {
  if (result_.contenders.empty()) return std::nullopt;
  Figure figure = figure_of(whole_race(), loss_view(loss_->zoom()), change_);
  if (map_) figure.charts[0] = loss_or_map(std::nullopt);
  if (source_ != Source::here) figure.mark_as_recorded(result_);
  return figure;
}

std::optional<Experiment> RacePage::settings() const try {
  Experiment experiment = form_->experiment();
  experiment.label.clear();
  return experiment;
} catch (const InputError&) {
  return std::nullopt;
}

void RacePage::start() {
  if (!controls_->may_run()) return;
  banner_->attempt([this] {
    form_->fit_to_this_computer(*banner_);
    if (form_->may_start([this] { start(); })) race(form_->experiment());
  });
}

// A slip of the thumb must not replace a recording with a race.
void RacePage::play() {
  if (!playback_ && (source_ == Source::here || is_stale())) {
    start();
  } else if (map_) {
    banner_->flash(tr("This is a recording. The button below measures on this computer."));
  } else {
    toggle_replay();
  }
}

// The last result stays until the new race has passed every check, so a refusal loses nothing.
void RacePage::race(const Experiment& experiment, const std::optional<Change>& change) {
  if (!controls_->may_run()) return;
  if (playback_) toggle_replay();
  raced_ = false;
  const auto changed = [this, change](const Result& result) {
    if (result.id != result_.id) {
      change_ = change;
      source_ = Source::here;
      map_.reset();
      settings_shown_ = settings();
      clock_ = RaceClock();
      result_ = result;
      answer_ = Answer();
      more_->setChecked(false);
      reset_zooms();
    }
    result_ = result;
    raced_ = true;
    progress_.reset();
    if (result.status != Status::running && !result.contenders.front().rounds.empty())
      strip_->add(result, change);
    redrawer_->request();
  };
  controls_->run([this, experiment, changed, &worker = workspace_.worker()](Lab& lab, Control& control) {
    lab.race(experiment, control,
             {[&](const Result& result) { worker.post([changed, result] { changed(result); }); },
              [&](const RoundDone& done, const RaceProgress& progress) {
                worker.post([this, done, progress] { take_round(done, progress); });
              }},
             {.glimpses = true, .trials = default_trials});
  });
  redraw();
}

void RacePage::take_round(const RoundDone& done, const RaceProgress& progress) {
  const bool first = result_.contenders.at(done.contender).losses.empty();
  add_round(result_, done);
  clock_.set_total_steps(progress.total_steps);
  const std::int64_t epochs = result_.experiment.epochs;
  const bool is_cut = !is_script(result_.experiment) && progress.total_steps < epochs * result_.epoch_steps();
  const QString left = qt(format_time_left(progress.seconds_left));
  const QString where =
      is_script(result_.experiment)
          ? tr("Step %1").arg(qt(format_count(progress.steps)))
          : tr("Epoch %1 of %2").arg(qt(format_count(progress.epoch)), qt(format_count(epochs)));
  progress_ = Stage{note_from(where + " · " + (is_cut ? tr("%1 until the time limit").arg(left) : left)),
                    progress.fraction};
  first ? redrawer_->now() : redrawer_->request();
  lane_redrawer_->request();
  if (std::ssize(result_.contenders[done.contender].losses) >= progress.total_steps) ticker_->start();
}

bool RacePage::is_free() {
  if (controls_->running()) banner_->tell(Banner::Tone::warning, tr("A race is running. Stop it first."));
  return !controls_->running();
}

bool RacePage::load(const Experiment& experiment) {
  if (!is_free()) return false;
  if (!is_known(experiment)) {
    banner_->attempt([&] { validate(experiment); });
    return false;
  }
  banner_->hide();
  form_->set_experiment(experiment);
  return true;
}

void RacePage::open_data(const QString& path) {
  if (is_free()) form_->open_data(path);
}

void RacePage::nudge(const std::string& key, int direction) {
  if (!controls_->running()) form_->editor(key).nudge(direction);
}

void RacePage::try_advice() {
  const Explanation advice = answer_.explanation;
  Experiment experiment = result_.experiment;
  experiment.contenders.push_back(advice.try_this.value_or(Contender{}));
  load_and_race(experiment, advice.change);
}

void RacePage::load_and_race(const Experiment& experiment, const std::optional<Change>& change) {
  if (!load(experiment)) return;
  banner_->attempt([&] {
    if (form_->may_start([=, this] { load_and_race(experiment, change); })) race(experiment, change);
  });
}

// It starts from the first contender, and weighs that computer's other devices of the race against that.
void RacePage::tune(const TuningOrder& order) {
  Experiment experiment = experiment_to_repeat(result_);
  const Contender first = experiment.contenders.front();
  const auto others = std::ranges::remove_if(
      experiment.contenders.begin() + 1, experiment.contenders.end(),
      [&](const Contender& other) { return other.type() == first.type() || other.sites() != first.sites(); });
  experiment.contenders.erase(others.begin(), others.end());
  if (!controls_->may_run() || !load(experiment)) return;
  bool may_start = false;
  banner_->attempt([&] { may_start = form_->may_start([this, order] { tune(order); }); });
  if (!may_start) return;
  raced_ = false;
  const auto changed = [this](const Result& result) {
    result_ = result;
    change_.reset();
    source_ = Source::here;
    map_.reset();
    settings_shown_ = settings();
    redraw();
  };
  controls_->run([experiment, order, changed, &worker = workspace_.worker()](Lab& lab, Control& control) {
    const auto post = [&](const Result& result) { worker.post([changed, result] { changed(result); }); };
    post(lab.tune(experiment, order, control, post));
  });
  redraw();
}

void RacePage::measure_longer() {
  Experiment experiment = result_.experiment;
  if (!is_script(experiment))
    experiment.epochs =
        std::min(std::max<std::int64_t>(experiment.epochs * 4, 24 / result_.epoch_steps()), limits::epochs);
  if (experiment.sample_seconds)
    experiment.sample_seconds = std::min<double>(*experiment.sample_seconds * 4, limits::budget_seconds);
  load_and_race(experiment, change_);
}

void RacePage::toggle_replay() {
  if (playback_) {
    result_ = playback_->whole();
    playback_.reset();
  } else if (!result_.contenders.empty() && !map_ && !controls_->running()) {
    clock_ = {};
    clock_.set_total_steps(planned_steps(result_));
    result_ = playback_.emplace(result_, steady_seconds()).start();
    ticker_->start();
  }
  redraw();
}

void RacePage::tick() {
  const double now = steady_seconds();
  const bool more = playback_ && playback_->advance(result_, now);
  clock_.moment(result_, now);
  if (!more && !(is_live() && clock_.is_running_out(now))) ticker_->stop();
  if (!playback_) {
    lane_redrawer_->request();
  } else {
    ticker_->isActive() ? redraw() : toggle_replay();
  }
}

}  // namespace breakeven::ui
