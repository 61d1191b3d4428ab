#include "core/measure/map/cell_race.h"
#include "ui/pages/race_page.h"
#include "ui/theme/qt_text.h"

namespace breakeven::ui {

void RacePage::show_result(const Result& result, const std::optional<Change>& change, Source source) {
  playback_.reset();
  result_ = result;
  change_ = change;
  source_ = source;
  answer_ = Answer();
  if (!is_race_of_cell(result)) map_.reset();
  if (source != Source::example && !result.contenders.empty()) {
    banner_->hide();
    form_->show_settings_of(result_);
  }
  settings_shown_ = is_known(result_.experiment) ? settings() : std::nullopt;
  reset_zooms();
  redraw();
}

bool RacePage::show_recording(const Result& result) {
  if (is_free()) show_result(result, std::nullopt, Source::opened);
  return !controls_->running();
}

void RacePage::show_cell(const MapResult& map, std::size_t cell) {
  if (!is_free()) return;
  const Cell& chosen = map.cells.at(cell);
  if (chosen.status == CellStatus::measured && !chosen.failed && !chosen.visits.empty()) {
    map_ = std::make_shared<const MapResult>(map);
    cell_ = cell;
    show_result(race_of_cell(*map_, chosen), std::nullopt, Source::opened);
    return;
  }
  Experiment experiment = cell_experiment(map, chosen);
  if (!workspace_.is_from_here(map)) {
    experiment.contenders = fitted(experiment.contenders, workspace_.devices());
    experiment.label.clear();
  }
  if (load(experiment)) show_result({}, std::nullopt, Source::here);
}

void RacePage::choose_cell(int cell) {
  const std::shared_ptr<const MapResult> map = map_;
  if (!map || !is_free()) return;
  if (source_ != Source::example) {
    show_cell(*map, cell);
    return;
  }
  form_->editor("batch").set_value(std::to_string(map->cells.at(cell).batch));
  form_->editor("width").set_value(std::to_string(map->cells.at(cell).width));
  emit form_->editor("width").edited();
}

void RacePage::show_example(const RecordedRace& example) {
  map_ = example.map;
  cell_ = example.cell;
  Result race = example.race;
  race.experiment.label.clear();
  show_result(race, std::nullopt, Source::example);
}

bool RacePage::is_example_of_other_size() const {
  if (source_ != Source::example) return false;
  const std::optional<Experiment> next = settings();
  return next && (next->batch != batch_of(result_.experiment, result_.data.shape) ||
                  next->width != result_.experiment.width);
}

void RacePage::show_first_screen() {
  const auto showcase = std::get<Result>(recorded_example("1-race"));
  if (form_->workload() == showcase.experiment.workload) {
    showcase_id_ = showcase.id;
    show_example({showcase});
  } else {
    show_result({}, std::nullopt, Source::here);
  }
}

void RacePage::show_real_gpu() {
  const std::optional<Experiment> next = controls_->running() ? std::nullopt : settings();
  if (const auto nearest = next ? nearest_recorded_race(*next) : std::nullopt) show_example(*nearest);
}

// Another workload's race says nothing about this one. The strip and the library keep it.
void RacePage::follow_workload() {
  const bool is_other = result_.contenders.empty() ||
                        (is_known(result_.experiment) && result_.experiment.workload != form_->workload());
  if (is_other && !controls_->running() && form_->workload() != last_workload_) show_first_screen();
  last_workload_ = form_->workload();
}

// With a GPU of one's own, the recordings give way to the first race.
void RacePage::follow_size() {
  if (source_ == Source::example || workspace_.devices().best_gpu() == nullptr) show_real_gpu();
}

void RacePage::take_over(const Page& old) {
  const auto& page = static_cast<const RacePage&>(old);
  strip_->take_over(*page.strip_);
  const Result shown = page.whole_race();
  map_ = page.map_;
  cell_ = page.cell_;
  if (!page.is_stale()) {
    show_result(shown, page.change_, page.source_);
    return;
  }
  result_ = shown;
  change_ = page.change_;
  source_ = page.source_;
  settings_shown_ = page.settings_shown_;
  redraw();
}

}  // namespace breakeven::ui
