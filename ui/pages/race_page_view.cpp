#include "core/basics/limits.h"
#include "core/basics/stored.h"
#include "core/experiment/models/model_notes.h"
#include "core/reports/comparison.h"

#include "ui/pages/race_page.h"
#include "ui/theme/qt_text.h"

namespace breakeven::ui {

void RacePage::redraw_lanes() {
  if (progress_) controls_->show_progress(*std::exchange(progress_, std::nullopt));
  lanes_->refresh();
}

void RacePage::redraw() {
  const bool shown = !result_.contenders.empty();
  const bool over = shown && !controls_->running() && !playback_;
  const bool is_answered = (over && !is_stale()) || is_confirming();
  answer_ = shown && !is_live() ? answer_of(result_, change_) : Answer{};
  is_drawn_stale_ = is_stale();
  place_charts();
  if (progress_) controls_->show_progress(*std::exchange(progress_, std::nullopt));
  redraw_origin();
  redraw_buttons();
  QStringList cautions = is_answered ? qt(answer_.cautions) : QStringList();
  if (source_ != Source::here || is_presenting())
    std::ranges::transform(cautions, cautions.begin(), without_advice);
  set_cautions(cautions);
  set_details(over ? std::optional(report_of(result_)) : std::nullopt);
  if (is_answered || is_tuning()) {
    redraw_outcome();
  } else if (is_live()) {
    redraw_live();
  } else {
    redraw_question();
  }
  refresh_charts();
}

void RacePage::redraw_origin() {
  if (result_.contenders.empty()) {
    set_origin({});
  } else if (is_stale() && source_ == Source::here) {
    set_origin(qt(title_of(result_)), tr("The last race"));
  } else if (source_ == Source::here) {
    set_origin(qt(title_with_data(result_)));
  } else {
    const QString hardware = qt(hardware_of(result_));
    const bool is_in_headline = source_ == Source::example && !playback_ && !controls_->running();
    set_origin(is_in_headline ? hardware : qt(title_of(result_)) + " · " + hardware, recorded_on(result_));
  }
}

void RacePage::redraw_buttons() {
  const bool is_idle = !controls_->running();
  const bool has_race = !result_.contenders.empty() && !result_.tuning && !map_;
  replay_button_->setText(playback_ ? tr("End replay") : tr("Replay"));
  replay_button_->setVisible(has_race && is_idle);
  more_->setVisible(has_race);
  whose_sizes_->setVisible(is_example_of_other_size());
  strip_->show_current(result_.id);
  strip_->setVisible(is_idle && !is_presenting() && strip_->has_other_than(result_.id));
  const bool advised = answer_.explanation.try_this && std::ssize(result_.contenders) < limits::contenders;
  const Verdict verdict = answer_.duel.value_or(Duel{}).verdict;
  const bool open = verdict.call == Call::unclear || (verdict.call == Call::none && verdict.speedup);
  const bool may_go_on = has_race && is_idle && !playback_ && is_ours() && !is_stale();
  const bool is_finished = result_.status == Status::finished;
  tune_->setVisible(may_go_on && is_finished && !result_.contenders.front().mistimed());
  longer_->setVisible(may_go_on && open && is_finished);
  try_it_->setVisible(may_go_on && advised && !open);
  const bool lacks_gpu = !workspace_.devices().devices.empty() && workspace_.devices().best_gpu() == nullptr;
  watch_->setVisible(lacks_gpu && is_idle && source_ == Source::here &&
                     form_->workload() == Workload::autoencoder && !result_.tuning);
  const bool is_elsewhere = source_ == Source::example || (source_ == Source::opened && !is_stale());
  const auto leaves_here = [this] {
    return std::ranges::any_of(settings().value_or(Experiment{}).contenders, &Contender::is_far);
  };
  controls_->set_start_text(is_elsewhere && !leaves_here() ? tr("Run on this computer") : tr("Start"));
}

void RacePage::redraw_question() {
  set_headline(controls_->running() ? tr("Getting ready…") : tr("Is training faster on the CPU or the GPU?"));
  const std::optional<Experiment> next = settings();
  const QString summary = qt(info_of(form_->workload()).summary);
  QString course;
  if (form_->workload() == Workload::script) {
    course = tr("Your files stay as they are.");
  } else if (next && next->sample_seconds) {
    const auto contenders = static_cast<double>(next->contenders.empty() ? 2 : next->contenders.size());
    course =
        tr("The race takes up to about %1 seconds.").arg(qRound(*next->sample_seconds + (2 * contenders)));
  } else if (next) {
    course = tr("The race has no time limit.");
  }
  lead_->setText(paragraph_of(
      {is_stale() ? tr("The settings have changed, and the charts are still of the last race.") : summary,
       course}));
}

// No interval yet: one that is looked at after every round no longer holds 95%.
void RacePage::redraw_live() {
  result_.verdicts = judge(result_);
  const Answer so_far = answer_of(result_, change_);
  const bool ahead = so_far.duel && so_far.duel->decided();
  set_headline(ahead ? tr("%1 is ahead").arg(qt(everyday_name(titles_of(result_), so_far.duel->winner())))
               : playback_ ? tr("Replaying…")
                           : tr("Racing…"));
  lead_->setText(
      playback_ ? tr("A recording, played %1× as fast as it ran.").arg(qt(format_ratio(playback_->speed())))
                : qt(info_of(result_.experiment.workload).summary));
  const auto failed = std::ranges::find(result_.contenders, Status::failed, &ContenderResult::status);
  if (failed != result_.contenders.end())
    lead_->setText(qt(coded("verdict:failed", failed->title(), failed->error)));
}

// Its size is not the form's, so the headline names it.
void RacePage::redraw_example() {
  const std::int64_t batch = batch_of(result_.experiment, result_.data.shape);
  const std::int64_t width = result_.experiment.width;
  set_headline(tr("Batch %1, width %2: %3").arg(batch).arg(width).arg(qt(answer_.headline)));
  QString relation;
  if (result_.id == showcase_id_) {
    if (!is_presenting()) relation = tr("Move a slider for other recorded races.");
  } else if (is_example_of_other_size()) {
    relation = tr("This is the recording that is nearest to your settings.");
  }
  const QString interval = tr("%1.").arg(qt(capitalized(worded(answer_.small_print))));
  lead_->setText(paragraph_of({answer_.cause.empty() ? interval : qt(answer_.cause), relation}));
}

void RacePage::redraw_outcome() {
  if (source_ == Source::example) {
    redraw_example();
    return;
  }
  const bool early = result_.status == Status::stopped || result_.status == Status::interrupted;
  set_headline(qt(answer_.headline), qt(answer_.small_print),
               answer_.duel && answer_.duel->verdict.covers_next_run
                   ? tr("The speed-up is the mean of trials in fresh processes. The interval is where the "
                        "next run should fall, 19 times in 20.")
               : is_script(result_.experiment)
                   ? tr("The speed-up is the ratio of the two total times. The interval is how far that may "
                        "be off in this race; another race can differ by more.")
                   : tr("The speed-up is the median over many short rounds. The interval is how far that may "
                        "be off in this race; another race can differ by more."));
  QStringList lines{
      qt(answer_.job), qt(answer_.cause), qt(answer_.energy),
      early && !result_.tuning ? tr("The race ended early; this is what it had measured.") : "",
      is_confirming() ? tr("Short trials are confirming this. Stop keeps the answer as it stands.") : ""};
  lead_->setText(paragraph_of(qt(brief_model_notes(result_.experiment)) + lines));
  const Explanation& advice = answer_.explanation;
  try_it_->setText(tr("Try it: %1").arg(qt(advice.change.what)));
  try_it_->setToolTip(
      tooltip(paragraph_of({qt(advice.advice), tr("This races again, with that as one more contender.")})));
}

}  // namespace breakeven::ui
