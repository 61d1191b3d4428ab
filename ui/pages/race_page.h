#pragma once

#include "core/files/examples.h"
#include "ui/pages/page.h"
#include "ui/pages/race_clock.h"
#include "ui/widgets/experiment_form.h"
#include "ui/widgets/patch_view.h"
#include "ui/widgets/race_strip.h"
#include "ui/work/redrawer.h"

namespace breakeven::ui {

// race_page.cpp runs and replays races, and race_page_recordings.cpp shows what was measured earlier or
// elsewhere. race_page_layout.cpp places the parts, and race_page_view.cpp keeps them up to date.
class RacePage : public Page {
  Q_OBJECT

 public:
  explicit RacePage(Workspace& workspace);

  [[nodiscard]] std::optional<Figure> figure() const override;
  [[nodiscard]] std::optional<Document> document() const override;
  // Throws InputError while the settings are wrong.
  [[nodiscard]] Experiment experiment() const { return form_->experiment(); }
  void start() override;
  // Replays a recording whose settings stand, and otherwise starts.
  void play() override;
  void take_over(const Page& old) override;
  void set_presenting(bool presenting) override;
  [[nodiscard]] QString presenting_hint() const override;
  // "batch" or "width", to its slider's next stop.
  void nudge(const std::string& key, int direction);

  // These do nothing but say so while a race is running, and then return false.
  bool load(const Experiment& experiment);
  bool show_recording(const Result& result);
  void show_cell(const MapResult& map, std::size_t cell);
  // The recorded race that is nearest to the settings.
  void show_real_gpu();
  void open_data(const QString& path);
  void toggle_replay();

  // The race as far as the window knows it.
  [[nodiscard]] const Result& result() const { return result_; }
  [[nodiscard]] bool shows_race_of_settings() const {
    return !result_.contenders.empty() && source_ != Source::example;
  }

 protected:
  void redraw() override;

 private:
  // An example is a recording that stands in for the settings, and leaves the form as it is.
  enum class Source : std::uint8_t { here, opened, example };

  bool is_free();
  void race(const Experiment& experiment, const std::optional<Change>& change = {});
  void take_round(const RoundDone& done, const RaceProgress& progress);
  void show_result(const Result& result, const std::optional<Change>& change, Source source);
  void show_example(const RecordedRace& example);
  void show_first_screen();
  void follow_workload();
  void follow_size();
  void choose_cell(int cell);
  void load_and_race(const Experiment& experiment, const std::optional<Change>& change);
  void try_advice();
  void tune(const TuningOrder& order);
  void measure_longer();
  void tick();

  void make_charts();
  void connect_parts();
  void place_charts();
  [[nodiscard]] ChartSpec loss_or_map(std::optional<Span> window) const;
  [[nodiscard]] ChartSpec learned_or_lines();
  [[nodiscard]] ChartSpec lanes();
  [[nodiscard]] std::optional<RaceMoment> moment();
  QWidget* make_steppers();
  void redraw_lanes();
  void redraw_origin();
  void redraw_buttons();
  void redraw_question();
  void redraw_live();
  void redraw_outcome();
  void redraw_example();

  [[nodiscard]] bool is_live() const {
    return (controls_->running() && result_.status == Status::running && !result_.contenders.empty() &&
            !result_.tuning) ||
           playback_;
  }
  [[nodiscard]] bool is_confirming() const {
    return controls_->running() && raced_ && result_.status == Status::finished;
  }
  [[nodiscard]] bool is_tuning() const {
    return controls_->running() && result_.tuning && result_.status == Status::running;
  }
  [[nodiscard]] bool is_ours() const {
    return source_ == Source::here || (source_ == Source::opened && workspace_.is_from_here(result_));
  }
  [[nodiscard]] bool is_example_of_other_size() const;
  [[nodiscard]] Result whole_race() const;
  [[nodiscard]] LossView loss_view(std::optional<Span> window) const;
  // Without the label. Nothing while they are wrong.
  [[nodiscard]] std::optional<Experiment> settings() const;
  [[nodiscard]] bool is_stale() const {
    return shows_race_of_settings() && !controls_->running() && !playback_ && settings() != settings_shown_;
  }

  ExperimentForm* form_;
  Redrawer* redrawer_;
  Redrawer* lane_redrawer_;  // the lanes are cheap to draw, and so move more often than the rest
  QTimer* ticker_;           // for a replay, and for the clock's run-out
  ChartView* loss_ = nullptr;
  ChartView* lanes_ = nullptr;
  QToolButton* by_step_;
  QToolButton* log_;
  QPushButton* try_it_;
  QPushButton* tune_;
  QPushButton* longer_;
  QPushButton* watch_;
  QPushButton* replay_button_;
  QPushButton* more_;
  RaceStrip* strip_;
  PatchView* patch_;
  QWidget* steppers_ = nullptr;
  QLabel* whose_sizes_ = nullptr;  // tells the steppers' sizes from a recording's

  Result result_;
  std::optional<Change> change_;  // what Try it added
  Answer answer_;                 // of a race that is over
  Source source_ = Source::here;
  std::shared_ptr<const MapResult> map_;  // if the race is one of its cells
  std::size_t cell_ = 0;
  std::string showcase_id_;
  bool learned_is_slim_ = false;
  bool is_drawn_stale_ = false;
  Workload last_workload_ = form_->workload();
  bool raced_ = false;  // by the job in hand, and not an earlier one
  std::optional<Experiment> settings_shown_;
  std::optional<Stage> progress_;
  RaceClock clock_;
  std::optional<Playback> playback_;
};

}  // namespace breakeven::ui
