// The real window over LibTorch and the real helper process.
#include <QDir>
#include <csignal>

#include "app/backend/backend.h"
#include "driver.h"

namespace breakeven::testing {

class RealWindowTest : public QObject {
  Q_OBJECT

  Scratch scratch;

  void hand_over(Driver& driver, const std::string& experiment) const {
    driver.drop(scratch.write("experiment.json", experiment));
  }

#ifdef Q_OS_LINUX
  static void kill_helpers() {
    for (const QString& process : QDir("/proc").entryList({"[0-9]*"})) {
      QFile stat("/proc/" + process + "/stat");
      const QByteArrayList fields = (stat.open(QFile::ReadOnly) ? stat.readAll() : QByteArray()).split(' ');
      if (fields.value(3).toLongLong() == QCoreApplication::applicationPid() &&
          fields.value(1).contains("breakeven"))
        kill(process.toInt(), SIGKILL);
    }
  }
#endif

 private slots:
  void init() { set_variable("BREAKEVEN_ENGINE", ""); }

  void a_race_on_the_cpu_learns_and_exports_data() {
    QTest::addColumn<QString>("place");
    QTest::newRow("thread") << "thread";
    QTest::newRow("process") << "process";
  }
  void a_race_on_the_cpu_learns_and_exports() {
    QFETCH(QString, place);
    set_variable("BREAKEVEN_ENGINE", place.toStdString());
    Driver driver(make_real_backend());
    hand_over(
        driver,
        R"({"samples": 2000, "batch": 50, "width": 64, "epochs": 3, "learning_rate": 0.001, "contenders": ["cpu", "cpu,recipe=tuned"]})");
    driver.run();
    const Result& result = driver.result();
    QCOMPARE(result.status, Status::finished);
    QVERIFY(result.contenders[1].epochs.back().loss < 0.8 * result.contenders[1].epochs.front().loss);
    QVERIFY(driver.shows("headline", "95% interval"));
    const std::vector<Glimpse>& glimpses = result.contenders[1].glimpses;
    QVERIFY(glimpses.size() >= 5 &&
            glimpses[0].answers.examples[0].output != glimpses[4].answers.examples[0].output);
    if (const auto folder = os::variable("BREAKEVEN_EVIDENCE")) {
      QTest::qWait(1000);  // for the charts' last redraw
      QVERIFY(driver.window.grab().save(ui::qt(path_from(*folder) / "window.png")));
    }
    const auto picture = scratch / (place.toStdString() + ".png");
    driver.will_choose(picture);
    driver.press(Qt::CTRL | Qt::Key_E);
    QCOMPARE(QImage(ui::qt(picture)).width(), 2560);
  }

  void looking_at_a_model_in_mid_race_changes_no_loss() {
    Lab lab(make_real_backend());
    Control control;
    for (const char* workload : {"autoencoder", "cnn", "regression"}) {
      Experiment experiment = with_settings(
          default_experiment(),
          {{"workload", workload}, {"samples", "400"}, {"batch", "50"}, {"width", "8"}, {"epochs", "2"}});
      experiment.contenders = {parse_spec("cpu,threads=1")};
      const ContenderResult watched =
          lab.race(experiment, control, {}, {.profile = false, .glimpses = true}).contenders[0];
      QVERIFY(watched.glimpses.size() >= 5);
      QCOMPARE(watched.losses, lab.race(experiment, control, {}, {.profile = false}).contenders[0].losses);
    }
  }

  void closing_in_mid_race_is_clean() {
    auto driver = std::make_unique<Driver>(make_real_backend());
    hand_over(*driver, R"({"samples": 2000, "epochs": 100000, "contenders": ["cpu,workers=2"]})");
    driver->click("start");
    QVERIFY(Driver::wait([&] { return driver->has_own_race() && driver->result().epochs_done() > 0; }));
    driver->window.close();
    driver.reset();
    QCOMPARE(Library(home_folder()).list().at(0).status, "stopped");
  }

  void killing_the_helper_leaves_the_window_alive_and_the_other_result_whole() {
#ifdef Q_OS_LINUX
    Driver driver(make_real_backend());
    hand_over(
        driver,
        R"({"samples": 2000, "batch": 50, "width": 64, "epochs": 20, "contenders": ["cpu", "opencl:0"]})");
    driver.click("start");
    QVERIFY(
        Driver::wait([&] { return driver.has_own_race() && !driver.result().contenders[1].losses.empty(); }));
    kill_helpers();
    driver.finish();
    QVERIFY(driver.shows("lead", "failed: The OpenCL helper crashed or was killed (signal 9)"));
    QCOMPARE(driver.result().contenders[0].epochs.size(), 20U);
#else
    QSKIP("This test finds the helper through /proc.");
#endif
  }

  void after_the_shared_helper_is_killed_the_next_race_is_fine() {
#ifdef Q_OS_LINUX
    set_variable("BREAKEVEN_ENGINE", "process");
    Driver driver(make_real_backend());
    hand_over(driver,
              R"({"samples": 500, "batch": 50, "width": 8, "epochs": 100000, "contenders": ["cpu", "cpu"]})");
    driver.click("start");
    QVERIFY(Driver::wait([&] { return driver.has_own_race() && driver.result().epochs_done() > 0; }));
    kill_helpers();
    driver.finish();
    QVERIFY(driver.shows("lead", "failed: The helper crashed or was killed (signal 9)"));
    QVERIFY(driver.result().epochs_done() > 0);
    driver.type("epochs", "2");
    driver.run();
    QCOMPARE(driver.result().status, Status::finished);
#else
    QSKIP("This test finds the helper through /proc.");
#endif
  }
};

}  // namespace breakeven::testing

QTEST_MAIN(breakeven::testing::RealWindowTest)
#include "real_window_test.moc"
