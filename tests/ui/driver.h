#pragma once

#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QInputDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QTabBar>
#include <QTest>
#include <QTextDocumentFragment>
#include <QTimer>

#include "tests/support/scratch.h"
#include "ui/theme/qt_text.h"
#include "ui/window/main_window.h"

namespace breakeven::testing {

// Drives the real main window as a user does, by clicks and keys on the widgets that can be seen.
class Driver {
 public:
  explicit Driver(
      std::unique_ptr<Backend> backend, const std::function<void()>& on_shown = [] {})
      : window(std::move(backend)) {
    window.resize(1366, 740);
    window.show();
    window.activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(&window));
    on_shown();
    QVERIFY(wait([&] { return !text("name0").isEmpty() && find<QWidget>("addContender").isEnabled(); }));
  }

  template <typename Widget>
  [[nodiscard]] Widget* visible(const QString& name) const {
    const auto all = window.findChildren<Widget*>(name);
    const auto found = std::ranges::find_if(all, &QWidget::isVisible);
    return found == all.end() ? nullptr : *found;
  }
  template <typename Widget>
  [[nodiscard]] Widget& find(const QString& name) const {
    if (!wait([&] { return visible<Widget>(name) != nullptr; }))
      qFatal("No %s can be seen.", qPrintable(name));
    return *visible<Widget>(name);
  }

  static bool wait(const std::function<bool()>& condition) {
    return QTest::qWaitFor(condition, std::chrono::seconds(120));
  }
  [[nodiscard]] QString text(const QString& name) const {
    const QLabel* label = visible<QLabel>(name);
    if (label == nullptr || label->textFormat() != Qt::RichText)
      return label != nullptr ? label->text() : QString();
    return QTextDocumentFragment::fromHtml(label->text()).toPlainText().simplified();
  }
  [[nodiscard]] bool shows(const QString& name, const QString& part) const {
    if (QTest::qWaitFor([&] { return text(name).contains(part); }, std::chrono::seconds(20))) return true;
    qWarning("%s says: %s", qPrintable(name), qPrintable(text(name)));
    return false;
  }
  [[nodiscard]] const Result& result() const { return window.findChild<ui::RacePage*>()->result(); }

  // Not the recording of the first screen.
  [[nodiscard]] bool has_own_race() const {
    return window.findChild<ui::RacePage*>()->shows_race_of_settings();
  }

  void click(const QString& name) const {
    auto& button = find<QWidget>(name);
    QTest::mouseClick(&button, Qt::LeftButton, {}, QPoint(8, button.height() / 2));
  }
  void type(const QString& name, const QString& words) const {
    find<QLineEdit>(name).selectAll();
    QTest::keyClicks(&find<QLineEdit>(name), words);
  }
  void choose(const QString& name, const QString& choice) const {
    auto& combo = find<QComboBox>(name);
    combo.setCurrentIndex(combo.findText(choice, Qt::MatchStartsWith));
    emit combo.activated(combo.currentIndex());
  }
  void press(QKeyCombination keys) {
    window.activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(&window));
    QTest::keyClick(window.windowHandle(), keys.key(), keys.keyboardModifiers());
  }
  void trigger(const QString& action) const { window.findChild<QAction*>(action)->trigger(); }
  void go_to(int tab) const {
    QTest::mouseClick(&find<QTabBar>("tabs"), Qt::LeftButton, {},
                      find<QTabBar>("tabs").tabRect(tab).center());
  }
  void finish() const {
    QVERIFY(
        wait([&] { return visible<QWidget>("start") != nullptr && visible<QWidget>("start")->isEnabled(); }));
  }
  void run() const {
    click("start");
    finish();
  }

  // These answer the next dialog of their kind.
  template <typename Dialog>
  void will_answer(const std::function<void(Dialog&)>& fill) {
    auto* timer = new QTimer(&window);
    QObject::connect(timer, &QTimer::timeout, timer, [timer, fill] {
      auto* dialog = qobject_cast<Dialog*>(QApplication::activeModalWidget());
      if (dialog == nullptr) return;
      timer->stop();
      fill(*dialog);
      static_cast<QDialog*>(dialog)->accept();
    });
    timer->start(10);
  }
  void will_choose(const std::filesystem::path& file) {
    will_answer<QFileDialog>(
        [file](QFileDialog& dialog) { dialog.findChild<QLineEdit*>("fileNameEdit")->setText(ui::qt(file)); });
  }
  void will_name(const QString& name) {
    will_answer<QInputDialog>([name](QInputDialog& dialog) { dialog.setTextValue(name); });
  }
  void open_example(int index) const {
    auto* menu = window.findChild<QMenu*>("examples");
    emit menu->aboutToShow();
    menu->actions().at(index)->trigger();
  }

  [[nodiscard]] QString sketch() const { return find<QWidget>("sketch").accessibleDescription(); }

  // Every text that the visible charts draw.
  [[nodiscard]] QStringList chart_texts() const {
    QStringList texts;
    for (const auto* chart : window.findChildren<ui::ChartView*>()) {
      if (!chart->isVisible()) continue;
      const ui::ChartSpec& spec = chart->spec();
      texts << spec.title << spec.note << spec.empty << spec.x.label << spec.y.label;
      for (const ui::Key& key : spec.legend) texts << key.name;
      for (const ui::Lane& lane : spec.lanes) texts << lane.name << lane.standing << lane.clock << lane.pace;
      for (const ui::Caption& caption : spec.captions) texts << caption.text << caption.figures;
      for (const ui::Sketch& sketch : spec.sketches)
        texts << sketch.title << sketch.batch_words << sketch.network_words;
      for (const ui::PictureRow& row : spec.pictures) texts << row.title;
      for (const auto& [place, text] :
           spec.x.ticks.value_or(ui::Ticks()) + spec.y.ticks.value_or(ui::Ticks()))
        texts << text;
      for (const ui::Box& box : spec.boxes) texts << (box.id ? box.text : QString());
    }
    return texts;
  }

  void drop(const std::filesystem::path& file) {
    QMimeData files;
    files.setUrls({QUrl::fromLocalFile(ui::qt(file))});
    // Qt 6.12 deprecates the one constructor that Qt 6.8 has.
    QT_IGNORE_DEPRECATIONS(
        QDragEnterEvent enter(QPoint(600, 300), Qt::CopyAction, &files, Qt::LeftButton, {});)
    QDropEvent release({600, 300}, Qt::CopyAction, &files, Qt::LeftButton, {});
    QApplication::sendEvent(&window, &enter);
    QApplication::sendEvent(&window, &release);
  }

  ui::MainWindow window;
};

}  // namespace breakeven::testing
