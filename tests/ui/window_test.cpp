#include <QClipboard>
#include <QFileOpenEvent>
#include <QMenu>
#include <QTableView>
#include <QXmlStreamReader>

#include "core/data/arrays/idx.h"
#include "core/data/digits.h"
#include "scripted_window.h"

namespace breakeven::testing {

class WindowTest : public ScriptedWindow {
  Q_OBJECT

 private slots:
  void start_gives_live_charts_and_then_a_verdict() {
    start_and_hold();
    QVERIFY(d->shows("headline", "The GPU is ahead"));
    QCOMPARE(d->find<ChartView>("lossChart").spec().lines.size(), 2);
    QVERIFY(d->shows("stage", "Epoch 2 of 5"));
    s->holding = false;
    d->finish();
    QCOMPARE(d->text("headline"),
             "The GPU is 3.1× faster through CUDA, 95% interval 3.07 to 3.07 for this run");
    QCOMPARE(d->find<ChartView>("timeChart").spec().boxes.size(), 10);
    d->click("moreCharts");
    QCOMPARE(d->find<ChartView>("learnedChart").spec().pictures.size(), 3);
  }

  void pause_halts_the_race_and_resume_finishes_it() {
    start_and_hold();
    d->click("pause");
    s->holding = false;
    QTest::qWait(300);
    QVERIFY(s->steps < 240);
    QCOMPARE(d->text("stage"), "Paused");
    d->click("pause");
    d->finish();
    QCOMPARE(s->steps, 590);
  }

  void escape_stops_and_keeps_what_was_measured() {
    start_and_hold();
    d->press(Qt::Key_Escape);
    d->finish();
    QCOMPARE(d->result().status, Status::stopped);
    QCOMPARE(d->result().epochs_done(), 1);
  }

  void closing_in_mid_race_stores_it_as_stopped() {
    start_and_hold();
    QVERIFY(d->window.close());
    d.reset();
    QCOMPARE(Library(home_folder()).list().at(0).status, "stopped");
  }

  void a_failure_is_shown_and_the_other_contender_finishes() {
    s->world.scripts["cuda:0"].fails_at = 70;
    d->run();
    QCOMPARE(d->text("lead"), "GPU (CUDA) failed: The device fell off the bus.");
    QCOMPARE(d->result().contenders[0].status, Status::finished);
  }

  void a_refusal_is_said_in_place_and_loses_no_result() {
    d->run();
    d->type("width", "3");
    QVERIFY(d->shows("problem", "at least 8"));
    d->type("width", "900000");
    d->run();
    QVERIFY(d->shows("bannerText", "needs about"));
    d->will_choose(s->scratch / "picture.bmp");
    d->press(Qt::CTRL | Qt::Key_E);
    QVERIFY(d->shows("bannerText", "must end in .png"));
    QCOMPARE(d->find<ChartView>("lanesChart").spec().lanes.at(1).standing, "3.1× faster");
  }

  void the_size_follows_the_settings_and_they_are_remembered() {
    QTRY_VERIFY(d->sketch().endsWith("476,720 parameters"));
    QTest::keyClick(&d->find<QWidget>("widthSlider"), Qt::Key_Right);
    d->click("settings1");
    d->choose("recipe", "Tuned");
    d->trigger("theme/dark");
    reopen();
    QCOMPARE(d->find<QLineEdit>("width").text(), "512");
    QCOMPARE(d->text("name1"), "GPU (CUDA, tuned)");
    QVERIFY(ui::theme().dark);
    d->choose("workload", "Regression");
    QTRY_VERIFY(d->sketch().endsWith("31 parameters"));
  }

  void without_a_gpu_the_page_says_why_and_races_the_threads() {
    d.reset();
    s->world.devices = {{s->world.devices.devices[0]}, {foreign("The driver is too old.")}};
    reopen_with_settings("[race]\nexperiment=nonsense");
    QVERIFY(d->shows("noGpu", "No GPU can be used."));
    d->run();
    QVERIFY(d->shows("headline",
                     "It is a tie CPU (1 thread) has 0.98 to 1.03 times the speed of CPU (4 threads)"));
    d->click("whyNoGpu");
    QVERIFY(d->find<QTextBrowser>("text").toPlainText().contains("The driver is too old."));
  }

  void the_wheel_zooms_and_reset_undoes_it() {
    d->run();
    auto& chart = d->find<ChartView>("lossChart");
    QTest::wheelEvent(d->window.windowHandle(), chart.mapTo(&d->window, chart.rect().center()), {0, 600});
    QVERIFY(chart.zoom());
    QVERIFY(chart.spec().lines[0].x.size() < 150);
    d->click("resetZoom");
    QVERIFY(!chart.zoom());
  }

  void the_current_row_of_an_open_list_can_be_read() {
    auto& combo = d->find<QComboBox>("workload");
    combo.showPopup();
    const QRect row = combo.view()->visualRect(combo.view()->currentIndex()).adjusted(3, 3, -3, -3);
    const QImage shown = combo.view()->viewport()->grab(row).toImage();
    combo.hidePopup();
    QList<int> greys;
    for (int x = 0; x < shown.width(); ++x) greys << qGray(shown.pixel(x, shown.height() / 2));
    QVERIFY(std::ranges::max(greys) - std::ranges::min(greys) > 100);
  }

  void the_settings_of_version_one_are_restored() {
    reopen_with_settings(read_file(path_from(FIXTURES) / "version-1/settings.ini", 9000));
    QCOMPARE(d->find<QLineEdit>("width").text(), "24");
    QCOMPARE(d->find<QLineEdit>("batch").text(), "64");
    QTRY_VERIFY(d->sketch().endsWith("34,186 parameters"));
    QCOMPARE(d->text("name1"), "CPU (tuned, 1 thread)");
    QVERIFY(ui::theme().dark);
    QVERIFY(d->window.findChild<QToolButton*>("logScale")->isChecked());
    d->open_example(0);
    d->click("export");
    QCOMPARE(d->find<QComboBox>("exportSize").currentData().toString(), "slide");
    QCOMPARE(d->find<QComboBox>("exportScale").currentText(), "4×");
    d->window.findChild<QDialog*>()->reject();
    d->go_to(1);
    QCOMPARE(d->find<QLineEdit>("budget").text(), "45");
  }

  void a_card_without_cuda_gets_an_offer_that_needs_the_terms_and_says_what_went_wrong() {
    s->scratch.write("lists/cuda12.tsv", "a.conda\tunused\t24000000\t00\n");
    set_variable("BREAKEVEN_CUDA_LISTS", utf8(s->scratch / "lists"));
    d.reset();
    s->world.devices.card_without_cuda = CardWithoutCuda{"Card", 12};
    s->world.devices.can_add_cuda = true;
    reopen();
    d->click("addCuda");
    QVERIFY(d->shows("setupState", "a download of 24 MB"));
    QVERIFY(!d->find<QWidget>("downloadCuda").isEnabled());
    d->click("acceptTerms");
    d->will_choose(s->scratch / "lists");
    d->click("cudaFromFolder");
    QVERIFY(d->shows("bannerText", "lacks a.conda"));
    set_variable("BREAKEVEN_CUDA_LISTS", "");
  }

  void a_million_losses_draw_as_a_few_hundred_points() {
    ContenderResult contender{.rounds = {{1'000'000, 5}}, .losses = std::vector(1'000'000, 0.5F)};
    contender.losses[777'777] = 9;
    const ui::Line line = ui::RaceCharts::loss_line(contender, {});
    QCOMPARE(line.y.size(), 200);
    QCOMPARE(line.high.at(155), 9);
    QCOMPARE(line.high.count(0.5), 199);
  }

  void every_export_stands_alone_and_keeps_text_as_text() {
    d->click("moreSettings");
    d->type("label", "<b>A&B</b>");
    d->run();
    for (const char* name : {"a.png", "a.svg", "a.pdf", "a.html", "a.csv"}) {
      d->will_choose(s->scratch / name);
      d->press(Qt::CTRL | Qt::Key_E);
      QVERIFY(d->shows("bannerText", name));
    }
    QCOMPARE(QImage(qt(s->scratch / "a.png")).size(), QSize(2560, 1440));
    QString words;
    for (QXmlStreamReader svg(contents("a.svg")); !svg.atEnd(); svg.readNext()) words += svg.text();
    for (const char* part :
         {"<b>A&B</b>: Autoencoder, width 256, batch 1024", "GPU (CUDA)", "Seconds", "The GPU is 3.1× faster",
          "No part of a step took clearly longer", "Scripted processor", "Scripted card", "seed 0"}) {
      QVERIFY2(words.contains(part), part);
    }
    QVERIFY(contents("a.pdf").startsWith("%PDF"));
    QVERIFY(contents("a.html").contains("&lt;b&gt;A&amp;B") &&
            contents("a.html").count("data:image/png") == 5);
    QCOMPARE(contents("a.csv").count('\n'), 11);
    d->trigger("copySlide");
    QCOMPARE(QApplication::clipboard()->image().width(), 2560);
  }

  void a_saved_result_reopens_as_a_recording_and_replays() {
    d->run();
    const Result original = d->result();
    d->will_name("");
    d->will_choose(s->scratch / "mine");
    d->trigger("saveResult");
    reopen();
    d->drop(s->scratch / "mine.json");
    QVERIFY(d->shows("origin", "Recorded on"));
    d->click("replay");
    QVERIFY(d->result().epochs_done() < 5);
    d->click("replay");
    QVERIFY(d->result() == original);
  }

  void dropped_data_shows_how_it_was_read_and_bad_data_is_taken_back() {
    d->drop(s->scratch / "gone.json");
    QVERIFY(d->shows("bannerText", "gone.json") && !d->text("bannerText").contains("builtin"));
    d->drop(s->scratch.write("page.gz", "<html>"));
    QVERIFY(d->shows("bannerText", "is a web page"));
    QTRY_COMPARE(d->find<QComboBox>("data").currentData().toString(), "builtin");
    d->drop(s->scratch.write("pictures", gzip(to_idx_images(builtin_digits(50).train))));
    QVERIFY(d->shows("bannerText", "50 images of 28×28 pixels, without labels"));
    d->choose("workload", "CNN");
    QVERIFY(d->shows("problem", "needs labels"));
  }

  void a_map_stops_resumes_and_opens_a_cell_as_a_race() {
    d->go_to(1);
    d->type("budget", "0.3");
    d->type("batches", "32, 2048");
    d->type("widths", "64");
    s->world.scripts = {{"cpu",
                         {.seconds =
                              [](const Moment& m) {
                                return 3e-6 * static_cast<double>(m.job.experiment.batch.value_or(1));
                              }}},
                        {"cuda:0", steady(0.001)}};
    s->world.on_step = [this](const Moment& m, Control& control) {
      m.job.experiment.batch == 2048 && s->steps++ == 0 ? control.request_stop() : void();
    };
    d->run();
    QVERIFY(d->shows("headline", "1 of 2 cells"));
    d->click("resume");
    d->finish();
    QVERIFY(d->shows("headline", "The GPU starts to win at batch 2048"));
    auto& heat = d->find<ChartView>("heatChart");
    QCOMPARE(heat.spec().borders.size(), 1);
    QTest::mouseClick(d->window.windowHandle(), Qt::LeftButton, {},
                      heat.mapTo(&d->window, heat.place_of(1).center()));
    QCOMPARE(d->find<QLineEdit>("batch").text(), "2048");
  }

  void a_lesson_is_presented_from_the_keyboard() {
    const double em = ui::theme().em;
    d->go_to(2);
    for (const Qt::Key key : {Qt::Key_F5, Qt::Key_Right, Qt::Key_Left, Qt::Key_3, Qt::Key_Space})
      d->press(key);
    QVERIFY(d->window.isFullScreen() && ui::theme().em > em);
    QVERIFY(d->shows("headline", "The GPU first wins at “Batch 1024”"));
    QVERIFY(d->shows("lead", "The class predicted “Batch 1024”, and was right."));
    QTRY_VERIFY(d->window.findChild<QAction*>("startAction")->isEnabled());
    d->press(Qt::Key_Escape);
    QVERIFY(!d->window.isFullScreen());
  }

  void the_library_renames_compares_deletes_and_runs_again() {
    s->world.scripts["cuda:0"].seconds = [](const Moment& m) { return 0.01 + (m.now * 1e-6); };
    d->run();
    d->run();
    d->go_to(3);
    auto& table = d->find<QTableView>("entries");
    table.selectRow(0);
    table.model()->setData(table.model()->index(0, 0), "Second try");
    d->click("delete");
    QVERIFY(d->shows("headline", "1 result"));
    d->click("bannerAction");
    d->type("search", "second");
    table.selectRow(0);
    d->click("runAgain");
    d->finish();
    d->go_to(3);
    d->type("search", "a");
    QVERIFY(d->shows("headline", "3 results"));
    table.selectAll();
    d->click("compare");
    QVERIFY(d->shows("headline", "The GPU is faster in all 3 results"));
    QCOMPARE(d->find<ChartView>("lossesChart").spec().lines.size(), 6);
  }

  void a_class_hands_in_thirty_results() {
    d->type("batch", "500");
    d->will_choose(s->scratch / "handout.json");
    d->trigger("saveExperiment");
    d->type("batch", "7");
    d->drop(s->scratch / "handout.json");
    QCOMPARE(d->find<QLineEdit>("batch").text(), "500");
    s->scratch.write("class/damaged.json", "{");
    for (int student = 0; student < 30; ++student) {
      ScriptedWorld laptop;
      laptop.scripts["cpu"] = steady(0.02 + (0.001 * student));
      save_document(s->scratch / fmt::format("class/{}.json", student),
                    laptop.race(open_experiment(s->scratch / "handout.json")));
    }
    d->drop(s->scratch / "class");
    QVERIFY(d->shows("headline", "The GPU is faster in all 30 results"));
    QVERIFY(d->shows("bannerText", "damaged.json"));
    QCOMPARE(d->find<ChartView>("comparisonChart").spec().boxes.size(), 60);
    const auto& speedups = d->find<ChartView>("overviewChart").spec().boxes;
    QCOMPARE(speedups.size(), 30);
    QCOMPARE(speedups.front().area.bottom(), 2.0);
    QCOMPARE(speedups.back().area.bottom(), 4.9);
    // The third result is 2.json, not 10.json.
    QVERIFY(d->find<ChartView>("comparisonChart").spec().boxes.at(4).tip.contains("2.64 s"));
    d->press(Qt::Key_F5);
    const int top = d->find<ChartView>("overviewChart").mapTo(&d->window, QPoint()).y();
    d->press(Qt::Key_Down);
    QVERIFY(d->find<ChartView>("overviewChart").mapTo(&d->window, QPoint()).y() < top);
    d->press(Qt::Key_Escape);
  }

  void checking_this_computer_starts_at_once_and_its_report_can_be_copied() {
    s->world.scripts["cuda:0"].loss = [](const Moment&) { return 7.0F; };
    d->trigger("selftest");
    QVERIFY(d->shows("bannerText", "Some checks failed"));
    d->click("copy");
    const QString report = QApplication::clipboard()->text();
    QVERIFY(report.contains(QRegularExpression("FAIL +cuda:0 +agrees with the CPU")));
    QVERIFY(report.contains("Scripted card") && report.endsWith("checks passed.\n"));
  }

  void files_that_finder_hands_over_together_are_opened_together() {
    for (const char* label : {"one", "two"}) {
      s->world.scripts["cpu"].prepare_seconds += 1;
      save_document(s->scratch / label, s->world.race(experiment_on({"cpu", "cuda:0"}, {{"label", label}})));
      QApplication::postEvent(qApp, new QFileOpenEvent(ui::qt(s->scratch / label)));
    }
    QVERIFY(d->shows("headline", "2 results"));
  }
};

std::unique_ptr<QObject> make_window_test() { return std::make_unique<WindowTest>(); }

}  // namespace breakeven::testing

#include "window_test.moc"
