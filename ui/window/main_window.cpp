#include "ui/window/main_window.h"

#include <QActionGroup>
#include <QApplication>
#include <QDockWidget>
#include <QMenuBar>
#include <QScreen>
#include <QStackedWidget>
#include <QStyleHints>
#include <QTabBar>
#include <QTimer>
#include <QWindow>
#include <ranges>

#include "core/files/examples.h"
#include "ui/language/language.h"
#include "ui/theme/qt_text.h"
#include "ui/window/dialogs.h"
#include "ui/window/preferences.h"

namespace breakeven::ui {
namespace {

// Widgets are made in the order that the code needs; Tab should follow the order that the eye does.
void collect_focusable(const QLayout* layout, QWidgetList& order) {
  for (int i = 0; layout != nullptr && i < layout->count(); ++i) {
    QWidget* widget = layout->itemAt(i)->widget();
    if (const auto* scroller = qobject_cast<QScrollArea*>(widget)) widget = scroller->widget();
    if (widget != nullptr && (widget->focusPolicy() & Qt::TabFocus) != 0) {
      order << widget;
    } else {
      collect_focusable(widget != nullptr ? widget->layout() : layout->itemAt(i)->layout(), order);
    }
  }
}

}  // namespace

MainWindow::MainWindow(std::unique_ptr<Backend> backend) : workspace_(std::move(backend)) {
  std::optional<Language> asked;
  std::optional<Note> problem;
  try {
    asked = language_of_variable();
  } catch (const InputError& error) {
    problem = error.note();
  }
  set_language(asked.value_or(remembered_language(workspace_.settings())));
  setWindowIcon(QIcon(":/icons/breakeven.svg"));
  setAcceptDrops(true);
  QApplication::instance()->installEventFilter(this);
  build();
  if (problem) race_->banner().tell(Banner::Tone::warning, qt(*problem));
  connect(&workspace_.worker(), &Worker::noticed, this,
          [this](const QString& text) { page().banner().tell(Banner::Tone::warning, text); });
  connect(&workspace_, &Workspace::devices_requested, this,
          [this] { Dialogs::show_devices(workspace_, this); });
  connect(&workspace_, &Workspace::example_requested, this, [this](const QString& name) {
    open_document(recorded_example(name.toStdString()), false);
    if (&page() == race_) race_->toggle_replay();
  });
  connect(QApplication::styleHints(), &QStyleHints::colorSchemeChanged, this, &MainWindow::apply_theme);
  if (!restoreGeometry(workspace_.settings().value("window/geometry").toByteArray()))
    resize(QSize(1320, 820).boundedTo(screen()->availableSize() * 0.95));
}

// Every text is set where its widget is made, so a new language makes them all anew. The old ones go only
// when no task can speak to them any more.
void MainWindow::change_language() {
  if (workspace_.measuring())
    page().banner().flash(tr("The language changes when the measurement has ended."));
  workspace_.worker().when_idle([this] {
    if (present_->isChecked() || QApplication::activeModalWidget() != nullptr ||
        QApplication::activePopupWidget() != nullptr) {
      present_->setChecked(false);  // which may set a form to work
      QTimer::singleShot(300, this, &MainWindow::change_language);
      return;
    }
    const int tab = tabs_->currentIndex();
    const QList<Page*> old = pages_->findChildren<Page*>();
    const std::unique_ptr<QWidget> old_centre(takeCentralWidget());
    menuBar()->clear();
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
    qDeleteAll(findChildren<QDockWidget*>(Qt::FindDirectChildrenOnly));
    qDeleteAll(menuBar()->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));

    delete presenting_keys_;
    qDeleteAll(findChildren<QAction*>(Qt::FindDirectChildrenOnly));
    set_language(remembered_language(workspace_.settings()));
    build();
    emit workspace_.devices_changed();
    for (const Page* each : old) pages_->findChild<Page*>(each->objectName())->take_over(*each);
    tabs_->setCurrentIndex(tab);
  });
}

void MainWindow::build() {
  tabs_ = new QTabBar;
  pages_ = new QStackedWidget;

  present_ = new QAction(tr("&Present"), this);
  hint_ = make_label({}, "muted", "hint");
  presenting_keys_ = new QActionGroup(this);
  apply_theme();
  setWindowTitle("Breakeven");
  pages_->addWidget(race_ = new RacePage(workspace_));
  pages_->addWidget(map_ = new MapPage(workspace_));
  pages_->addWidget(lessons_ = new LessonsPage(workspace_));
  pages_->addWidget(library_ = new LibraryPage(workspace_));
  auto* centre = new QWidget;
  auto* column = new QVBoxLayout(centre);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(make_top_bar());
  column->addWidget(pages_, 1);
  setCentralWidget(centre);
  make_menus();
  QWidgetList order;
  collect_focusable(column, order);
  for (qsizetype i = 1; i < order.size(); ++i) setTabOrder(order[i - 1], order[i]);

  connect(tabs_, &QTabBar::currentChanged, pages_, &QStackedWidget::setCurrentIndex);
  connect(tabs_, &QTabBar::currentChanged, this, &MainWindow::show_hint);
  connect(&workspace_, &Workspace::measuring_changed, hint_, [this] { show_hint(); });
  connect(map_, &MapPage::cell_chosen, this, [this](const MapResult& map, std::size_t cell) {
    go_to(race_);
    race_->show_cell(map, cell);
  });
  connect(library_, &LibraryPage::open_requested, this, &MainWindow::open_document);
  race_->findChild<QPushButton*>("start")->setFocus();
}

// The pages refer to the workspace, which as a member would go before them.
MainWindow::~MainWindow() {
  QApplication::instance()->removeEventFilter(this);
  workspace_.worker().shut_down();
  qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
  delete centralWidget();
}

QWidget* MainWindow::make_top_bar() {
  tabs_->setObjectName("tabs");
  tabs_->setAccessibleName(tr("Pages"));
  tabs_->setDrawBase(false);
  tabs_->setExpanding(false);
  tabs_->setUsesScrollButtons(false);
  for (const QString& title : {tr("Race"), tr("Map"), tr("Lessons"), tr("Library")}) tabs_->addTab(title);
  QPushButton* present = make_button(tr("Present"), "present",
                                     tr("Full screen with large type, driven from the keyboard (F5)."));
  QPushButton* slide =
      make_button(tr("Save slide"), "slide", tr("Saves the main charts under the answer as one picture."));
  QPushButton* exports = make_button(tr("Export…"), "export", tr("Save or copy the page or one chart."));
  connect(slide, &QPushButton::clicked, this, [this] { page().save_slide(); });
  connect(exports, &QPushButton::clicked, this, [this] { page().show_export(); });
  hint_->setWordWrap(false);
  connect(present, &QPushButton::clicked, present_, &QAction::trigger);
  connect(present_, &QAction::toggled, this, [=, this](bool on) {
    for (QPushButton* button : {present, slide, exports}) button->setHidden(on);
    set_presenting(on);
  });
  auto* bar = new QFrame;
  bar->setObjectName("topBar");
  bar->setLayout(make_row({tabs_, nullptr, hint_, present, slide, exports}));
  bar->layout()->setContentsMargins(4, 0, 18, 0);
  return bar;
}

Page& MainWindow::page() const { return *qobject_cast<Page*>(pages_->currentWidget()); }

void MainWindow::go_to(Page* page) { tabs_->setCurrentIndex(pages_->indexOf(page)); }

RunControls* MainWindow::running_controls() const {
  const QList<RunControls*> all = findChildren<RunControls*>();
  const auto found = std::ranges::find_if(all, &RunControls::running);
  return found == all.end() ? nullptr : *found;
}

// Presenting sizes the type by the screen, so that about 46 lines fill its height.
void MainWindow::apply_theme() {
  set_theme(is_dark_chosen(workspace_.settings()),
            present_->isChecked() ? std::max(screen()->size().height() / 46.0 / 13, 1.25) : 1);
}

void MainWindow::show_hint() {
  const QStringList keys =
      workspace_.measuring() ? QStringList{tr("Space pauses"), tr("Esc stops")}
                             : QStringList{page().presenting_hint(), tr("Page Down turns"), tr("Esc leaves")};
  hint_->setText(present_->isChecked() ? keys.join(" · ") : QString());
}

void MainWindow::set_presenting(bool presenting) {
  // Before the large type can push the window's ordinary size out.
  if (presenting) {
    geometry_before_presenting_ = saveGeometry();
    state_before_presenting_ = windowState();
    // Qt forgets that a window is full screen once its layout makes it grow, and the window manager does not.
    setMinimumSize(1, 1);
    setWindowState(Qt::WindowFullScreen);
  }
  menuBar()->setHidden(presenting && !menuBar()->isNativeMenuBar());
  presenting_keys_->setEnabled(presenting);
  show_hint();
  for (Page* each : pages_->findChildren<Page*>()) each->set_presenting(presenting);
  apply_theme();
  if (presenting) {
    setFocus();
  } else {
    setWindowState(state_before_presenting_);
    windowHandle()->setWindowStates(state_before_presenting_);
    // Qt lays out only what can be seen, so the other pages would keep the large type's minimum size.
    const QList<QWidget*> widgets = findChildren<QWidget*>();
    for (QWidget* widget : std::views::reverse(widgets)) {
      if (widget->layout() != nullptr) widget->layout()->activate();
    }
    setMinimumSize(0, 0);
    layout()->invalidate();
    QApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    if (state_before_presenting_ == Qt::WindowNoState) restoreGeometry(geometry_before_presenting_);
  }
}

// The window goes at once; the race ends within its current step and is stored as stopped.
void MainWindow::closeEvent(QCloseEvent* event) {
  workspace_.settings().setValue("window/geometry",
                                 present_->isChecked() ? geometry_before_presenting_ : saveGeometry());
  if (RunControls* controls = running_controls()) controls->stop();
  QMainWindow::closeEvent(event);
}

}  // namespace breakeven::ui
