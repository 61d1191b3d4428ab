#include <QListWidget>
#include <QRawFont>
#include <QTableView>
#include <QTextLayout>

#include "scripted_window.h"
#include "ui/language/language.h"

namespace breakeven::testing {

class ChineseTest : public ScriptedWindow {
  Q_OBJECT

  void switch_to(const char* language, const QString& first_tab) {
    d->trigger(QString("language/") + language);
    QVERIFY(Driver::wait([&] {
      return d->visible<QTabBar>("tabs") != nullptr && d->visible<QTabBar>("tabs")->tabText(0) == first_tab;
    }));
  }

  [[nodiscard]] QStringList texts() const {
    QStringList all = d->chart_texts();
    for (const QWidget* widget : d->window.findChildren<QWidget*>()) {
      if (widget->isVisible() && widget->objectName() != "lessonCode")
        all << widget->property("text").toString() << widget->property("plainText").toString()
            << widget->toolTip();
    }
    for (const QAction* action : d->window.findChildren<QAction*>()) all << action->text();
    return all;
  }

  // English cannot go on for long without one of these words.
  void check_page() const {
    static const QRegularExpression english(
        R"(\b(the|is|of|and|in|a|to|on|per|with|faster|threads?|batch|width|epochs?)\b(?!=))",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression markup(R"(<[^>]*>|\(&.\))");
    QStringList left;
    for (QString text : texts()) {
      text.remove(markup);
      const qsizetype place = std::max(text.indexOf(english), text.indexOf("。 "));
      if (place >= 0) left << text.mid(std::max<qsizetype>(place - 12, 0), 30);
    }
    QVERIFY2(left.isEmpty(), qUtf8Printable(left.join(" | ")));
  }

 private slots:
  void the_system_chooses_unless_the_menu_or_the_variable_does() {
    QCOMPARE(ui::language_of(QLocale("zh_CN")), ui::Language::chinese);
    QCOMPARE(ui::language_of(QLocale("de_DE")), ui::Language::english);
    switch_to("zh_CN", "比赛");
    reopen();
    QCOMPARE(ui::language(), ui::Language::english);
    set_variable("BREAKEVEN_LANGUAGE", "klingon");
    reopen();
    QVERIFY(d->shows("bannerText", "'klingon'"));
    QCOMPARE(ui::language(), ui::Language::chinese);
  }

  void switching_keeps_what_is_on_the_pages_and_waits_for_a_race() {
    d->open_example(1);
    d->go_to(0);
    d->run();
    d->type("batch", "512");
    start_and_hold();
    d->trigger("language/zh_CN");
    QVERIFY(d->shows("bannerText", "when the measurement has ended"));
    s->holding = false;
    QVERIFY(d->shows("headline", "GPU 的速度是 CPU 的 1.54 倍"));
    QCOMPARE(d->find<QLineEdit>("batch").text(), "512");
    QVERIFY(d->visible<QWidget>("race1") != nullptr);
    d->go_to(1);
    QVERIFY(d->shows("origin", "H200"));
    switch_to("en", "Race");
    QVERIFY(d->shows("headline", "The GPU starts to win"));
    d->press(Qt::CTRL | Qt::Key_1);
    d->press(Qt::CTRL | Qt::Key_R);
    QVERIFY(Driver::wait([&] { return d->visible<QWidget>("race2") != nullptr; }));
  }

  void no_page_has_english_left() {
    switch_to("zh_CN", "比赛");
    d->click("moreSettings");
    check_page();
    for (const char* batch : {"512", "2048"}) {
      d->type("batch", batch);
      d->run();
    }
    d->click("showDetails");
    check_page();
    d->click("showDetails");
    for (const int example : {0, 1, 2}) {  // of version 1, which stored only English
      d->open_example(example);
      check_page();
      d->click("showDetails");
      check_page();
      d->click("showDetails");
    }
    d->go_to(3);
    auto& table = d->find<QTableView>("entries");
    QTRY_VERIFY(table.model()->index(0, 0).data().toString().startsWith("自编码器"));
    d->find<QLineEdit>("search").setText("自编码器 2048");
    QCOMPARE(table.model()->rowCount(), 1);
    d->find<QLineEdit>("search").clear();
    table.selectAll();
    d->click("compare");
    check_page();
    d->go_to(2);
    for (int lesson = 0; lesson < d->find<QListWidget>("lessons").count(); ++lesson) {
      d->find<QListWidget>("lessons").setCurrentRow(lesson);
      check_page();
      if (lesson != 0 && lesson != 6 && lesson != 8) continue;
      d->run();
      check_page();
    }
  }

  void chinese_is_typed_into_a_label_and_drawn_with_real_glyphs_while_files_stay_english() {
    switch_to("zh_CN", "比赛");
    d->click("moreSettings");
    QInputMethodEvent typed;
    typed.setCommitString("韩梅梅");
    QApplication::sendEvent(&d->find<QLineEdit>("label"), &typed);
    d->run();
    for (const char* name : {"a.svg", "a.csv", "a.html"}) {
      d->will_choose(s->scratch / name);
      d->press(Qt::CTRL | Qt::Key_E);
    }
    QVERIFY(contents("a.svg").contains("韩梅梅") && contents("a.svg").contains("自编码器"));
    QVERIFY(contents("a.html").contains("lang=\"zh-CN\""));
    QVERIFY(contents("a.csv").startsWith("contender,") && contents("a.csv").contains("GPU (CUDA)"));
    QCOMPARE(Library(home_folder()).list().at(0).title, "韩梅梅: Autoencoder, width 256, batch 1024");
    QTextLayout layout(texts().join(' ').simplified(), ui::theme().font());
    layout.beginLayout();
    layout.createLine();
    layout.endLayout();
    QVERIFY(!layout.glyphRuns().isEmpty());
    for (const QGlyphRun& run : layout.glyphRuns())
      QVERIFY2(!run.glyphIndexes().contains(0), qPrintable(run.rawFont().familyName()));
  }
};

std::unique_ptr<QObject> make_chinese_test() { return std::make_unique<ChineseTest>(); }

}  // namespace breakeven::testing

#include "chinese_test.moc"
