#include "ui/widgets/banner.h"

#include <spdlog/spdlog.h>

#include <QDesktopServices>
#include <QFileInfo>
#include <QTimer>

#include "ui/theme/qt_text.h"
#include "ui/widgets/parts.h"

namespace breakeven::ui {

Banner::Banner(QWidget* parent)
    : QFrame(parent),
      text_(make_label({}, nullptr, "bannerText")),
      action_(make_button({}, "bannerAction")),
      fade_(new QTimer(this)) {
  action_->hide();
  fade_->setSingleShot(true);
  connect(fade_, &QTimer::timeout, this, &QWidget::hide);
  setObjectName("banner");
  text_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  QToolButton* dismiss = make_icon_button("close", "dismiss", tr("Dismiss"));
  QHBoxLayout* row = make_row({text_, action_, dismiss});
  row->setContentsMargins(12, 6, 6, 6);
  row->setStretch(0, 1);
  setLayout(row);
  connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);
  connect(action_, &QPushButton::clicked, this, [this] {
    hide();
    if (const auto action = std::exchange(on_action_, nullptr)) action();
  });
  hide();
}

void Banner::tell(Tone tone, const QString& text, const QString& action, std::function<void()> on_action) {
  set_style_property(this, "tone", tone == Tone::info ? "info" : tone == Tone::warning ? "warning" : "error");
  // What asks for consent must be seen whole.
  text_->setText(text.size() > 900 && action.isEmpty() ? text.left(900) + "…" : text);
  action_->setText(action);
  action_->setHidden(action.isEmpty());
  on_action_ = std::move(on_action);
  fade_->stop();
  show();
}

void Banner::flash(const QString& text, const QString& action, std::function<void()> on_action) {
  tell(Tone::info, text, action, std::move(on_action));
  fade_->start(6000);
}

void Banner::flash_saved(const QString& file) {
  const QFileInfo info(file);
  flash(tr("Saved %1").arg(info.fileName()), tr("Show in folder"),
        [folder = info.absolutePath()] { QDesktopServices::openUrl(QUrl::fromLocalFile(folder)); });
}

bool Banner::attempt(const std::function<void()>& action) {
  try {
    action();
    return true;
  } catch (const std::exception& error) {
    spdlog::error("{}", in_english(note_of(error)));
    tell(Tone::error, qt(error));
    return false;
  }
}

}  // namespace breakeven::ui
