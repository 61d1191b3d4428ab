#include "ui/window/log_panel.h"

#include <spdlog/sinks/ringbuffer_sink.h>

#include <QPlainTextEdit>
#include <QScrollBar>
#include <QTimer>

#include "ui/theme/qt_text.h"

namespace breakeven::ui {
namespace {

const std::shared_ptr<spdlog::sinks::ringbuffer_sink_mt>& latest_lines() {
  static const auto sink = std::make_shared<spdlog::sinks::ringbuffer_sink_mt>(500);
  return sink;
}

}  // namespace

spdlog::sink_ptr log_panel_sink() { return latest_lines(); }

LogPanel::LogPanel(QWidget* parent) : QDockWidget(tr("Log"), parent), text_(new QPlainTextEdit) {
  setObjectName("logPanel");
  setFeatures(DockWidgetClosable);
  text_->setReadOnly(true);
  text_->setAccessibleName(windowTitle());
  setWidget(text_);
  auto* timer = new QTimer(this);
  connect(timer, &QTimer::timeout, this, &LogPanel::catch_up);
  connect(this, &QDockWidget::visibilityChanged, timer, [this, timer](bool visible) {
    visible ? timer->start(1000) : timer->stop();
    if (visible) catch_up();
  });
  hide();
}

void LogPanel::catch_up() {
  const QString lines = qt(latest_lines()->last_formatted()).join("").remove('\r').trimmed();
  if (lines == text_->toPlainText()) return;
  text_->setPlainText(lines);
  text_->verticalScrollBar()->setValue(text_->verticalScrollBar()->maximum());
}

}  // namespace breakeven::ui
