#include "ui/window/dialogs.h"

#include <QApplication>
#include <QClipboard>
#include <QDesktopServices>
#include <QDialog>
#include <QFile>
#include <QFontDatabase>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QScrollBar>

#include "core/lab/selftest.h"
#include "ui/theme/qt_text.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/run_controls.h"

namespace breakeven::ui {
namespace {

// A second call brings the open one forward, and returns null.
QDialog* new_dialog(QWidget* parent, const char* name, const QString& title, QSize ems) {
  if (auto* open = parent->findChild<QDialog*>(name)) {
    open->show();
    open->raise();
    return nullptr;
  }
  auto* dialog = new QDialog(parent);
  dialog->setObjectName(name);
  dialog->setWindowTitle(title);
  dialog->resize(ems * theme().em);
  new QVBoxLayout(dialog);
  return dialog;
}

QDialog* show_text(QWidget* parent, const char* name, const QString& title, const HtmlReport& report) {
  QDialog* dialog = new_dialog(parent, name, title, {58, 40});
  if (dialog == nullptr) return nullptr;
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  QTextBrowser* view = make_text_view("text", title);
  view->setHtml(rich_text(report));
  dialog->layout()->addWidget(view);
  dialog->show();
  return dialog;
}

// Where a package keeps the licences of what it bundles.
std::filesystem::path licence_folder() {
  const std::filesystem::path programs = os::executable().parent_path();
  return (std::filesystem::exists(programs / "../Resources") ? programs / "../Resources/licenses"
                                                             : programs / "../share/breakeven/licenses")
      .lexically_normal();
}

}  // namespace

void Dialogs::show_devices(Workspace& workspace, QWidget* parent) {
  const DeviceList& list = workspace.devices();
  QDialog* dialog = show_text(parent, "devicesDialog", tr("Devices"),
                              {.tables = {device_table(list)}, .footer = worded(list.notes)});
  if (dialog == nullptr || !list.instructions) return;
  dialog->layout()->addWidget(make_label(qt(list.instructions->purpose)));
  for (const std::string& command : list.instructions->commands) {
    auto* line = new QLineEdit(qt(command));
    line->setReadOnly(true);
    line->setAccessibleName(tr("Command"));
    QPushButton* copy = make_button(tr("Copy"), "copyCommand");
    QObject::connect(copy, &QPushButton::clicked, line,
                     [line] { QApplication::clipboard()->setText(line->text()); });
    qobject_cast<QVBoxLayout*>(dialog->layout())->addLayout(make_row({line, copy}));
  }
}

// The dialog outlives its closing, because the worker may still report to it.
void Dialogs::show_selftest(Workspace& workspace, QWidget* parent) {
  QDialog* dialog = new_dialog(parent, "selftestDialog", tr("Check this computer"), {84, 44});
  if (dialog == nullptr) return;
  auto* banner = new Banner;
  auto* controls = new RunControls(workspace, *banner, tr("Check again"), dialog);
  auto* report = new QPlainTextEdit;
  report->setObjectName("report");
  report->setReadOnly(true);
  report->setAccessibleName(tr("Report"));
  report->setLineWrapMode(QPlainTextEdit::NoWrap);
  report->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
  QPushButton* copy = make_button(tr("Copy the report"), "copy");
  QHBoxLayout* row = make_row({controls->buttons(), controls->progress(), copy}, 14);
  row->setStretch(1, 1);
  dialog->layout()->addWidget(make_label(
      tr("Each device must agree with the CPU, keep honest time, survive running out of memory and take each "
         "setting. The report holds no name or path of yours, and is what a bug report needs."),
      "muted"));
  dialog->layout()->addWidget(banner);
  dialog->layout()->addWidget(report);
  qobject_cast<QVBoxLayout*>(dialog->layout())->addLayout(row);
  QObject::connect(copy, &QPushButton::clicked, report, [report, banner] {
    QApplication::clipboard()->setText(report->toPlainText());
    banner->tell(Banner::Tone::info, tr("The report is copied. Paste it into your bug report."));
  });
  QObject::connect(dialog, &QDialog::finished, controls, &RunControls::stop);
  const auto show = [report, banner](const SelfTest& test) {
    report->setPlainText(qt(selftest_report(test)));
    report->verticalScrollBar()->setValue(report->verticalScrollBar()->maximum());
    if (test.checks.size() < test.planned) return;
    test.passed() ? banner->tell(Banner::Tone::info, tr("Every check passed."))
                  : banner->tell(Banner::Tone::warning,
                                 tr("Some checks failed. Please copy the report and send it to us."));
  };
  QObject::connect(controls, &RunControls::start_requested, dialog,
                   [controls, show, &worker = workspace.worker()] {
                     controls->run([show, &worker](Lab& lab, Control& control) {
                       run_selftest(lab, {}, control,
                                    [&](const SelfTest& test) { worker.post([show, test] { show(test); }); });
                     });
                   });
  dialog->show();
  emit controls->start_requested();
}

void Dialogs::show_guide(QWidget* parent) {
  const auto keys = [](const QKeySequence& sequence) {
    return sequence.toString(QKeySequence::NativeText).toStdString();
  };
  const auto words = [](const QString& text) { return text.toStdString(); };
  const Table table{
      {words(tr("Keys")), words(tr("Action"))},
      {{keys(Qt::CTRL | Qt::Key_R), words(tr("Start"))},
       {keys(Qt::CTRL | Qt::Key_P), words(tr("Pause or resume"))},
       {keys(Qt::Key_Escape), words(tr("Stop; if nothing runs, end presenting"))},
       {keys(Qt::CTRL | Qt::Key_E), words(tr("Save the slide"))},
       {keys(Qt::Key_F5), words(tr("Present"))},
       {words(tr("Space")), words(tr("While presenting: start, pause or resume, or replay a recording"))},
       {"← →", words(tr("While presenting: one chart at a time, or the next lesson"))},
       {"↑ ↓", words(tr("While presenting: scroll"))},
       {"B, W", words(tr("While presenting: double the batch size or the width; with Shift, halve it"))},
       {"G", words(tr("While presenting: show a recording of a real GPU"))},
       {"L", words(tr("While presenting a lesson: its last result, or its question again"))},
       {"1 – 9", words(tr("While presenting a lesson: predict"))},
       {words(tr("Wheel, drag, double-click")), words(tr("On a chart: zoom, move, reset"))},
       {"+ − 0 ← →", words(tr("On a chart: zoom, reset, move; on the map, Enter opens the cell"))}}};
  show_text(
      parent, "guideDialog", tr("How it works"),
      {.paragraphs =
           {words(tr("Every contender trains the same weights on the same batches. They take turns in short "
                     "rounds, so heat and background load hit them alike, and the clock waits for each "
                     "device to finish.")),
            words(tr("The speed-up is the median ratio of those rounds, with a 95% interval. A contender is "
                     "called faster or slower only if the whole interval lies more than 3% from 1, and only "
                     "if its first losses agree with the CPU's. Start-up is reported apart."))},
       .tables = {table}});
}

void Dialogs::show_about(QWidget* parent) {
  const Table parts{{tr("Built with").toStdString(), tr("Licence").toStdString()},
                    {{"Qt " QT_VERSION_STR, "LGPL-3.0"},
                     {"QCustomPlot", "GPL-3.0-or-later"},
                     {"LibTorch (PyTorch)", "BSD-3-Clause"},
                     {"CLBlast, OpenSSL", "Apache-2.0"},
                     {"spdlog, fmt, nlohmann/json, reproc, indicators, fast_float, SQLiteCpp", "MIT"},
                     {"CLI11", "BSD-3-Clause"},
                     {"libcurl", "curl"},
                     {"zlib", "Zlib"},
                     {"ICU", "Unicode-3.0"},
                     {"Boost", "BSL-1.0"},
                     {"SQLite", "public domain"}}};
  QDialog* dialog = show_text(
      parent, "aboutDialog", tr("About Breakeven"),
      {.lead = {"Breakeven " + app_version()},
       .paragraphs =
           {tr("Shows whether training is faster on the CPU or the GPU, from which size on, and why.")
                .toStdString(),
            tr("This is free software under the GNU General Public License, version 3 or later, and comes "
               "with no warranty. Its core and its training engine are under the MIT licence.")
                .toStdString()},
       .tables = {parts}});
  if (dialog == nullptr || !std::filesystem::exists(licence_folder())) return;
  for (const char* name : {"README.txt", "../../../engine/share/breakeven/licenses/README.txt"}) {
    QFile list(qt(licence_folder() / name));
    if (!list.open(QFile::ReadOnly)) continue;
    dialog->findChild<QTextBrowser*>()->append("<pre style='white-space: pre-wrap'>" +
                                               QString::fromUtf8(list.readAll()).toHtmlEscaped() + "</pre>");
  }
  dialog->findChild<QTextBrowser*>()->moveCursor(QTextCursor::Start);
  QPushButton* open = make_button(tr("Open the licence texts"), "licences");
  dialog->layout()->addWidget(open);
  QObject::connect(open, &QPushButton::clicked,
                   [] { QDesktopServices::openUrl(QUrl::fromLocalFile(qt(licence_folder()))); });
}

}  // namespace breakeven::ui
