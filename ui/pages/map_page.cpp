#include "ui/pages/map_page.h"

#include <QComboBox>

#include "core/experiment/models/model_notes.h"
#include "core/explain/map_sentences.h"

#include "ui/charts/map_charts.h"
#include "ui/theme/qt_text.h"

namespace breakeven::ui {

MapPage::MapPage(Workspace& workspace)
    : Page(workspace, "mapPage", tr("Draw the map")),
      form_(new ExperimentForm(workspace, ExperimentForm::Kind::map, *banner_)),
      rival_(make_combo("rival")),
      resume_(make_button({}, "resume", tr("Measure the missing cells, and then those near the line."))),
      watch_(make_button(tr("See a real GPU's map"), "watchMap",
                         tr("Opens a recording from another computer."))) {
  fill_sidebar(form_);
  const ChartView* heat =
      add_chart("heatChart", [this](auto) { return MapCharts::heat(map_, rival()); }, {0, 0, 3, 3});
  add_chart("batchChart", [this](auto) { return MapCharts::by_batch(map_, slice()); }, {3, 0, 2, 1}, true);
  add_chart("widthChart", [this](auto) { return MapCharts::by_width(map_, slice()); }, {3, 1, 2, 1}, true);
  add_chart("samplesChart", [this](auto) { return MapCharts::by_samples(map_); }, {3, 2, 2, 1}, true);
  rival_->setAccessibleName(tr("Rival"));
  rival_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  rival_->setToolTip(tooltip(tr("The contender that the map compares with the first.")));
  lead_row_->addWidget(rival_, 0, Qt::AlignTop);
  lead_row_->addWidget(watch_, 0, Qt::AlignTop);
  bottom_row_->insertWidget(1, resume_);
  connect(watch_, &QPushButton::clicked, this, [this] { emit workspace_.example_requested("2-map"); });
  connect(&workspace, &Workspace::devices_changed, this, &MapPage::redraw);
  connect(rival_, &QComboBox::activated, this, &MapPage::redraw);
  connect(resume_, &QPushButton::clicked, this, &MapPage::resume);
  connect(heat, &ChartView::box_clicked, this, [this](int cell) {
    clicked_ = cell;
    redraw();
    emit cell_chosen(map_, cell);
  });
  connect(controls_, &RunControls::state_changed, this,
          [this] { form_->widget()->setEnabled(!controls_->running()); });
  MapPage::redraw();
}

std::size_t MapPage::rival() const { return std::max(rival_->currentIndex(), 0) + 1; }
std::size_t MapPage::slice() const { return clicked_.value_or(MapCharts::richest_cell(map_)); }

std::optional<Figure> MapPage::figure() const {
  if (map_.cells.empty()) return std::nullopt;
  Figure figure = figure_of(map_, rival(), slice());
  if (recorded_) figure.mark_as_recorded(map_);
  return figure;
}
std::optional<Document> MapPage::document() const {
  return map_.cells.empty() ? std::nullopt : std::optional<Document>(map_);
}

void MapPage::resume() {
  if (!banner_->attempt([this] { validate(map_.experiment); })) return;
  if (!workspace_.is_from_here(map_)) {
    form_->show_settings_of(map_);
    start();
    return;
  }
  ends_at_ = map_.seconds + next_budget(map_);
  measure([map = map_](Lab& lab, Control& control, const MapListener& listener) {
    lab.resume(map, control, listener);
  });
}

// A slip of the thumb must not replace a recording with a minute of measuring.
void MapPage::play() {
  recorded_ ? banner_->flash(tr("This is a recording. The button below measures on this computer."))
            : start();
}

QString MapPage::presenting_hint() const { return tr("G real GPU · ← → enlarge a chart"); }

void MapPage::take_over(const Page& old) {
  const auto& page = static_cast<const MapPage&>(old);
  recorded_ = page.recorded_;
  if (page.form_->shows_borrowed()) form_->show_settings_of(page.map_);
  take(page.map_);
}

void MapPage::start() {
  if (!controls_->may_run()) return;
  banner_->attempt([this] {
    form_->fit_to_this_computer(*banner_);
    if (!form_->may_start([this] { start(); })) return;
    ends_at_ = form_->plan().budget_seconds;
    measure([experiment = form_->experiment(), plan = form_->plan()](Lab& lab, Control& control,
                                                                     const MapListener& listener) {
      lab.map(experiment, plan, control, listener);
    });
  });
}

void MapPage::measure(const std::function<void(Lab&, Control&, const MapListener&)>& work) {
  controls_->run([this, work](Lab& lab, Control& control) {
    work(lab, control, [this](const MapResult& map, double fraction) {
      workspace_.worker().post([this, map, fraction] {
        recorded_ = false;
        take(map);
        controls_->show_progress({note_from(tr("Measuring")), fraction});
      });
    });
  });
  redraw();
}

void MapPage::take(const MapResult& map) {
  if (map.id != map_.id || map.grid != map_.grid || map.contenders != map_.contenders) {
    clicked_.reset();
    rival_->clear();
    rival_->addItems(qt(map.contenders).mid(1));
  }
  map_ = map;
  redraw();
}

bool MapPage::show_map(const MapResult& map) {
  if (controls_->running()) {
    banner_->tell(Banner::Tone::warning, tr("A map is being drawn. Stop it first."));
    return false;
  }
  banner_->hide();
  recorded_ = true;
  form_->show_settings_of(map);
  take(map);
  return true;
}

void MapPage::redraw() {
  const bool running = controls_->running();
  const auto measured = std::ranges::count(map_.cells, CellStatus::measured, &Cell::status);
  rival_->setVisible(rival_->count() > 1);
  resume_->setVisible(!map_.cells.empty() && !running);
  resume_->setText(!workspace_.is_from_here(map_)    ? tr("Measure on this computer")
                   : map_.status == Status::finished ? tr("Measure longer")
                                                     : tr("Resume"));
  const bool is_recording = recorded_ && !running;
  watch_->setVisible(!is_recording && !running &&
                     (map_.cells.empty() || workspace_.devices().best_gpu() == nullptr));
  if (is_recording) {
    set_origin((QStringList{qt(map_.machine.cpu)} + qt(map_.devices)).join(" · "), recorded_on(map_));
  } else {
    set_origin(map_.cells.empty() ? QString() : qt(title_of(map_)));
  }
  set_cautions(running ? QStringList() : qt(grave_warnings(map_)));
  if (map_.cells.empty()) {
    set_headline(tr("From which batch size and width on does the GPU win?"));
    lead_->setText(
        tr("The map samples a few rounds in each cell, coarse cells first, and spends what is left near the "
           "line."));
  } else if (running) {
    set_headline(tr("Drawing the map…"));
    lead_->setText(tr("%1 of %2 cells are measured, %3.")
                       .arg(measured)
                       .arg(map_.cells.size())
                       .arg(qt(format_time_left(std::max(ends_at_ - map_.seconds, 0.0)))));
  } else {
    const Note headline = map_headline(map_, rival());
    const Note sentence = map_lead(map_, rival());
    set_headline(qt(headline), tr("estimated in %1 of %2 cells").arg(measured).arg(map_.cells.size()),
                 tr("Each cell is a race cut short, so its time per epoch is an estimate."));
    const QStringList lines{sentence == headline ? "" : qt(sentence),
                            tr("Click a cell to open it as a race.")};
    lead_->setText(paragraph_of(qt(brief_model_notes(map_.experiment)) + lines));
  }
  set_details(map_.cells.empty() || running ? std::nullopt : std::optional(report_of(map_)));
  refresh_charts();
}

}  // namespace breakeven::ui
