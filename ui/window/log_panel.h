#pragma once

#include <spdlog/common.h>

#include <QDockWidget>

class QPlainTextEdit;

namespace breakeven::ui {

// Keeps the latest log lines for the panel. Pass it to start_logging.
spdlog::sink_ptr log_panel_sink();

class LogPanel : public QDockWidget {
  Q_OBJECT

 public:
  explicit LogPanel(QWidget* parent);

 private:
  void catch_up();

  QPlainTextEdit* text_;
};

}  // namespace breakeven::ui
