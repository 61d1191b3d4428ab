#pragma once

#include <QThread>

#include "driver.h"
#include "tests/support/scripted.h"

namespace breakeven::testing {

using ui::ChartView;
using ui::qt;

// The real window over scripted trainers.
class ScriptedWindow : public QObject {
  Q_OBJECT

 protected:
  struct Setting {
    Scratch scratch;
    ScriptedWorld world;
    std::atomic<bool> holding = false;  // the worker waits at step 100 until this is cleared
    std::atomic<bool> held = false;
    std::atomic<int> steps = 0;
  };
  std::unique_ptr<Setting> s;
  std::unique_ptr<Driver> d;

  void reopen() {
    d.reset();
    d = std::make_unique<Driver>(scripted_backend(s->world));
  }
  // The old window closes first, since it may still have settings of its own to write.
  void reopen_with_settings(std::string_view settings) {
    d.reset();
    s->scratch.write("home/settings.ini", settings);
    reopen();
  }
  void without_a_gpu() {
    d.reset();
    s->world.devices.devices.pop_back();
    reopen_with_settings("");
  }
  // Until the window has read what the worker sent, it shows the last race, or the recorded one.
  void start_and_hold() {
    s->holding = true;
    d->press(Qt::CTRL | Qt::Key_R);
    QVERIFY(Driver::wait([&] { return s->held.load(); }));
    QCoreApplication::sendPostedEvents();
  }
  [[nodiscard]] QString contents(const char* name) const {
    return qt(read_file(s->scratch / name, 10'000'000));
  }

 private slots:
  void init() {
    s = std::make_unique<Setting>();
    s->world.scripts["cpu"].seconds = [](const Moment& m) {
      return 3e-5 * static_cast<double>(m.job.experiment.batch.value_or(1));
    };
    s->world.on_step = [this](const Moment& m, Control& control) {
      ++s->steps;
      while (m.step == 100 && s->holding && !control.stopping()) {
        s->held = true;
        QThread::msleep(1);
      }
    };
    set_variable("BREAKEVEN_LANGUAGE", "en");
    reopen_with_settings("[race]\nexperiment={\\\"trials\\\": 1}\n");  // the command line's defaults
  }
  void cleanup() {
    d.reset();
    s.reset();
  }
};

std::unique_ptr<QObject> make_window_test();
std::unique_ptr<QObject> make_story_test();
std::unique_ptr<QObject> make_class_test();
std::unique_ptr<QObject> make_chinese_test();

}  // namespace breakeven::testing
