#include "ui/window/askpass.h"

#include <QApplication>
#include <QDialog>
#include <QLineEdit>

#include "core/platform/files.h"
#include "core/platform/system.h"
#include "ui/language/language.h"
#include "ui/theme/qt_text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"
#include "ui/window/preferences.h"

namespace breakeven::ui {

std::optional<QString> ask_for_ssh(const QString& question) {
  const bool is_yes_or_no = question.contains("(yes/no") || os::variable("SSH_ASKPASS_PROMPT").has_value();
  QDialog dialog(nullptr, Qt::WindowStaysOnTopHint);
  dialog.setWindowTitle(QApplication::translate("Askpass", "Breakeven: ssh asks"));
  dialog.setMinimumWidth(qRound(36 * theme().em));
  auto* secret = new QLineEdit;
  secret->setEchoMode(QLineEdit::Password);
  secret->setAccessibleName(question);
  QPushButton* cancel = make_button(QApplication::translate("Askpass", "Cancel"), "cancelAskpass");
  QPushButton* agree = make_button(
      is_yes_or_no ? QApplication::translate("Askpass", "Yes") : QApplication::translate("Askpass", "Log in"),
      "answerAskpass", {}, "primary");
  QLabel* promise =
      make_label(QApplication::translate("Askpass", "This goes to ssh alone, and is not stored."), "muted");
  auto* column = new QVBoxLayout(&dialog);
  column->setContentsMargins(20, 18, 20, 16);
  column->setSpacing(10);
  for (QWidget* part : std::initializer_list<QWidget*>{make_label(question.trimmed()), secret, promise})
    column->addWidget(part);
  column->addLayout(make_row({nullptr, cancel, agree}));
  secret->setHidden(is_yes_or_no);
  promise->setHidden(is_yes_or_no);
  (is_yes_or_no ? cancel : agree)->setDefault(true);
  QObject::connect(cancel, &QPushButton::clicked, &dialog, &QDialog::reject);
  QObject::connect(agree, &QPushButton::clicked, &dialog, &QDialog::accept);
  if (dialog.exec() != QDialog::Accepted) return std::nullopt;
  return is_yes_or_no ? "yes" : secret->text();
}

int run_askpass(const QString& question) {
  const QSettings settings(qt(home_folder() / "settings.ini"), QSettings::IniFormat);
  set_language(
      language_named(qEnvironmentVariable("BREAKEVEN_LANGUAGE")).value_or(remembered_language(settings)));
  set_theme(is_dark_chosen(settings), 1);
  const std::optional<QString> answer = ask_for_ssh(question);
  if (answer) fmt::print("{}\n", answer->toStdString());
  return answer ? 0 : 1;
}

}  // namespace breakeven::ui
