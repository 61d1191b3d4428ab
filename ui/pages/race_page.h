#pragma once

#include "core/measure/replay.h"
#include "ui/pages/page.h"
#include "ui/widgets/experiment_form.h"
#include "ui/widgets/redrawer.h"

namespace breakeven::ui {

class RacePage : public Page {
  Q_OBJECT

 public:
  explicit RacePage(Workspace& workspace);

  [[nodiscard]] std::optional<Figure> figure() const override;
  [[nodiscard]] std::optional<Document> document() const override;
  // Throws InputError while the settings are wrong.
  [[nodiscard]] Experiment experiment() const { return form_->experiment(); }
  void start() override;

  // These do nothing but say so while a race is running, and then return false.
  bool load(const Experiment& experiment);
  bool show_recording(const Result& result);
  void open_data(const QString& path);

  // The race as far as the window knows it.
  [[nodiscard]] const Result& result() const { return result_; }

 protected:
  void redraw() override;

 private:
  bool is_free();
  void race(const Experiment& experiment);
  void redraw_live();
  void redraw_outcome();
  void try_advice();
  void measure_longer();
  void toggle_replay();
  void replay_more();
  [[nodiscard]] LossView loss_view(std::optional<Span> window) const;

  ExperimentForm* form_;
  Redrawer* redrawer_;
  ChartView* loss_;
  QToolButton* by_seconds_;
  QToolButton* log_;
  QPushButton* try_it_;
  QPushButton* longer_;
  QPushButton* replay_button_;
  QLabel* origin_;
  Result result_;
  bool recorded_ = false;  // it was opened, not run just now
  std::optional<Stage> progress_;

  struct Playback {
    Result whole;
    std::vector<RoundDone> rounds;
    double started = 0;
    double speed = 1;
    double played = 0;
    std::size_t next = 0;
  };
  std::optional<Playback> playback_;
  QTimer* playback_timer_;
};

}  // namespace breakeven::ui
