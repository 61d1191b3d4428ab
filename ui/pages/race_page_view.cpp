#include "core/basics/limits.h"
#include "core/basics/stored.h"
#include "core/experiment/models/model_notes.h"
#include "core/reports/comparison.h"
#include "core/reports/differences.h"
#include "ui/pages/race_page.h"
#include "ui/theme/qt_text.h"

namespace breakeven::ui {

RacePage::RacePage(Workspace& workspace)
    : Page(workspace, "racePage", tr("Start")),
      form_(new ExperimentForm(workspace, ExperimentForm::Kind::race, *banner_)),
      redrawer_(new Redrawer([this] { redraw(); }, this)),
      lane_redrawer_(new Redrawer([this] { redraw_lanes(); }, this)),
      ticker_(new QTimer(this)),
      by_step_(make_tool_button(
          tr("By step"), "byStep",
          tr("Plot the loss against steps. Equal curves show that all did the same work."), "toggle")),
      log_(make_tool_button(tr("Log scale"), "logScale", tr("Plot the loss on a logarithmic axis."),
                            "toggle")),
      try_it_(make_button({}, "tryIt")),
      tune_(make_button(tr("Make it faster"), "tune",
                        tr("Tries what may help for about two minutes, and proves the gain."))),
      longer_(make_button(tr("Measure longer"), "longer", tr("Race again with four times the epochs."))),
      watch_(make_button(tr("Watch a recorded GPU race"), "watch",
                         tr("A real race of an NVIDIA H100 against a CPU, played again."))),
      replay_button_(
          make_button({}, "replay", tr("Play this race again from its stored rounds. Nothing is trained."))),
      origin_(make_label({}, "muted", "origin")),
      stale_(make_label({}, "notice", "stale")),
      strip_(new RaceStrip),
      patch_(new PatchView(workspace, *banner_)) {
  fill_sidebar(form_);
  make_charts();
  grid_->addWidget(patch_, 0, 7, 2, 9);
  stale_->setProperty("tone", "info");
  for (QPushButton* button : {watch_, longer_, try_it_, tune_}) lead_row_->addWidget(button);
  column_->insertWidget(column_->indexOf(body_), stale_);
  column_->insertWidget(column_->indexOf(body_) + 1, strip_);
  bottom_row_->insertWidget(0, steppers_ = make_steppers());
  bottom_row_->insertWidget(1, origin_, 100);
  bottom_row_->insertWidget(3, replay_button_);
  ticker_->setInterval(60);
  connect(ticker_, &QTimer::timeout, this, &RacePage::tick);
  connect(try_it_, &QPushButton::clicked, this, &RacePage::try_advice);
  connect(tune_, &QPushButton::clicked, this, [this] { tune({}); });
  connect(patch_, &PatchView::proof_requested, this,
          [this](const Names& ticked) { tune({.ticked = ticked, .earlier = result_}); });
  connect(longer_, &QPushButton::clicked, this, &RacePage::measure_longer);
  connect(replay_button_, &QPushButton::clicked, this, &RacePage::toggle_replay);
  connect(watch_, &QPushButton::clicked, this, [this] { emit workspace_.example_requested("1-race"); });
  connect(strip_, &RaceStrip::chosen, this,
          [this](const Result& result, const std::optional<Change>& change) {
            if (is_free()) show_result(result, change, false);
            strip_->show_current(result_.id);
          });
  connect(form_, &ExperimentForm::changed, this, [this] {
    redraw_settings();
    if (result_.contenders.empty()) refresh_charts();
  });
  connect(&workspace, &Workspace::devices_changed, this, &RacePage::redraw);
  connect(controls_, &RunControls::state_changed, this, [this] {
    for (QWidget* part : {form_->widget(), steppers_}) part->setEnabled(!controls_->running());
  });
  RacePage::redraw();
}

void RacePage::make_charts() {
  const auto moment = [this] {
    return is_live() ? std::optional(clock_.moment(result_, steady_seconds())) : std::nullopt;
  };
  loss_ = add_chart("lossChart", [this](auto window) { return RaceCharts::loss(result_, loss_view(window)); },
                    {0, 1, 6, 1});
  add_chart("timeChart", [this](auto) { return RaceCharts::time(result_); }, {6, 1, 4, 1});
  add_chart("phasesChart", [this](auto) { return RaceCharts::phases(result_, answer_.explanation.part); },
            {10, 1, 6, 1});
  add_chart("learnedChart",
            [this, moment](auto) {
              const bool of_script = is_script(result_.contenders.empty() ? settings().value_or(Experiment{})
                                                                          : result_.experiment);
              return of_script ? RaceCharts::lines(result_, answer_.explanation.subject)
                               : RaceCharts::learned(result_, moment());
            },
            {10, 0, 6, 1});
  const auto lanes = [this, moment](auto) {
    if (result_.tuning) return RaceCharts::tuning(result_);
    const auto now = moment();
    ChartSpec spec = now ? RaceCharts::lanes(result_, *now) : RaceCharts::finish(result_, answer_.duel);
    if (recorded_ || playback_) spec.title = tr("A recorded race");
    return spec;
  };
  lanes_ = add_chart("lanesChart", lanes, {0, 0, 10, 1});
  add_chart("trialsChart", [this](auto) { return RaceCharts::trials(result_, answer_.duel); }, {});
  QSettings& settings = workspace_.settings();
  by_step_->setChecked(!settings.value("race/bySeconds", true).toBool());
  log_->setChecked(settings.value("race/logScale", true).toBool());
  for (QToolButton* toggle : {log_, by_step_}) {
    loss_->add_button(toggle);
    connect(toggle, &QToolButton::toggled, this, [this, &settings] {
      settings.setValue("race/bySeconds", !by_step_->isChecked());
      settings.setValue("race/logScale", log_->isChecked());
      loss_->reset_zoom();
    });
  }
}

// While presenting they stand in for the form.
QWidget* RacePage::make_steppers() {
  auto* steppers = new QWidget;
  QHBoxLayout* row = make_row({}, 4);
  steppers->setLayout(row);
  for (const std::string key : {"batch", "width"}) {
    const SettingInfo& setting = find_setting(experiment_settings(), key);
    QLabel* value = make_label({}, "section", (key + "Value").c_str());
    value->setWordWrap(false);
    value->setMinimumWidth(0);
    connect(form_, &ExperimentForm::changed, value, [this, value, &setting] {
      value->setText(qt(
          Note("{label} {value}", setting.label, plain_value(setting, form_->editor(setting.key).value()))));
    });
    row->addWidget(value);
    for (const int direction : {-1, 1}) {
      const QString name = (direction > 0 ? tr("%1: larger") : tr("%1: smaller")).arg(qt(setting.label));
      QPushButton* button =
          make_button(direction > 0 ? "+" : "−", (key + (direction > 0 ? "Up" : "Down")).c_str(), name);
      button->setAccessibleName(name);
      connect(button, &QPushButton::clicked, this, [this, key, direction] { nudge(key, direction); });
      row->addWidget(button);
    }
    row->addSpacing(16);
  }
  steppers->hide();
  return steppers;
}

void RacePage::set_presenting(bool presenting) {
  Page::set_presenting(presenting);
  steppers_->setVisible(presenting);
  emit form_->changed();
}

LossView RacePage::loss_view(std::optional<Span> window) const {
  return {!by_step_->isChecked(), log_->isChecked(), window};
}

void RacePage::redraw_lanes() {
  if (progress_) controls_->show_progress(*std::exchange(progress_, std::nullopt));
  lanes_->refresh();
}

// A tuning's chart stands in the place of the lanes, and its patch takes the right side.
void RacePage::place_charts(bool with_trials) {
  const bool tuned = result_.tuning.has_value();
  const std::array<QRect, 6> of_race{{{0, 1, 6, 1},
                                      {6, 1, 4, 1},
                                      {10, 1, 6, 1},
                                      {10, 0, 6, 1},
                                      {0, 0, with_trials ? 6 : 10, 1},
                                      with_trials ? QRect(6, 0, 4, 1) : QRect()}};
  const std::array<QRect, 6> of_tuning{{{0, 1, 7, 1}, {}, {}, {}, {0, 0, 7, 1}, {}}};
  for (std::size_t i = 0; i < of_race.size(); ++i)
    place_chart(static_cast<qsizetype>(i), tuned ? of_tuning.at(i) : of_race.at(i));
  patch_->setVisible(tuned);
  if (tuned) patch_->show_tuning(result_);
}

void RacePage::redraw() {
  const bool shown = !result_.contenders.empty();
  const bool over = shown && !controls_->running() && !playback_;
  const bool tried = shown && !is_live() && !result_.contenders.front().repeats.empty();
  const bool tuned = result_.tuning.has_value();
  place_charts(tried);
  answer_ = shown && !is_live() ? answer_of(result_, change_) : Answer{};
  replay_button_->setText(playback_ ? tr("End replay") : tr("Replay"));
  replay_button_->setVisible(shown && !controls_->running() && !tuned);
  say(origin_,
      !shown || controls_->running() ? QString()
      : recorded_
          ? tr("Recorded on %1 with %2").arg(qt(result_.created.substr(0, 10)), qt(hardware_of(result_)))
          : qt(title_with_data(result_)));
  if (progress_) controls_->show_progress(*std::exchange(progress_, std::nullopt));
  strip_->show_current(result_.id);
  const bool advised = answer_.explanation.try_this && std::ssize(result_.contenders) < limits::contenders;
  const Verdict verdict = answer_.duel.value_or(Duel{}).verdict;
  const bool open = verdict.call == Call::unclear || (verdict.call == Call::none && verdict.speedup);
  const bool may_go_on = over && (!recorded_ || workspace_.is_from_here(result_));
  tune_->setVisible(may_go_on && !tuned && result_.status == Status::finished &&
                    !result_.contenders.front().mistimed());
  longer_->setVisible(may_go_on && open && !tuned && result_.status == Status::finished);
  try_it_->setVisible(may_go_on && advised && !open);
  set_cautions(over || is_confirming() ? qt(answer_.cautions) : QStringList());
  set_details(over ? std::optional(report_of(result_)) : std::nullopt);
  if (over || is_confirming() || is_tuning()) {
    redraw_outcome();
  } else if (is_live()) {
    redraw_live();
  }
  redraw_settings();
  refresh_charts();
}

void RacePage::redraw_settings() {
  const bool stale = !controls_->running() && is_stale();
  say(stale_,
      stale
          ? tr("The settings have changed. These charts are of the last race: %1").arg(qt(title_of(result_)))
          : QString());
  controls_->set_start_text(recorded_ && !stale ? tr("Run on this computer") : tr("Start"));
  watch_->setVisible(result_.contenders.empty() && !controls_->running() &&
                     !workspace_.devices().devices.empty() && workspace_.devices().best_gpu() == nullptr);
  if (result_.contenders.empty() || (controls_->running() && !is_live() && !is_confirming() && !is_tuning()))
    redraw_welcome();
}

void RacePage::redraw_welcome() {
  set_headline(controls_->running() ? tr("Getting ready…") : tr("Is training faster on the CPU or the GPU?"));
  const std::optional<Experiment> next = settings();
  if (!next) return;
  if (is_script(*next)) {
    lead_->setText(paragraph_of({qt(info_of(next->workload).summary), tr("Your files stay as they are.")}));
    return;
  }
  const auto contenders = static_cast<double>(next->contenders.empty() ? 2 : next->contenders.size());
  const double seconds = next->sample_seconds.value_or(0) + (2 * contenders);
  lead_->setText(
      paragraph_of({qt(info_of(next->workload).summary),
                    next->sample_seconds ? tr("The race takes up to about %1 seconds.").arg(qRound(seconds))
                                         : tr("The race has no time limit.")}));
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
                : qt(title_with_data(result_)));
  const auto failed = std::ranges::find(result_.contenders, Status::failed, &ContenderResult::status);
  if (failed != result_.contenders.end())
    lead_->setText(qt(coded("verdict:failed", failed->title(), failed->error)));
}

void RacePage::redraw_outcome() {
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
