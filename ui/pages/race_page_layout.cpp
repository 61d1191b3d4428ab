#include "core/reports/differences.h"
#include "core/reports/ranking.h"
#include "ui/charts/group_charts.h"
#include "ui/charts/map_charts.h"
#include "ui/pages/race_page.h"
#include "ui/theme/qt_text.h"

namespace breakeven::ui {
namespace {

// In the order of a race's figure.
enum RaceChart : std::uint8_t {
  loss_chart,
  time_chart,
  phases_chart,
  learned_chart,
  lanes_chart,
  trials_chart,
  sketch_chart,
  peers_chart,
  chart_count
};

constexpr int columns = 16;

QRect top_row(int left, int right) { return {left, 0, right - left, 1}; }
QRect main_row(int left, int right) { return {left, 1, right - left, 1}; }

bool shows_pictures(const Result& result) {
  return std::ranges::any_of(result.contenders, [](const ContenderResult& contender) {
    return !contender.glimpses.empty() && !contender.glimpses.front().answers.examples.empty();
  });
}

}  // namespace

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
      watch_(make_button(
          tr("See it on a real GPU"), "watch",
          tr("The recorded race of a real GPU against its CPU that is nearest to your settings."))),
      replay_button_(
          make_button({}, "replay", tr("Play this race again from its stored rounds. Nothing is trained."))),
      more_(make_button(tr("More charts"), "moreCharts",
                        tr("Where a step's time goes, what the model learned, and the trials."))),
      strip_(new RaceStrip),
      patch_(new PatchView(workspace, *banner_)) {
  fill_sidebar(form_);
  make_charts();
  grid_->addWidget(patch_, 0, 7, 2, columns - 7);
  for (QPushButton* button : {watch_, longer_, try_it_, tune_}) origin_row_->addWidget(button);
  more_->setCheckable(true);
  bottom_row_->insertWidget(0, steppers_ = make_steppers());
  bottom_row_->insertWidget(1, strip_, 100);
  bottom_row_->insertWidget(3, replay_button_);
  bottom_row_->insertWidget(4, more_);
  ticker_->setInterval(60);
  connect_parts();
  show_first_screen();
}

void RacePage::connect_parts() {
  connect(ticker_, &QTimer::timeout, this, &RacePage::tick);
  connect(try_it_, &QPushButton::clicked, this, &RacePage::try_advice);
  connect(tune_, &QPushButton::clicked, this, [this] { tune({}); });
  connect(patch_, &PatchView::proof_requested, this,
          [this](const Names& ticked) { tune({.ticked = ticked, .earlier = result_}); });
  connect(longer_, &QPushButton::clicked, this, &RacePage::measure_longer);
  connect(replay_button_, &QPushButton::clicked, this, &RacePage::toggle_replay);
  connect(watch_, &QPushButton::clicked, this, &RacePage::show_real_gpu);
  connect(more_, &QPushButton::clicked, this, [this] {
    show_details(false);
    redraw();
  });
  connect(loss_, &ChartView::box_clicked, this, &RacePage::choose_cell);
  connect(strip_, &RaceStrip::chosen, this,
          [this](const Result& result, const std::optional<Change>& change) {
            if (is_free()) show_result(result, change, Source::here);
          });
  connect(form_, &ExperimentForm::changed, this, [this] {
    follow_workload();
    if (controls_->running()) return;
    // A long race takes a while to explain, and typing changes nothing in it.
    if (is_drawn_stale_ && is_stale() && !is_presenting()) {
      redraw_question();
    } else {
      redraw();
    }
  });
  connect(form_, &ExperimentForm::size_edited, this, &RacePage::follow_size);
  connect(form_, &ExperimentForm::was_reset, this, [this] {
    banner_->hide();
    more_->setChecked(false);
    show_first_screen();
  });
  connect(&workspace_, &Workspace::devices_changed, this, &RacePage::redraw);
  connect(controls_, &RunControls::state_changed, this, [this] {
    for (QWidget* part : {form_->widget(), steppers_}) part->setEnabled(!controls_->running());
  });
}

std::optional<RaceMoment> RacePage::moment() {
  return is_live() ? std::optional(clock_.moment(result_, steady_seconds())) : std::nullopt;
}

// A map's cell has no losses, so its map stands in their place.
ChartSpec RacePage::loss_or_map(std::optional<Span> window) const {
  if (!map_) return RaceCharts::loss(result_, loss_view(window));
  ChartSpec spec = MapCharts::heat(*map_, answer_.duel ? answer_.duel->rival() : 1);
  for (Box& box : spec.boxes) {
    box.outlined = box.id == static_cast<int>(cell_);
    if (!box.outlined) box.ink.strength /= 2;
  }
  spec.note = tr("This race is the outlined cell. Its losses were not recorded.");
  return spec;
}

ChartSpec RacePage::learned_or_lines() {
  if (is_script(result_.experiment)) return RaceCharts::lines(result_, answer_.explanation.subject);
  ChartSpec spec = RaceCharts::learned(result_, moment());
  if (!learned_is_slim_) return spec;
  // All learn the same, so the inputs and one contender's answers say it.
  const bool rebuilds = spec.pictures.size() > std::ssize(result_.contenders) ||
                        result_.experiment.workload == Workload::autoencoder;
  spec.pictures = spec.pictures.mid(0, rebuilds ? 2 : 1);
  for (PictureRow& row : spec.pictures) row.title.clear();
  spec.least_height = 10.8;
  return spec;
}

ChartSpec RacePage::lanes() {
  if (result_.tuning) return RaceCharts::tuning(result_);
  if (result_.contenders.empty()) {
    std::vector<Contender> next = settings().value_or(Experiment{}).contenders;
    if (next.empty() && !workspace_.devices().devices.empty())
      next = default_contenders(workspace_.devices());
    return RaceCharts::start_line(next, qt(contender_names(next, workspace_.devices())));
  }
  const std::optional<RaceMoment> now = moment();
  ChartSpec spec = now ? RaceCharts::lanes(result_, *now) : RaceCharts::finish(result_, answer_.duel);
  if (is_stale()) spec.title = tr("The last race");
  if (source_ != Source::here || playback_) spec.title = tr("A recorded race");
  return spec;
}

void RacePage::make_charts() {
  loss_ = add_chart("lossChart", [this](auto window) { return loss_or_map(window); }, {});
  add_chart("timeChart", [this](auto) { return RaceCharts::time(result_, answer_.duel); }, {});
  add_chart("phasesChart", [this](auto) { return RaceCharts::phases(result_, answer_.explanation.part); },
            {});
  add_chart("learnedChart", [this](auto) { return learned_or_lines(); }, {});
  lanes_ = add_chart("lanesChart", [this](auto) { return lanes(); }, {});
  add_chart("trialsChart", [this](auto) { return RaceCharts::trials(result_, answer_.duel); }, {});
  const auto sketch = [this](auto) {
    ChartSpec spec = form_->sketch();
    spec.title = tr("Your settings");
    spec.least_height = 10.8;
    return spec;
  };
  add_picture("sketchChart", sketch);
  add_picture("peersChart", [this](auto) { return GroupCharts::peers(result_, recorded_peers(result_)); });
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

// The loss and the time per epoch fill the page, under slim lanes. Beside those is what matters most just
// now.
void RacePage::place_charts() {
  const bool shown = !result_.contenders.empty();
  const bool can_sketch = !form_->sketch().sketches.isEmpty();
  const bool is_traced = shown && !is_live() && !result_.contenders.front().activities.empty();
  std::array<QRect, chart_count> cells{};
  std::optional<RaceChart> beside;
  if (result_.tuning) {
    cells[lanes_chart] = top_row(0, 7);
    cells[loss_chart] = main_row(0, 7);
  } else if (!shown && can_sketch) {
    cells[sketch_chart] = main_row(0, columns);
  } else if (more_->isChecked() && shown && !map_) {
    const bool is_tried = !is_live() && !result_.contenders.front().repeats.empty();
    cells[phases_chart] = main_row(0, is_tried ? 6 : 8);
    cells[learned_chart] = is_tried ? main_row(6, 12) : main_row(8, columns);
    if (is_tried) cells[trials_chart] = main_row(12, columns);
    if (!is_live() && source_ != Source::example && !recorded_peers(result_).empty()) beside = peers_chart;
  } else if (is_traced) {
    cells[loss_chart] = main_row(0, 6);
    cells[time_chart] = main_row(6, 10);
    cells[learned_chart] = main_row(10, columns);
    beside = phases_chart;
  } else {
    cells[loss_chart] = main_row(0, 9);
    cells[time_chart] = main_row(9, columns);
    if (shows_pictures(result_)) beside = learned_chart;
    if (answer_.explanation.part) beside = phases_chart;
    if (is_presenting() && can_sketch &&
        (is_stale() || (!beside && source_ == Source::example && !playback_)))
      beside = sketch_chart;
  }
  if (!result_.tuning) cells[lanes_chart] = top_row(0, beside ? 9 : columns);
  if (beside) cells.at(*beside) = top_row(9, columns);
  learned_is_slim_ = beside == learned_chart;
  for (std::size_t i = 0; i < cells.size(); ++i) place_chart(static_cast<qsizetype>(i), cells.at(i));
  set_slim_top(!result_.tuning);
  for (QToolButton* toggle : {log_, by_step_}) toggle->setHidden(map_ != nullptr);
  patch_->setVisible(result_.tuning.has_value());
  if (result_.tuning) patch_->show_tuning(result_, is_ours() && !controls_->running());
}

QString RacePage::presenting_hint() const { return tr("Space plays · B, W change the size · ← → enlarge"); }

// While presenting they stand in for the form.
QWidget* RacePage::make_steppers() {
  auto* steppers = new QWidget;
  QHBoxLayout* row = make_row({}, 4);
  steppers->setLayout(row);
  whose_sizes_ = make_label(tr("Your settings:"), "muted", "whoseSizes");
  whose_sizes_->setWordWrap(false);
  whose_sizes_->setMinimumWidth(0);
  row->addWidget(whose_sizes_);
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

}  // namespace breakeven::ui
