#pragma once

#include "ui/widgets/banner.h"
#include "ui/work/workspace.h"

class QLabel;
class QProgressBar;
class QPushButton;

namespace breakeven::ui {

// Runs one page's measurement on the worker, with its Start, Pause and Stop buttons and its progress line.
class RunControls : public QObject {
  Q_OBJECT

 public:
  RunControls(Workspace& workspace, Banner& banner, const QString& start_text, QObject* parent);

  // The page places these two.
  [[nodiscard]] QWidget* buttons() const { return buttons_; }
  [[nodiscard]] QWidget* progress() const { return progress_; }

  [[nodiscard]] bool running() const { return control_ != nullptr; }
  [[nodiscard]] bool paused() const { return running() && control_->paused(); }
  // Says so if another page is measuring.
  bool may_run();
  void run(std::function<void(Lab&, Control&)> work);
  void toggle_pause();
  void stop();
  void show_progress(const Stage& stage);
  void set_start_text(const QString& text);

 signals:
  void start_requested();
  void state_changed();
  void ended();

 private:
  void update_state();

  Workspace& workspace_;
  Banner& banner_;
  std::shared_ptr<Control> control_;
  QWidget* buttons_;
  QPushButton* start_;
  QPushButton* pause_;
  QPushButton* stop_;
  QWidget* progress_;
  QLabel* stage_;
  QProgressBar* bar_;
  QPushButton* skip_;
};

}  // namespace breakeven::ui
