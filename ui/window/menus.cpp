#include <QActionGroup>
#include <QDesktopServices>
#include <QMenuBar>
#include <QTabBar>

#include "core/files/examples.h"
#include "core/lab/logging.h"
#include "ui/theme/qt_text.h"
#include "ui/widgets/setup/cuda_dialog.h"
#include "ui/widgets/setup/pytorch_dialog.h"
#include "ui/window/dialogs.h"
#include "ui/window/log_panel.h"
#include "ui/window/main_window.h"

namespace breakeven::ui {
namespace {

// The action also belongs to the window, so that its keys work while the menu bar is hidden.
QAction* add(QWidget* window, QMenu* menu, const QString& text, const char* name, const QKeySequence& keys,
             const std::function<void()>& work) {
  QAction* action = window->addAction(text, keys, window, work);
  action->setObjectName(name);
  if (menu != nullptr) menu->addAction(action);
  return action;
}

}  // namespace

void MainWindow::make_menus() {
  make_file_menu(menuBar()->addMenu(tr("&File")));
  make_run_menu(menuBar()->addMenu(tr("&Run")));
  make_view_menu(menuBar()->addMenu(tr("&View")));
  QMenu* help = menuBar()->addMenu(tr("&Help"));
  add(this, help, tr("&How it works, and the keys"), "guide", QKeySequence::HelpContents,
      [this] { Dialogs::show_guide(this); });
  add(this, help, tr("&Devices"), "devices", {}, [this] { Dialogs::show_devices(workspace_, this); });
#ifndef Q_OS_MACOS
  add(this, help, tr("Add C&UDA…"), "cuda", {},
      [this] { SetupDialog::show_in<CudaDialog>(this, workspace_); });
  add(this, help, tr("Set up P&yTorch…"), "pytorch", {},
      [this] { SetupDialog::show_in<PyTorchDialog>(this, workspace_); });
#endif
  add(this, help, tr("&Check this computer"), "selftest", {},
      [this] { Dialogs::show_selftest(workspace_, this); });
  add(this, help, tr("Open the &log folder"), "logFolder", {},
      [] { QDesktopServices::openUrl(QUrl::fromLocalFile(qt(log_folder()))); });
  add(this, help, tr("&About Breakeven"), "about", {}, [this] {
    Dialogs::show_about(this);
  })->setMenuRole(QAction::AboutRole);
  make_presenting_keys();
}

void MainWindow::make_file_menu(QMenu* menu) {
  add(this, menu, tr("&Open…"), "openFile", QKeySequence::Open, [this] {
    const QString file =
        workspace_.ask_to_open(this, tr("Open a result, map, experiment, lesson, model or data set"));
    if (!file.isEmpty()) open({file});
  });
  add(this, menu, tr("Open a &folder…"), "openFolder", {}, [this] {
    const QString folder = workspace_.ask_for_folder(this, tr("Open a folder of results or of data"));
    if (!folder.isEmpty()) open({folder});
  });
  QMenu* examples = menu->addMenu(tr("&Recorded examples"));
  examples->setObjectName("examples");
  connect(
      examples, &QMenu::aboutToShow, this,
      [this, examples] {
        for (const Document& example : recorded_examples()) {
          examples->addAction(qt(title_of(example)), this,
                              [this, example] { open_document(example, false); });
        }
      },
      Qt::SingleShotConnection);
  menu->addSeparator();
  add(this, menu, tr("&Save the result…"), "saveResult", QKeySequence::Save, [this] { save_result(); });
  add(this, menu, tr("Save the e&xperiment…"), "saveExperiment", {}, [this] { save_experiment_file(); });
  add(this, menu, tr("Export as &PyTorch script…"), "saveScript", {}, [this] { save_script(); });
  menu->addSeparator();
  add(this, menu, tr("Save the s&lide…"), "saveSlide", Qt::CTRL | Qt::Key_E, [this] { page().save_slide(); });
  add(this, menu, tr("&Copy the slide"), "copySlide", Qt::CTRL | Qt::SHIFT | Qt::Key_C,
      [this] { page().copy_slide(); });
  add(this, menu, tr("&Export…"), "exportAction", Qt::CTRL | Qt::SHIFT | Qt::Key_E,
      [this] { page().show_export(); });
  menu->addSeparator();
  add(this, menu, tr("&Quit"), "quit", Qt::CTRL | Qt::Key_Q, [this] {
    close();
  })->setMenuRole(QAction::QuitRole);
}

void MainWindow::add_choice_menu(QMenu* parent, const QString& title, const QString& key,
                                 const QList<QPair<QString, QString>>& choices, const QString& usual) {
  QMenu* menu = parent->addMenu(title);
  auto* group = new QActionGroup(menu);
  for (const auto& choice : choices) {
    QAction* action =
        group->addAction(menu->addAction(choice.first, this, [this, key, value = choice.second] {
          workspace_.settings().setValue(key, value);
          if (key == "theme") apply_theme();
          if (key == "language") change_language();
        }));
    action->setObjectName(key + "/" + choice.second);
    action->setCheckable(true);
    action->setChecked(workspace_.settings().value(key, usual).toString() == choice.second);
  }
}

void MainWindow::make_run_menu(QMenu* menu) {
  QAction* start = add(this, menu, tr("&Start"), "startAction", Qt::CTRL | Qt::Key_R, [this] {
    if (page().controls() == nullptr) go_to(race_);
    page().start();
  });
  QAction* pause = add(this, menu, tr("&Pause or resume"), "pauseAction", Qt::CTRL | Qt::Key_P, [this] {
    if (RunControls* controls = running_controls()) controls->toggle_pause();
  });
  QAction* stop = add(this, menu, tr("S&top"), "stopAction", Qt::Key_Escape, [this] {
    RunControls* controls = running_controls();
    controls != nullptr ? controls->stop() : present_->setChecked(false);
  });
  const auto update = [=, this] {
    start->setEnabled(!workspace_.measuring());
    pause->setEnabled(workspace_.measuring());
    stop->setEnabled(workspace_.measuring() || present_->isChecked());
  };
  connect(&workspace_, &Workspace::measuring_changed, start, update);
  connect(present_, &QAction::toggled, start, update);
  update();
}

void MainWindow::make_view_menu(QMenu* menu) {
  for (int i = 0; i < tabs_->count(); ++i) {
    add(this, menu, tabs_->tabText(i), "", Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + i),
        [this, i] { tabs_->setCurrentIndex(i); });
  }
  menu->addSeparator();
  add_choice_menu(menu, tr("&Theme"), "theme",
                  {{tr("As the system"), "system"}, {tr("Light"), "light"}, {tr("Dark"), "dark"}}, "system");
  // Each is named in itself, for whoever cannot read the present one.
  add_choice_menu(menu, "Language / 语言", "language",
                  {{tr("As the system"), "system"}, {"English", "en"}, {"简体中文", "zh_CN"}}, "system");
  present_->setObjectName("presentAction");
  present_->setCheckable(true);
  present_->setShortcut(Qt::Key_F5);
  auto* log = new LogPanel(this);
  addDockWidget(Qt::BottomDockWidgetArea, log);
  log->toggleViewAction()->setShortcut(Qt::CTRL | Qt::Key_L);
  for (QWidget* owner : std::initializer_list<QWidget*>{this, menu})
    owner->addActions({present_, log->toggleViewAction()});
}

void MainWindow::make_presenting_keys() {
  const auto bind = [this](QKeyCombination key, const std::function<void()>& work) {
    presenting_keys_->addAction(add(this, nullptr, {}, "", key, work));
  };
  const auto turn = [this](int direction) {
    tabs_->setCurrentIndex((tabs_->currentIndex() + tabs_->count() + direction) % tabs_->count());
  };
  bind(Qt::Key_Space, [this] {
    RunControls* controls = running_controls();
    controls != nullptr ? controls->toggle_pause() : page().play();
  });
  bind(Qt::Key_Right, [this] { page().step(1); });
  bind(Qt::Key_Left, [this] { page().step(-1); });
  bind(Qt::Key_Down, [this] { page().scroll_by(1); });
  bind(Qt::Key_Up, [this] { page().scroll_by(-1); });
  bind(Qt::Key_PageDown, [turn] { turn(1); });
  bind(Qt::Key_PageUp, [turn] { turn(-1); });
  for (const auto& [key, setting] : {std::pair(Qt::Key_B, "batch"), {Qt::Key_W, "width"}}) {
    for (const int direction : {1, -1}) {
      bind(QKeyCombination(direction > 0 ? Qt::NoModifier : Qt::ShiftModifier, key),
           [this, name = setting, direction] {
             if (&page() == race_) race_->nudge(name, direction);
           });
    }
  }
  bind(Qt::Key_G, [this] {
    if (&page() == lessons_) lessons_->show_real_gpu();
    if (&page() == race_) race_->show_real_gpu();
    if (&page() == map_) emit workspace_.example_requested("2-map");
  });
  bind(Qt::Key_L, [this] {
    if (&page() == lessons_) lessons_->show_last_or_question();
  });
  for (int i = 0; i < 9; ++i) {
    bind(static_cast<Qt::Key>(Qt::Key_1 + i), [this, i] {
      if (&page() == lessons_) lessons_->predict(i);
    });
  }
  presenting_keys_->setEnabled(false);
}

}  // namespace breakeven::ui
