// What a class sees: lanes, one answer, a form that tells the truth, and pages that agree with themselves.
#include <QAccessible>
#include <QBitmap>
#include <QListWidget>
#include <QMessageBox>
#include <QScrollBar>
#include <QTableView>
#include <random>

#include "core/data/arrays/idx.h"
#include "core/data/digits.h"
#include "core/files/examples.h"
#include "scripted_window.h"
#include "ui/charts/canvas.h"
#include "ui/charts/inks.h"
#include "ui/charts/map_charts.h"
#include "ui/charts/painting.h"
#include "ui/window/askpass.h"

namespace breakeven::testing {

class StoryTest : public ScriptedWindow {
  Q_OBJECT

  [[nodiscard]] QList<ui::Lane> lanes() const { return d->find<ChartView>("lanesChart").spec().lanes; }
  [[nodiscard]] QString field(const char* name) const { return d->find<QLineEdit>(name).text(); }

  // The figures of a sentence that no chart draws.
  [[nodiscard]] QString unshown_figures(const QString& sentence) const {
    static const QRegularExpression figure(R"([\d.,]*\d(×|%| [mµ]?s\b))");
    QStringList shown;
    for (const auto& match : figure.globalMatch(d->chart_texts().join('|'))) shown << match.captured();
    QStringList missing;
    for (const auto& match : figure.globalMatch(sentence)) {
      if (!shown.contains(match.captured()) && match.captured() != "95%") missing << match.captured();
    }
    return missing.isEmpty() ? QString() : missing.join(", ") + " in: " + sentence;
  }

  void check_story(const Result& result) const {
    d->window.findChild<ui::RacePage*>()->show_recording(result);
    QCOMPARE(unshown_figures(d->text("headline") + " " + d->text("lead")), "");
    if (d->visible<QWidget>("phasesChart") == nullptr) d->click("moreCharts");
    std::map<double, double> bars;  // the length of each, by its row
    for (const ui::Box& box : d->find<ChartView>("phasesChart").spec().boxes)
      bars[box.area.top()] += box.area.width();
    const double steps = static_cast<double>(result.data.shape.count) /
                         static_cast<double>(batch_of(result.experiment, result.data.shape));
    auto bar = bars.begin();
    for (const ContenderResult& contender : result.contenders) {
      if (contender.profile) QCOMPARE((bar++)->second * steps, typical_time(result, contender).value_or(0));
    }
    const auto duel = leading_duel(result);
    if (!duel || !duel->decided()) return;
    const Times times = typical_times(result);
    QCOMPARE(times[duel->loser()].value_or(0) / times[duel->winner()].value_or(1), duel->ratio());
    QCOMPARE(lanes().at(duel->winner()).clock, ui::seconds_among(times[duel->winner()].value_or(0), times));
    QCOMPARE(lanes().at(duel->loser()).progress / lanes().at(duel->winner()).progress, 1 / duel->ratio());
    const double drawn = epoch_seconds(result, result.contenders[duel->loser()]).value_or(0) /
                         epoch_seconds(result, result.contenders[duel->winner()]).value_or(1);
    if (std::abs(drawn / duel->ratio() - 1) < 0.11) return;
    QVERIFY(!d->text("caution").isEmpty());
    const QString cautions = ui::qt(Note("{sentences}", answer_of(result).cautions));
    QVERIFY2(cautions.contains(QRegularExpression("busy|disturbed")), qPrintable(cautions));
  }

 private slots:
  void an_added_computer_lists_its_devices_and_races() {
    d->find<QToolButton>("addContender").menu()->actions().back()->trigger();
    d->type("host", "nowhere");
    d->click("connectComputer");
    QVERIFY(d->shows("bannerText", "No such computer."));
    QVERIFY(Driver::wait([&] { return d->find<QWidget>("connectComputer").isEnabled(); }));
    d->type("host", "lab");
    d->type("launch", "srun -w a,b");
    d->click("connectComputer");
    QCOMPARE(d->find<QListWidget>("farDevices").currentItem()->text(), "GPU on lab (CUDA) · Scripted card");
    d->click("addFarDevice");
    d->run();
    QCOMPARE(to_spec(d->result().contenders.at(2).contender), "cuda:0@lab,launch=srun -w a,,b");
    QCOMPARE(d->result().contenders.at(2).status, Status::finished);
  }

  void a_computer_that_a_file_names_is_not_visited_until_it_is_allowed() {
    s->scratch.write("far.json", R"({"trials": 1, "contenders": ["cpu", "cpu@stranger,launch=anything"]})");
    d->drop(s->scratch / "far.json");
    QVERIFY(d->shows("name1", "CPU on stranger"));
    d->click("start");
    QVERIFY(d->shows("bannerText", "stranger,launch=anything"));
    QVERIFY(s->world.calls.empty());
    d->click("bannerAction");
    d->finish();
    QCOMPARE(s->world.calls.front(), "visit stranger");
  }

  void sshs_questions_get_the_typed_password_or_a_yes() {
    d->will_answer<QDialog>([](QDialog& dialog) { dialog.findChild<QLineEdit*>()->setText("open sesame"); });
    QCOMPARE(ui::ask_for_ssh("me@lab's password: "), "open sesame");
    d->will_answer<QDialog>([](QDialog& dialog) { QVERIFY(dialog.findChild<QLineEdit*>()->isHidden()); });
    QCOMPARE(ui::ask_for_ssh("Are you sure you want to continue connecting (yes/no/[fingerprint])? "), "yes");
  }

  void the_faster_lane_pulls_ahead_on_one_clock_and_finishes_first() {
    start_and_hold();
    QCOMPARE(d->find<ChartView>("lanesChart").spec().title, "The race");
    QTRY_VERIFY(lanes().size() == 2 && lanes()[1].progress > 0.25);
    QCOMPARE(lanes()[0].clock, lanes()[1].clock);
    QCOMPARE(lanes()[1].progress / lanes()[0].progress, 3.072);
    s->holding = false;
    d->finish();
    QCOMPARE(lanes()[1].standing, "3.1× faster");
    QCOMPARE(lanes()[0].standing, "33%");
    QCOMPARE(lanes()[0].clock, "1.81 s");
    QCOMPARE(lanes()[1].clock, "0.590 s");
    QCOMPARE(lanes()[1].pace, "101,695 samples/s");
    QCOMPARE(d->find<ChartView>("lossChart").spec().x.label, "Seconds of training");
    d->click("byStep");
    QCOMPARE(d->find<ChartView>("lossChart").spec().x.label, "Step");
  }

  void after_the_last_round_the_clock_runs_on_until_the_slower_one_is_home() {
    s->world.scripts["cpu"] = steady(0.03);
    const Result result = s->world.race(experiment_on({"cpu", "cuda:0"}));
    ui::RaceClock clock;
    clock.set_total_steps(500);
    QCOMPARE(clock.moment(result, 100).clock, 5.0);
    QCOMPARE(clock.moment(result, 101.25).clock, 10.0);
    QCOMPARE(clock.moment(result, 200).clock, 15.0);
    QVERIFY(!clock.is_running_out(200));
  }

  void a_contender_that_failed_or_was_stopped_holds_no_other_lane_back() {
    s->world.scripts["cuda:0"].fails_at = 0;
    Result result = s->world.race(experiment_on({"cpu", "cuda:0"}));
    Replay replay = replay_of(result);
    add_round(replay.start, replay.rounds.at(0));
    ui::RaceClock clock;
    clock.set_total_steps(500);
    QVERIFY(clock.moment(replay.start, 0).clock > 0);
    result.contenders[1].status = result.status = Status::stopped;
    add_round(result, {1, replay.rounds[0].steps});
    QCOMPARE(ui::RaceCharts::finish(result, {}).lanes[0].progress, 1.0);
  }

  void every_number_in_a_sentence_is_one_that_the_page_shows() {
    for (const Document& example : recorded_examples()) {
      if (const auto* result = std::get_if<Result>(&example)) check_story(*result);
    }
    QVERIFY(unshown_figures("It is 77.7× faster.").startsWith("77.7×"));
    std::mt19937 random(
        13);  // NOLINT(cert-msc32-c,cert-msc51-cpp,bugprone-random-generator-seed): a seeded test
    const auto some = [&] { return std::exp(std::uniform_real_distribution(-8.0, -3.0)(random)); };
    const Names specs{"cpu", "cuda:0", "cpu,recipe=tuned"};
    for (int i = 0; i < 18; ++i) {
      ScriptedWorld world;
      for (const std::string& spec : specs) {
        Script& script = world.scripts[spec];
        script.profile = {{{Phase::data, some()}, {Phase::forward, some()}, {Phase::optimizer, some()}},
                          some(),
                          some() / 4};
        script.seconds = [step = some(), noise = i % 2, &random](const Moment& m) {
          return step * (1 + (noise * static_cast<double>(random() % 2) *
                              std::floor(static_cast<double>(m.step) / 100)));
        };
      }
      check_story(world.race(experiment_on({specs.begin(), specs.begin() + 1 + (i % 3)}, {{"batch", "30"}})));
    }
  }

  void a_quick_answer_comes_first_and_trials_that_can_be_stopped_confirm_it() {
    d->click("moreSettings");
    d->find<QLineEdit>("trials").selectAll();
    QTest::keyClick(&d->find<QLineEdit>("trials"), Qt::Key_Delete);
    s->world.on_step = [this](const Moment&, Control& control) {
      for (; s->world.processes == 3 && !control.stopping(); QThread::msleep(1)) s->held = true;
    };
    d->click("start");
    QVERIFY(Driver::wait([&] { return s->held.load(); }));
    QVERIFY(d->shows("lead", "Short trials are confirming this"));
    QVERIFY(d->shows("headline", "for the next run, from 3 trials"));
    QVERIFY(d->find<QLabel>("headline").toolTip().contains("where the next run should fall"));
    d->click("moreCharts");
    QCOMPARE(d->find<ChartView>("trialsChart").spec().lines.last().x.size(), 3);
    d->click("stop");
    d->finish();
    QCOMPARE(d->result().status, Status::finished);
    QVERIFY(d->shows("headline", "The GPU is 3.1× faster"));
    QVERIFY(!d->text("lead").contains("confirming"));
  }

  void energy_is_a_switch_and_the_page_says_why_there_is_none() {
    d->click("moreSettings");
    d->click("energy");
    d->run();
    QVERIFY(d->shows("lead", "this computer has no meter"));
  }

  void a_models_code_runs_only_after_consent_for_that_content() {
    const auto tries = [&] { return std::ranges::count(s->world.calls, "try net.py"); };
    s->scratch.write("net.py", "class Net: pass\n");
    s->scratch.write("class.json",
                     R"({"format": "breakeven-experiment", "version": 1, "model": "net.py", "trials": 1})");
    d->drop(s->scratch / "class.json");
    d->click("start");
    QVERIFY(d->shows("bannerText", "in no sandbox"));
    QCOMPARE(tries(), 0);
    d->click("bannerAction");
    QVERIFY(d->shows("headline", "faster"));
    d->finish();
    QVERIFY(d->shows("origin", "net.py:Net()"));
    QCOMPARE(d->result().experiment.own->assumed.back().code, "model:assumed-batch");  // the form named none

    const auto before = tries();
    s->scratch.write("net.py", "class Net: print()\n");
    d->click("start");
    QVERIFY(d->shows("bannerText", "in no sandbox"));
    QCOMPARE(tries(), before);
  }

  void a_dropped_script_races_whole_after_consent_and_its_model_is_one_click_away() {
    s->scratch.write("train.py", "class Net(nn.Module): pass\nloss.backward()\n");
    d->drop(s->scratch / "train.py");
    const QString arguments = "--name \"a b\"";
    d->type("scriptArguments", arguments);
    QVERIFY(d->visible<QWidget>("batch") == nullptr);
    d->click("start");
    QVERIFY(d->shows("bannerText", "cannot hold back a hostile one"));
    QCOMPARE(s->world.users_script.starts, 0);
    d->click("bannerAction");
    QVERIFY(d->shows("headline", "The GPU is 2.0× faster"));
    d->finish();
    QVERIFY(d->shows("lead", "This whole job of 50 epochs"));
    QVERIFY(d->shows("lead", "train.py, line 24, in __getitem__"));
    QVERIFY(d->chart_texts().contains("40   loss.backward()"));
    QCOMPARE(d->result().experiment.script.arguments, (Names{"--name", "a b"}));

    const int starts = s->world.users_script.starts;
    save_document(s->scratch / "r.json", d->result());
    reopen();
    d->drop(s->scratch / "r.json");
    QVERIFY(d->shows("lead", "train.py, line 24"));
    QCOMPARE(d->find<QLineEdit>("scriptArguments").text(), arguments);
    QCOMPARE(s->world.users_script.starts, starts);
    d->click("otherWay");
    QVERIFY(d->shows("bannerText", "in no sandbox"));
    QVERIFY(d->find<QWidget>("batch").isVisible());
  }

  void one_button_tunes_a_script_and_its_patch_can_be_saved() {
    s->world.users_script.gpu_step = 0.02;
    s->world.users_script.moves["larger-batch=4"] = [] { return 2; };
    s->world.users_script.moves["sliced-batches"] = [] { return 0.25; };
    s->scratch.write("train.py", "loss.backward()\n");
    d->drop(s->scratch / "train.py");
    d->click("start");
    d->click("bannerAction");
    d->click("tune");
    QVERIFY(d->shows("headline", "The patch makes each step 4.0× faster"));
    d->finish();
    QVERIFY(d->chart_texts().contains("+ batches sliced from memory"));
    QCOMPARE(d->chart_texts().filter("4.0× faster · ").size(), 1);
    QVERIFY(d->find<QTextBrowser>("patchText").toPlainText().contains("+sliced-batches"));
    QTextDocument& patch = *d->find<QTextBrowser>("patchText").document();
    patch.setTextWidth(80);  // narrower than that line, which must wrap since the view cannot scroll sideways
    QVERIFY(patch.idealWidth() <= 80);
    d->will_choose(s->scratch / "faster.diff");
    d->click("savePatch");
    QCOMPARE(contents("faster.diff"), "+");
    d->click("tick");
    d->click("proveTicks");
    QVERIFY(d->shows("headline", "The patch makes each epoch 8.0× faster"));
    QCOMPARE(contents("train.py"), "loss.backward()\n");
  }

  void a_sorted_file_is_drawn_from_at_random_unasked() {
    std::string table = "label,pixel0,pixel1,pixel2,pixel3\n";
    for (int row = 0; row < 100; ++row) table += fmt::format("{},{},2,3,255\n", row / 10, row);
    s->scratch.write("sorted.csv", table);
    d->drop(s->scratch / "sorted.csv");
    QVERIFY(d->shows("bannerText", "100 images"));
    d->type("samples", "40");
    d->run();
    QCOMPARE(d->result().experiment.pick, Pick::random);
    QVERIFY(!d->text("caution").contains("sorted"));
  }

  void a_lessons_figures_are_those_of_its_chart() {
    s->world.scripts["cuda:0,data=device"] = steady(0.004);
    s->world.scripts["cuda:0,data=device"].profile.matrix_gflops = 1e5;
    d->go_to(2);
    for (const int lesson : {0, 2, 6, 8}) {
      d->find<QListWidget>("lessons").setCurrentRow(lesson);
      d->run();
      const QString findings =
          qt(d->window.findChild<ui::LessonsPage*>()->figure().value_or(ui::Figure{}).text.paragraphs)
              .join(' ');
      QVERIFY(findings.contains(QRegularExpression(R"(\d(×| s))")));
      QCOMPARE(unshown_figures(findings), "");
    }
  }

  void a_busy_computer_is_named_under_the_headline_unless_the_lead_is_wide() {
    s->world.scripts["cuda:0"].seconds = [](const Moment& m) { return m.step < 150 ? 0.014 : 0.027; };
    d->run();
    QVERIFY(d->shows("caution", "The computer was busy"));
    s->world.scripts["cuda:0"].seconds = [](const Moment& m) {
      return m.step < 20 || m.step > 200 ? 0.00135 : 0.001;
    };
    d->run();
    QVERIFY(d->find<QPushButton>("showDetails").text().contains("warnings"));
    QVERIFY(!d->text("caution").contains("busy"));
  }

  void try_it_says_what_changed_and_how_much_it_helped() {
    s->world.scripts["cpu"].profile.step_seconds = 0.03;
    s->world.scripts["cpu,recipe=tuned"] = steady(0.01536);
    d->run();
    QCOMPARE(d->find<QPushButton>("tryIt").text(), "Try it: the tuned recipe");
    d->click("tryIt");
    d->finish();
    QVERIFY(d->shows("headline", "With the tuned recipe, CPU is 2.0× faster"));
    QCOMPARE(unshown_figures(d->text("headline") + d->text("lead")), "");
    QCOMPARE(d->text("name2"), "CPU (tuned)");
    d->click("moreCharts");
    QCOMPARE(d->find<ChartView>("learnedChart").spec().pictures.size(), 4);
    d->go_to(3);
    d->find<QTableView>("entries").selectAll();
    d->click("compare");
    QVERIFY(d->shows("lead", "Changed: Contenders (CPU (tuned) only in some)."));
  }

  void the_trials_chart_shows_the_pair_that_the_headline_names() {
    s->world.scripts["cpu"].profile.step_seconds = 0.03;
    s->world.scripts["cpu,recipe=tuned"] = steady(0.01536);
    d->click("moreSettings");
    d->type("trials", "3");
    d->run();
    d->click("tryIt");
    d->finish();
    QVERIFY(d->shows("headline", "CPU is 2.0× faster"));
    d->click("moreCharts");
    const QList<ui::Line>& lines = d->find<ChartView>("trialsChart").spec().lines;
    QCOMPARE(lines.size(), 2);
    QCOMPARE(lines.last().y, QList<double>(3, 2));
  }

  void a_recording_shows_its_own_settings_and_one_click_runs_them_here() {
    without_a_gpu();
    d->open_example(0);
    QCOMPARE(field("batch"), "1024");
    QTRY_COMPARE(d->text("name1"), "GPU (CUDA)");
    QCOMPARE(d->find<QPushButton>("start").text(), "Run on this computer");
    d->run();
    QVERIFY(d->shows("bannerText", "so CPU (4 threads) and CPU (1 thread) race here"));
    QCOMPARE(d->result().experiment.batch, 1024);
    QCOMPARE(d->result().experiment.label, "");
    d->open_example(1);
    QCOMPARE(field("widths"), "16, 64, 256, 1024");
    QCOMPARE(d->find<QPushButton>("resume").text(), "Measure on this computer");
    reopen();
    QCOMPARE(field("batch"), "128");
    d->open_example(0);
    d->type("batch", "2000");
    reopen();
    d->run();
    QCOMPARE(d->result().experiment.batch, 2000);
  }

  void a_changed_setting_marks_the_charts_and_earlier_races_stay_in_view() {
    d->click("moreSettings");
    d->type("label", "A series");
    for (const char* batch : {"256", "2048"}) {
      d->type("batch", batch);
      d->run();
    }
    QCOMPARE(d->find<QPushButton>("race0").text(), "Batch size 256\nCPU 1.30× faster");
    QCOMPARE(d->find<QPushButton>("race1").text(), "Batch size 2048\nGPU 6.1× faster");
    d->type("batch", "32");
    QVERIFY(d->shows("origin", "The last race A series: Autoencoder, width 256, batch 2048"));
    QCOMPARE(d->text("headline"), "Is training faster on the CPU or the GPU?");
    d->click("race0");
    QVERIFY(d->shows("headline", "The CPU is 1.30× faster"));
    QCOMPARE(field("batch"), "256");
    QVERIFY(!d->text("origin").contains("The last race"));
    d->go_to(3);
    d->find<QTableView>("entries").selectAll();
    d->click("compare");
    QVERIFY(d->shows("lead", "Changed: Batch size (256, 2048)."));
    QCOMPARE(d->find<ChartView>("overviewChart").spec().captions.at(0).text, "1.30×");
    QVERIFY(d->chart_texts().contains("Batch size 2048"));
  }

  void the_wheel_scrolls_the_form_past_a_control_without_the_focus() {
    d->click("moreSettings");
    QTest::qWait(50);
    for (const char* name : {"schedule", "widthSlider"}) {
      auto& control = d->find<QWidget>(name);
      d->window.findChild<ui::ExperimentForm*>()->ensureWidgetVisible(&control);
      QTest::wheelEvent(d->window.windowHandle(), control.mapTo(&d->window, control.rect().center()),
                        {0, -120});
    }
    QCOMPARE(d->window.findChild<ui::RacePage*>()->experiment(),
             with_settings(default_experiment(), {{"trials", "1"}}));
  }

  void presenting_replays_a_recording_changes_sizes_and_enlarges_labels() {
    d->open_example(0);
    d->press(Qt::Key_F5);
    d->press(Qt::Key_Space);
    QVERIFY(d->shows("lead", "A recording, played"));
    d->press(Qt::Key_Space);
    QCOMPARE(s->steps, 0);
    d->press(Qt::SHIFT | Qt::Key_B);
    d->click("widthUp");
    QCOMPARE(d->text("batchValue") + ", " + d->text("widthValue"), "Batch size 512, Model width 512");
    d->press(Qt::Key_Right);
    QVERIFY(d->visible<QWidget>("lanesChart") != nullptr && d->visible<QWidget>("lossChart") == nullptr);
    d->open_example(1);
    QVERIFY(d->visible<QWidget>("heatChart") != nullptr && d->visible<QWidget>("batchChart") == nullptr);
    d->press(Qt::Key_Escape);
  }

  void the_window_has_its_own_size_again_after_presenting_any_pages() {
    for (const int tab : {1, 2, 3, 0}) d->go_to(tab);
    for (const int last : {0, 1, 2, 3}) {
      d->go_to(0);
      d->window.resize(d->window.minimumSizeHint());
      const QSize before = d->window.size();
      d->press(Qt::Key_F5);
      QTRY_VERIFY(d->window.minimumHeight() != before.height());
      for (int tab = 1; tab <= last; ++tab) d->press(Qt::Key_PageDown);
      d->press(Qt::Key_Escape);
      QTRY_VERIFY(!d->window.isFullScreen());
      QTRY_COMPARE(d->window.size(), before);
    }
  }

  void a_map_names_each_winner_and_is_firm_only_between_clear_cells() {
    d->open_example(1);
    QVERIFY(d->shows("headline", "The GPU starts to win at width 256, from batch 1024"));
    auto& heat = d->find<ChartView>("heatChart");
    QCOMPARE(heat.spec().boxes[3].text, "CPU\n1.75×");
    QCOMPARE(heat.spec().boxes[0].text, "unclear");
    QCOMPARE(heat.spec().boxes[9].text, "GPU\n3.1×");
    QCOMPARE(heat.spec().borders.size(), 1);
    QCOMPARE(heat.spec().open_borders.size(), 3);
    heat.setFocus();
    for (const Qt::Key key : {Qt::Key_Up, Qt::Key_Right, Qt::Key_Return}) d->press(key);
    QCOMPARE(field("batch") + " " + field("width"), "256 64");
    QVERIFY(d->shows("headline", "The CPU is 1.22× faster"));
    QVERIFY(d->shows("origin", "width 64, batch 256 · Intel"));
    QCOMPARE(d->text("name1"), "GPU (CUDA)");
  }

  void a_contender_keeps_its_colour_wherever_it_stands() {
    const auto colours = [](const Names& specs) {
      QList<int> indices;
      for (const ui::Ink& ink : ui::inks_of(experiment_on(specs).contenders)) indices << ink.index;
      return indices;
    };
    QCOMPARE(colours({"cpu", "cpu,threads=1", "cuda:0"}), (QList{0, 2, 1}));
    QCOMPARE(colours({"cpu,engine=python", "cuda:0@lab"}), (QList{0, 1}));
    QCOMPARE(colours({"mps", "cpu,threads=1", "cpu"}), (QList{1, 2, 0}));
    QCOMPARE(colours({"cpu,workers=2"})[0], colours({"cpu", "cpu,workers=2"})[1]);
    const QList<int> alike = colours(Names(8, "cpu"));
    QCOMPARE(QSet(alike.begin(), alike.end()).size(), 8);
  }

  void a_small_bar_shows_its_shape_on_top_or_in_its_caption() {
    const auto drawn = [](QSizeF bar, bool marked, const QList<ui::Caption>& captions = {}) {
      ui::ChartSpec spec{.x = {.span = ui::Span{0, 1}}, .y = {.span = ui::Span{0, 1}}};
      spec.captions = captions;
      spec.boxes << ui::Box{.area = {{0.2, 0}, bar}, .marked = marked};
      QImage image(400, 300, QImage::Format_RGB32);
      image.fill(Qt::white);
      ui::Canvas(image, 1).paint_chart(image.rect(), spec, ui::make_theme(false, 14));
      return image;
    };
    for (const QSizeF bar : {QSizeF(0.5, 0.5), QSizeF(0.01, 0.5), QSizeF(0.5, 0.01)}) {
      QVERIFY(drawn(bar, false) == drawn(bar, false));
      QVERIFY(drawn(bar, true) != drawn(bar, false));
    }
    const auto captioned = [&](int contender) {
      return drawn({0.01, 0.01}, false,
                   {{.at = {0.5, 0.5}, .text = "1.27×", .mark = ui::Ink{ui::Ink::contender, contender}}});
    };
    QVERIFY(captioned(0) == captioned(0));
    QVERIFY(captioned(0) != captioned(1));
    const QImage image = captioned(1);
    const QRgb fill = ui::colour_of({ui::Ink::contender, 1}, ui::make_theme(false, 14)).rgb();
    const QRect swatch =
        QRegion(QBitmap::fromImage(image.createMaskFromColor(fill, Qt::MaskOutColor))).boundingRect();
    QVERIFY(swatch.width() > 5 && swatch.width() < 14);
    QVERIFY(image.pixel(swatch.center()) != fill);
  }

  void contenders_of_different_results_never_look_alike() {
    make_folder(s->scratch / "class");
    for (int threads = 2; threads <= 7; ++threads) {
      s->world.scripts["cpu"] = steady(0.01 * threads);  // or they would be copies of one result
      save_document(
          s->scratch / fmt::format("class/{}.json", threads),
          s->world.race(experiment_on({"cpu", fmt::format("cpu,threads={},data=device", threads)})));
    }
    d->drop(s->scratch / "class");
    const QList<ui::Key> keys = d->find<ChartView>("comparisonChart").spec().legend;
    QSet<int> colours;
    for (const ui::Key& key : keys) colours << key.ink.index;
    QCOMPARE(keys.size(), 7);
    QCOMPARE(colours.size(), 7);
    const ui::ChartSpec& times = d->find<ChartView>("comparisonChart").spec();
    QCOMPARE(times.captions.size(), 12);
    for (int i = 0; i < 12; ++i)
      QCOMPARE(times.captions[i].mark.value_or(ui::Ink{.index = -1}).index, times.boxes[i].ink.index);
    const QString number =
        d->find<ChartView>("overviewChart").spec().x.ticks.value_or(ui::Ticks()).at(0).second;
    QVERIFY(!d->chart_texts().filter(QRegularExpression("^" + number + R"(\. )")).isEmpty());
  }

  void the_mistakes_come_with_their_python_and_without_a_gpu_get_no_answer() {
    without_a_gpu();
    d->go_to(2);

    d->find<QListWidget>("lessons").setCurrentRow(6);
    QCOMPARE(d->find<QPushButton>("choice1").text(), "2   Not waiting for the device");
    QVERIFY(d->find<QTextBrowser>("lessonCode").toPlainText().contains("step(x).item()"));
    s->world.scripts["cpu"] = steady(0.01);
    d->run();
    QCOMPARE(d->text("headline"), "Without a GPU, these mistakes do not show");
    QCOMPARE(d->find<QPushButton>("choice3").property("answer"), false);
  }

  void a_lesson_counts_down_and_an_unclear_one_can_be_measured_longer() {
    s->world.scripts = {
        {"cuda:0", {.seconds = [](const Moment& m) { return m.step / 100 % 2 == 0 ? 0.005 : 0.02; }}}};
    d->go_to(2);
    start_and_hold();
    QVERIFY(d->shows("countdown", " s left"));
    s->holding = false;
    d->finish();
    QCOMPARE(d->text("headline"), "The question stays open");
    const int first = s->steps.exchange(0);
    d->click("longer");
    d->finish();
    QVERIFY(s->steps > 2 * first);
  }

  void saving_asks_for_a_name_says_so_briefly_and_warns_of_data_that_others_lack() {
    d->run();
    d->will_name("Li Lei");
    d->will_choose(s->scratch / "mine.json");
    d->trigger("saveResult");
    QVERIFY(contents("mine.json").contains("Li Lei"));
    QCOMPARE(d->text("bannerText") + "; " + d->find<QPushButton>("bannerAction").text(),
             "Saved mine.json; Show in folder");
    QVERIFY(Driver::wait([&] { return d->visible<QWidget>("banner") == nullptr; }));
    d->drop(s->scratch.write("data/pictures", to_idx_images(builtin_digits(50).train)));
    QVERIFY(d->shows("bannerText", "50 images"));
    d->will_choose(s->scratch / "home/handout.json");
    d->trigger("saveExperiment");
    QVERIFY(d->shows("bannerText", "by a path on this computer"));
  }

  void the_window_replaces_no_input_but_an_experiment_that_it_saved_itself() {
    const auto save_over = [&](const std::filesystem::path& file, const char* batch) {
      d->drop(file);
      d->type("batch", batch);
      d->will_choose(file);
      d->will_answer<QMessageBox>([](QMessageBox& box) { box.button(QMessageBox::Yes)->click(); });
      d->trigger("saveExperiment");
    };
    const auto typed = s->scratch.write("typed.json", "// for Tuesday\n{}");
    save_over(typed, "77");
    QVERIFY(d->shows("bannerText", "is not replaced"));
    QCOMPARE(read_file(typed, 100), "// for Tuesday\n{}");
    save_experiment(s->scratch / "saved.json", default_experiment());
    save_over(s->scratch / "saved.json", "78");
    QCOMPARE(open_experiment(s->scratch / "saved.json").batch, 78);
  }

  void every_control_has_a_name_for_a_screen_reader() {
    d->run();
    d->click("settings0");
    QStringList nameless;
    for (QWidget* widget : d->window.findChildren<QWidget*>()) {
      if ((widget->focusPolicy() & Qt::TabFocus) == 0 || !widget->isVisibleTo(widget->parentWidget()) ||
          qobject_cast<QScrollArea*>(widget) != nullptr || widget->inherits("QComboBoxListView") ||
          widget->inherits("QTableCornerButton") || widget->inherits("QLineEditIconButton"))
        continue;
      if (widget->accessibleName().isEmpty() &&
          QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty())
        nameless << widget->metaObject()->className() + widget->objectName();
    }
    QCOMPARE(nameless.join(", "), "");
  }
};

std::unique_ptr<QObject> make_story_test() { return std::make_unique<StoryTest>(); }

}  // namespace breakeven::testing

#include <QTextBrowser>
#include "core/explain/typical_times.h"
#include "story_test.moc"
