#pragma once

#include "ui/pages/page.h"
#include "ui/pages/race_clock.h"
#include "ui/work/redrawer.h"

class QButtonGroup;
class QCheckBox;
class QListWidget;

namespace breakeven::ui {

// Asks a lesson's question, takes the class's prediction, measures, and explains from what was measured.
// lessons_page.cpp keeps and runs the lessons, and lessons_page_view.cpp makes the slide.
class LessonsPage : public Page {
  Q_OBJECT

 public:
  explicit LessonsPage(Workspace& workspace);

  [[nodiscard]] std::optional<Figure> figure() const override;
  void start() override { run(current().run.lesson); }
  void take_over(const Page& old) override;
  // To the next or the previous lesson.
  void step(int direction) override;
  [[nodiscard]] QString presenting_hint() const override;
  void predict(int choice);
  // Each shows that answer, or where it is shown already the question again.
  void show_real_gpu();
  void show_last_or_question();

  // Adds a teacher's lesson to the list, where it stays between runs. Throws InputError.
  void open(const QString& file);

 protected:
  void redraw() override;

 private:
  enum class Source : std::uint8_t { here, earlier, real_gpu };

  struct Entry {
    LessonRun run;    // on this computer, since the window was opened
    QString file;     // empty for a built-in lesson
    QString refusal;  // why it cannot run here
    Note prediction;  // the choice's title
    Source source = Source::here;
    LessonRun other;  // from that source, unless it is here
  };

  QWidget* make_sidebar();
  void add(const Lesson& lesson, const QString& file);
  void stage(Entry& entry) const;
  void run(const Lesson& lesson);
  void take_race(const Result& race);
  void take_round(const RoundDone& done, const RaceProgress& progress);
  void measure_longer();
  void count_down();
  void select();
  void make_choices();
  void make_charts();
  void place_charts(bool has_text);
  void redraw_origin();
  void redraw_buttons(const Findings& findings);
  void show_run(Source source, const LessonRun& run);
  [[nodiscard]] QString lead_of(const Findings& findings) const;
  [[nodiscard]] QString code_of(const Findings& findings) const;
  [[nodiscard]] const LessonRun& shown() const {
    return current().source == Source::here ? current().run : current().other;
  }
  [[nodiscard]] bool is_racing() const { return controls_->running() && !live_.contenders.empty(); }
  [[nodiscard]] const Entry& current() const;
  Entry& current();

  QList<Entry> entries_;
  QListWidget* list_;
  QCheckBox* full_;
  QGridLayout* choice_grid_;
  QButtonGroup* choices_;
  QTextBrowser* code_;
  QLabel* takeaway_;
  QPushButton* longer_;
  QPushButton* watch_;
  QPushButton* last_;
  QLabel* countdown_;
  QTimer* second_;
  Redrawer* redrawer_;
  std::optional<double> seconds_left_;
  std::optional<LessonRun> on_real_gpu_;  // of the current lesson
  Result live_;                           // the race in hand
  RaceClock clock_;
};

}  // namespace breakeven::ui
