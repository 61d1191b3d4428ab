#include "ui/pages/lessons_page.h"

#include <spdlog/spdlog.h>

#include <QButtonGroup>
#include <QCheckBox>
#include <QListWidget>
#include <QTimer>

#include <QStackedWidget>
#include "core/basics/limits.h"
#include "core/lessons/kept_runs.h"
#include "ui/charts/group_charts.h"
#include "ui/theme/qt_text.h"

namespace breakeven::ui {

LessonsPage::LessonsPage(Workspace& workspace)
    : Page(workspace, "lessonsPage", tr("Run")),
      list_(new QListWidget),
      full_(new QCheckBox(tr("Train every epoch (much longer)"))),
      choice_grid_(new QGridLayout),
      choices_(new QButtonGroup(this)),
      code_(make_text_view("lessonCode", tr("The code"))),
      takeaway_(make_label({}, "takeaway", "takeaway")),
      longer_(make_button(tr("Measure longer"), "longer",
                          tr("Run the lesson again, with three times as long for each race."))),
      watch_(
          make_button(tr("See it on a real GPU"), "watch", tr("Opens a recording from another computer."))),
      last_(make_button({}, "lastResult")),
      countdown_(make_label({}, "section", "countdown")),
      second_(new QTimer(this)),
      redrawer_(new Redrawer([this] { refresh_charts(); }, this)) {
  for (const Lesson& lesson : builtin_lessons()) add(lesson, {});
  for (const QString& file : workspace.settings().value("lessons/files").toStringList()) {
    try {
      add(open_lesson(path_of(file)), file);
    } catch (const InputError& error) {
      spdlog::warn("A remembered lesson is left out: {}", worded(error));
    }
  }
  list_->setCurrentRow(0);
  fill_sidebar(make_sidebar());
  column_->insertLayout(2, choice_grid_);
  countdown_->setWordWrap(false);
  countdown_->setMinimumWidth(0);
  for (QWidget* part : std::initializer_list<QWidget*>{countdown_, longer_, last_, watch_})
    origin_row_->addWidget(part);
  column_->insertWidget(column_->indexOf(body_) + 1, takeaway_);
  connect(longer_, &QPushButton::clicked, this, &LessonsPage::measure_longer);
  connect(watch_, &QPushButton::clicked, this, &LessonsPage::show_real_gpu);
  connect(last_, &QPushButton::clicked, this, &LessonsPage::show_last_or_question);
  connect(second_, &QTimer::timeout, this, [this] {
    if (seconds_left_ && !controls_->paused()) --*seconds_left_;
    count_down();
  });
  make_charts();

  connect(list_, &QListWidget::currentRowChanged, this, &LessonsPage::select);
  connect(full_, &QCheckBox::toggled, this, &LessonsPage::redraw);
  connect(choices_, &QButtonGroup::idClicked, this, &LessonsPage::predict);
  connect(controls_, &RunControls::state_changed, this,
          [this] { list_->parentWidget()->setEnabled(!controls_->running()); });
  connect(&workspace, &Workspace::devices_changed, this, [this] {
    for (Entry& entry : entries_) {
      if (entry.run.rows.empty()) stage(entry);
    }
    select();
  });
  select();
}

QWidget* LessonsPage::make_sidebar() {
  list_->setObjectName("lessons");
  list_->setAccessibleName(tr("Lessons"));
  list_->setWordWrap(true);
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  full_->setObjectName("full");
  full_->setToolTip(tooltip(tr("Without this, each race samples rounds and estimates its epochs.")));
  QToolButton* own = make_tool_button(tr("+ Open a lesson file…"), "openLesson",
                                      tr("A lesson is a JSON file that you can write yourself."), "link");
  connect(own, &QToolButton::clicked, this, [this] {
    const QString file =
        workspace_.ask_to_open(this, tr("Open a lesson"), tr("Lessons (*.json);;All files (*)"));
    if (!file.isEmpty()) banner_->attempt([&] { open(file); });
  });
  auto* sidebar = new QWidget;
  auto* column = new QVBoxLayout(sidebar);
  column->setContentsMargins(14, 14, 14, 0);
  column->addWidget(list_, 1);
  column->addLayout(make_row({own, nullptr}));
  column->addWidget(full_);
  return sidebar;
}

const LessonsPage::Entry& LessonsPage::current() const {
  return entries_.at(std::max(list_->currentRow(), 0));
}
LessonsPage::Entry& LessonsPage::current() { return entries_[std::max(list_->currentRow(), 0)]; }

void LessonsPage::add(const Lesson& lesson, const QString& file) {
  stage(entries_.emplace_back(Entry{{lesson}, file}));
  list_->addItem(QString("%1.  %2").arg(entries_.size()).arg(qt(term(lesson.title))));
}

void LessonsPage::stage(Entry& entry) const {
  entry.refusal.clear();
  try {
    entry.run.staging = workspace_.devices().devices.empty()
                            ? Staging{entry.run.lesson.cast}
                            : stage_lesson(entry.run.lesson, workspace_.devices());
  } catch (const InputError& error) {
    entry.run.staging = {entry.run.lesson.cast};
    entry.refusal = qt(error);
  }
}

void LessonsPage::open(const QString& file) {
  if (controls_->running()) refuse(note_from(tr("A lesson is running. Stop it first.")));
  const Lesson lesson = open_lesson(path_of(file));
  const auto row = static_cast<int>(std::ranges::find(entries_, file, &Entry::file) - entries_.begin());
  if (row == entries_.size()) {
    add(lesson, file);
  } else {
    stage(entries_[row] = Entry{{lesson}, file});
    list_->item(row)->setText(QString("%1.  %2").arg(row + 1).arg(qt(term(lesson.title))));
  }
  QStringList files = workspace_.settings().value("lessons/files").toStringList() << file;
  files.removeDuplicates();
  workspace_.settings().setValue("lessons/files", files);
  list_->setCurrentRow(row);
  select();
}

void LessonsPage::step(int direction) {
  if (!controls_->running())
    list_->setCurrentRow(std::clamp(list_->currentRow() + direction, 0, list_->count() - 1));
}

void LessonsPage::select() {
  banner_->hide();
  if (!current().refusal.isEmpty()) banner_->tell(Banner::Tone::warning, current().refusal);
  on_real_gpu_ = recorded_run(current().run.lesson);
  make_choices();
  redraw();
}

void LessonsPage::predict(int choice) {
  if (choices_->button(choice) != nullptr && choices_->button(choice)->isEnabled())
    current().prediction = choice_title(shown().staging, choice);
  redraw();
}

void LessonsPage::show_run(Source source, const LessonRun& run) {
  current().source = source;
  current().other = run;
  make_choices();
  redraw();
}

void LessonsPage::show_real_gpu() {
  if (controls_->running()) return;
  if (current().source == Source::real_gpu) {
    show_run(Source::here, {});
  } else if (on_real_gpu_) {
    show_run(Source::real_gpu, *on_real_gpu_);
  } else if (!current().run.lesson.recording.empty()) {
    emit workspace_.example_requested(qt(current().run.lesson.recording));
  }
}

void LessonsPage::show_last_or_question() {
  if (controls_->running()) return;
  Entry& entry = current();
  if (!shown().rows.empty()) {
    entry.run = {entry.run.lesson, entry.run.staging};
    entry.prediction = {};
    show_run(Source::here, {});
  } else if (has_last_run(entry.run.lesson)) {
    banner_->attempt([&] { show_run(Source::earlier, last_run(entry.run.lesson)); });
  }
}

void LessonsPage::take_over(const Page& old) {
  const auto& page = static_cast<const LessonsPage&>(old);
  for (Entry& entry : entries_) {
    const auto same = std::ranges::find_if(page.entries_, [&](const Entry& each) {
      return each.file == entry.file && each.run.lesson.title == entry.run.lesson.title;
    });
    if (same != page.entries_.end()) entry = *same;
  }
  list_->setCurrentRow(page.list_->currentRow());
  select();
}

void LessonsPage::measure_longer() {
  Lesson lesson = current().run.lesson;
  const auto longer = [](double seconds) { return std::min<double>(3 * seconds, limits::budget_seconds); };
  if (lesson.seconds) lesson.seconds = longer(*lesson.seconds);
  for (LessonRace& race : lesson.races) {
    if (race.experiment.sample_seconds)
      race.experiment.sample_seconds = longer(*race.experiment.sample_seconds);
    if (race.experiment.sample_seconds && race.published.empty())
      race.experiment.epochs = std::min(3 * race.experiment.epochs, limits::epochs);
  }
  run(lesson);
}

void LessonsPage::count_down() {
  if (!controls_->running()) second_->stop();
  say(countdown_, controls_->running() && seconds_left_ ? qt(format_time_left(*seconds_left_)) : QString());
}

void LessonsPage::take_race(const Result& race) {
  const bool is_new = race.id != live_.id;
  live_ = race;
  if (!is_new) return;
  clock_ = {};
  redraw();
}

void LessonsPage::take_round(const RoundDone& done, const RaceProgress& progress) {
  add_round(live_, done);
  clock_.set_total_steps(progress.total_steps);
  redrawer_->request();
}

void LessonsPage::run(const Lesson& lesson) {
  if (!controls_->may_run()) return;
  Entry& entry = current();
  entry.run = {entry.run.lesson, entry.run.staging};
  seconds_left_.reset();
  live_ = {};
  entry.source = Source::here;
  make_choices();
  controls_->run(
      [this, lesson, full = full_->isChecked(), row = list_->currentRow()](Lab& lab, Control& control) {
        const auto show = [&](const LessonRun& run, double fraction) {
          workspace_.worker().post([this, run, fraction, row] {
            entries_[row].run = {entries_[row].run.lesson, run.staging, run.rows, run.complete};
            seconds_left_ = run.seconds_left;
            second_->start(1000);
            controls_->show_progress({Note("{term:term}", run.lesson.title), fraction});
            redraw();
          });
        };
        const auto changed = [&](const Result& race) {
          workspace_.worker().post([this, race] { take_race(race); });
        };
        const auto round = [&](const RoundDone& done, const RaceProgress& progress) {
          workspace_.worker().post([this, done, progress] { take_round(done, progress); });
        };
        show(run_lesson(lab, lesson, full, control, show, {changed, round}), 1);
      });
  redraw();
}

}  // namespace breakeven::ui
