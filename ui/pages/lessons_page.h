#pragma once

#include "ui/pages/page.h"

class QButtonGroup;
class QCheckBox;
class QListWidget;

namespace breakeven::ui {

// Asks a lesson's question, takes the class's prediction, measures, and explains from what was measured.
class LessonsPage : public Page {
  Q_OBJECT

 public:
  explicit LessonsPage(Workspace& workspace);

  [[nodiscard]] std::optional<Figure> figure() const override;
  void start() override { run(current().run.lesson); }
  void take_over(const Page& old) override;
  // To the next or the previous lesson.
  void step(int direction) override;
  void predict(int choice);

  // Adds a teacher's lesson to the list, where it stays between runs. Throws InputError.
  void open(const QString& file);

 protected:
  void redraw() override;

 private:
  struct Entry {
    LessonRun run;
    QString file;     // empty for a built-in lesson
    QString refusal;  // why it cannot run here
    std::optional<int> prediction;
  };

  QWidget* make_sidebar();
  void add(const Lesson& lesson, const QString& file);
  void stage(Entry& entry) const;
  void run(const Lesson& lesson);
  void measure_longer();
  void count_down();
  void select();
  void make_choices();
  [[nodiscard]] QString lead_of(const Findings& findings) const;
  [[nodiscard]] QString text_of(const Findings& findings) const;
  [[nodiscard]] const Entry& current() const;
  Entry& current();

  QList<Entry> entries_;
  QListWidget* list_;
  QCheckBox* full_;
  QGridLayout* choice_grid_;
  QButtonGroup* choices_;
  QTextBrowser* findings_;
  QPushButton* longer_;
  QPushButton* watch_;
  QLabel* countdown_;
  QTimer* second_;
  std::optional<double> seconds_left_;
};

}  // namespace breakeven::ui
