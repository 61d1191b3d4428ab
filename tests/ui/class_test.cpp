// A teacher's class: a full first screen, a recorded GPU that answers the sliders, lessons as slides, and
// their exports.
#include <QListWidget>
#include <QXmlStreamReader>

#include "scripted_window.h"

namespace breakeven::testing {

class ClassTest : public ScriptedWindow {
  Q_OBJECT

  [[nodiscard]] QString words_in(const char* svg_file) const {
    QString words;
    for (QXmlStreamReader svg(contents(svg_file)); !svg.atEnd(); svg.readNext())
      words += svg.text().toString().trimmed() + ' ';
    return words.simplified();
  }

  [[nodiscard]] double share_of_the_two_charts() const {
    const auto area = [](const QWidget& widget) {
      return static_cast<double>(widget.width() * widget.height());
    };
    const QWidget& page = d->find<QWidget>("racePage");
    const double both = area(d->find<QWidget>("lossChart")) + area(d->find<QWidget>("timeChart"));
    return both / (area(page) - area(d->find<QWidget>("sidebar")));
  }

 private slots:
  void the_first_screen_is_a_labelled_recording_that_leaves_the_form_alone() {
    without_a_gpu();
    QCOMPARE(d->text("headline"), "Batch 1024, width 256: The GPU is 1.27× faster");
    QVERIFY(d->shows("origin", "Recorded on") && d->shows("origin", "NVIDIA H100"));
    QVERIFY(d->shows("lead", "both wait for the data loader"));
    QVERIFY(d->find<QWidget>("phasesChart").isVisible());
    QCOMPARE(d->find<QLineEdit>("batch").text(), "128");
    QVERIFY(d->find<QWidget>("name0").mapTo(&d->window, QPoint()).y() <
            d->find<QWidget>("batch").mapTo(&d->window, QPoint()).y());
    QVERIFY(share_of_the_two_charts() >= 0.5);
    d->trigger("saveResult");
    QVERIFY(d->shows("bannerText", "There is no result to save"));
    d->click("replay");
    QVERIFY(d->shows("lead", "A recording, played"));
    d->run();
    QCOMPARE(d->result().experiment.batch, 128);
    QVERIFY(!d->text("origin").contains("Recorded"));
    QVERIFY(share_of_the_two_charts() >= 0.5);
  }

  void without_a_gpu_the_sliders_show_the_nearest_recorded_race_and_reset_undoes_them() {
    without_a_gpu();
    d->run();
    const int steps = s->steps;
    d->type("batch", "32");
    d->type("width", "50");
    QCOMPARE(d->text("headline"), "Batch 32, width 64: The CPU is 1.75× faster");
    QVERIFY(d->shows("origin", "NVIDIA H200") && d->shows("lead", "nearest to your settings"));
    QVERIFY(d->find<ChartView>("lossChart").spec().lines.isEmpty());  // none were recorded
    QVERIFY(d->sketch().startsWith("32 samples"));
    d->press(Qt::Key_F5);
    QCOMPARE(d->text("whoseSizes"), "Your settings:");
    for (int i = 0; i < 4; ++i) d->press(Qt::Key_W);
    QCOMPARE(d->text("whoseSizes"), "");
    QCOMPARE(d->text("headline"), "Batch 32, width 1024: The GPU is 3.1× faster");
    d->press(Qt::Key_Space);
    d->press(Qt::Key_Escape);
    QCOMPARE(s->steps, steps);
    d->click("race0");
    QVERIFY(d->shows("headline", "tie"));
    d->type("epochs", "2");
    d->click("reset");
    QVERIFY(d->shows("origin", "NVIDIA H100"));
    reopen();
    QCOMPARE(d->find<QLineEdit>("epochs").text(), "6");
  }

  void the_form_the_status_and_the_chart_count_the_same_epochs() {
    d->type("sample-seconds", "6");
    start_and_hold();
    QVERIFY(d->shows("stage", "Epoch 2 of 5") && d->shows("stage", "until the time limit"));
    s->holding = false;
    d->finish();
    const ui::ChartSpec& chart = d->find<ChartView>("timeChart").spec();
    QCOMPARE(chart.note, "The time limit ended the race after 1 of 5 epochs.");
    QCOMPARE(chart.x.span.value_or(ui::Span{}).high, 5.55);
  }

  void a_message_takes_the_place_of_a_caution_and_a_picture_gives_no_advice() {
    s->world.scripts["cuda:0"].seconds = [](const Moment& m) { return m.step < 150 ? 0.014 : 0.027; };
    d->run();
    QVERIFY(d->shows("caution", "Close other programs"));
    d->will_choose(s->scratch / "slide.svg");
    d->click("slide");
    QVERIFY(d->shows("bannerText", "slide.svg"));
    QVERIFY(d->visible<QWidget>("caution") == nullptr);
    d->click("dismiss");
    QVERIFY(d->visible<QWidget>("caution") != nullptr);
    const QString words = words_in("slide.svg");
    for (const char* part :
         {"width 256, batch 1024", "Seconds of training", "Time per epoch", "The computer was busy"})
      QVERIFY2(words.contains(part), part);
    QVERIFY(!words.contains("Close other") && !words.contains("Where a step"));
  }

  void a_race_stands_among_the_recorded_computers_that_took_the_same_steps() {
    d->type("batch", "1000");
    d->run();
    d->click("moreCharts");
    QVERIFY(d->visible<QWidget>("peersChart") == nullptr);
    d->type("batch", "1024");
    d->run();
    Result race = d->result();
    race.model.parameters = 476'720;  // which a scripted engine does not count
    d->window.findChild<ui::RacePage*>()->show_recording(race);
    d->click("moreCharts");
    const QList<ui::Lane> lanes = d->find<ChartView>("peersChart").spec().lanes;
    QCOMPARE(lanes.size(), 3);
    QCOMPARE(lanes[0].name, "This race: Scripted card");
    QCOMPARE(lanes[1].name + " " + lanes[1].clock, "Recorded: NVIDIA H100 80GB HBM3 17.1 ms");
  }

  void the_export_shows_a_preview_of_what_it_saves() {
    d->run();
    d->click("export");
    const QImage slide = d->find<QLabel>("exportPreview").pixmap().toImage();
    d->choose("exportContent", "All charts");
    QVERIFY(d->find<QLabel>("exportPreview").pixmap().toImage() != slide);
    d->choose("exportContent", "Where a step");
    d->will_choose(s->scratch / "one.svg");
    d->click("savePicture");
    QVERIFY(words_in("one.svg").contains("Where a step") &&
            !words_in("one.svg").contains("Seconds of training"));
  }

  void choosing_my_model_asks_for_its_file_and_leaves_the_last_race_behind() {
    d->run();
    d->will_choose(s->scratch.write("net.py", "class Net: pass\n"));
    d->choose("workload", "My model");
    QVERIFY(d->shows("bannerText", "in no sandbox"));
    QCOMPARE(d->text("headline"), "Is training faster on the CPU or the GPU?");
    QVERIFY(d->result().contenders.empty());
    QVERIFY(d->visible<QWidget>("race0") != nullptr);
  }

  void a_lesson_draws_its_question_races_live_and_ends_with_a_sentence_that_outlasts_a_restart() {
    d->go_to(2);
    QCOMPARE(d->find<ChartView>("questionChart").spec().sketches.at(2).batch, 1024);
    QVERIFY(d->visible<QWidget>("lastResult") == nullptr);
    start_and_hold();
    QTRY_VERIFY(d->find<ChartView>("castChart").spec().lanes.at(0).progress > 0);
    QCOMPARE(d->find<ChartView>("liveLossChart").spec().lines.size(), 2);
    s->holding = false;
    d->finish();
    QVERIFY(d->shows("takeaway", "a small batch wastes a fast device"));
    const QString outcome = d->text("headline");
    const QStringList chart = d->chart_texts();
    reopen();
    d->go_to(2);
    QVERIFY(d->shows("headline", "At which batch size"));
    d->click("lastResult");
    QCOMPARE(d->text("headline"), outcome);
    QCOMPARE(d->chart_texts(), chart);
    QVERIFY(d->shows("origin", "Recorded on"));
    d->click("lastResult");
    QVERIFY(d->shows("headline", "At which batch size"));
  }

  void a_real_gpu_settles_the_question_that_was_asked() {
    without_a_gpu();
    d->go_to(2);
    d->press(Qt::Key_F5);
    QVERIFY(d->shows("hint", "other lessons") && d->visible<QWidget>("start") != nullptr);
    for (const Qt::Key key : {Qt::Key_Right, Qt::Key_3, Qt::Key_G}) d->press(key);
    QCOMPARE(d->text("headline"), "The GPU first wins at “Width 256”");
    QVERIFY(d->shows("lead", "The class predicted “Width 256”, and was right."));
    QVERIFY(d->shows("origin", "NVIDIA H200"));
    QCOMPARE(s->steps, 0);
    d->press(Qt::Key_Right);
    QVERIFY(d->visible<QWidget>("watch") == nullptr);  // nothing that was recorded answers lesson 3
    d->press(Qt::Key_Escape);
  }
};

std::unique_ptr<QObject> make_class_test() { return std::make_unique<ClassTest>(); }

}  // namespace breakeven::testing

#include "class_test.moc"
