#include "ui/pages/lessons_page.h"

#include <spdlog/spdlog.h>

#include <QButtonGroup>
#include <QCheckBox>
#include <QListWidget>
#include <QTimer>

#include "core/basics/limits.h"
#include "ui/charts/group_charts.h"
#include "ui/theme/qt_text.h"

namespace breakeven::ui {

LessonsPage::LessonsPage(Workspace& workspace)
    : Page(workspace, "lessonsPage", tr("Run")),
      list_(new QListWidget),
      full_(new QCheckBox(tr("Train every epoch (much longer)"))),
      choice_grid_(new QGridLayout),
      choices_(new QButtonGroup(this)),
      findings_(make_text_view("findings", tr("Findings"))),
      longer_(make_button(tr("Measure longer"), "longer",
                          tr("Run the lesson again, with three times as long for each race."))),
      watch_(
          make_button(tr("See it on a real GPU"), "watch", tr("Opens a recording from another computer."))),
      countdown_(make_label({}, "section", "countdown")),
      second_(new QTimer(this)) {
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
  for (QWidget* part : std::initializer_list<QWidget*>{countdown_, watch_, longer_})
    lead_row_->addWidget(part);
  connect(longer_, &QPushButton::clicked, this, &LessonsPage::measure_longer);
  connect(watch_, &QPushButton::clicked, this,
          [this] { emit workspace_.example_requested(qt(current().run.lesson.recording)); });
  connect(second_, &QTimer::timeout, this, [this] {
    if (seconds_left_ && !controls_->paused()) --*seconds_left_;
    count_down();
  });
  add_chart("lessonChart", [this](auto) { return GroupCharts::lesson(current().run); }, {0, 0, 3, 1});
  grid_->addWidget(findings_, 0, 3, 1, 2);
  for (const int column : {3, 4}) grid_->setColumnStretch(column, 1);
  findings_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);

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
  make_choices();
  redraw();
}

void LessonsPage::make_choices() {
  qDeleteAll(choices_->buttons());
  QStringList texts;
  for (std::size_t i = 0; i < current().run.staging.choices.size(); ++i)
    texts << qt(choice_title(current().run.staging, i));
  const bool wide =
      std::ranges::any_of(texts, [](const QString& text) { return display_width(text.toStdString()) > 32; });
  const int columns = wide ? 2 : texts.join(' ').size() > 70 ? 3 : 5;
  for (int i = 0; i < texts.size(); ++i) {
    QPushButton* button =
        make_button(QString("%1   %2").arg(i + 1).arg(QString(texts[i]).replace('&', "&&")),
                    QByteArray("choice") + QByteArray::number(i), tr("Predict this."), "choice");
    button->setCheckable(true);
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    choices_->addButton(button, i);
    choice_grid_->addWidget(button, i / columns, i % columns);
  }
}

void LessonsPage::predict(int choice) {
  if (choices_->button(choice) != nullptr && choices_->button(choice)->isEnabled())
    current().prediction = choice;
  redraw();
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

void LessonsPage::run(const Lesson& lesson) {
  if (!controls_->may_run()) return;
  Entry& entry = current();
  entry.run = {entry.run.lesson, entry.run.staging};
  seconds_left_.reset();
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
        show(run_lesson(lab, lesson, full, control, show), 1);
      });
  redraw();
}

std::optional<Figure> LessonsPage::figure() const {
  return current().run.rows.empty() ? std::nullopt : std::optional(figure_of(current().run));
}

QString LessonsPage::lead_of(const Findings& findings) const {
  const Entry& entry = current();
  const Staging& staging = entry.run.staging;
  if (!entry.run.complete)
    return staging.cast.note.empty() ? tr("What does the class predict?") : qt(term(staging.cast.note));
  QStringList parts{
      qt(term(findings.answer || staging.cast.note.empty() ? staging.cast.question : staging.cast.note))};
  if (entry.prediction && std::cmp_less(*entry.prediction, staging.choices.size())) {
    const QString predicted = qt(choice_title(staging, *entry.prediction));
    parts << (!findings.answer ? tr("The class predicted “%1”.")
              : std::cmp_equal(*entry.prediction, *findings.answer)
                  ? tr("The class predicted “%1”, and was right.")
                  : tr("The class predicted “%1”, but it came out otherwise."))
                 .arg(predicted);
  }
  return paragraph_of(parts);
}

QString LessonsPage::text_of(const Findings& findings) const {
  const LessonRun& run = current().run;
  HtmlReport text{.lead = {findings.surprise}, .paragraphs = findings.sentences};
  if (run.complete) {
    // Why comes first, since the figures may run past the bottom of a projector.
    text.paragraphs.insert(findings.answer || run.lesson.ask == Ask::most_misleading ? text.paragraphs.begin()
                                                                                     : text.paragraphs.end(),
                           term(run.staging.cast.explanation));
    text.footer = {findings.answer ? term(run.staging.cast.note) : "", term(run.lesson.source)};
  }
  if (!run.rows.empty()) return rich_text(text);
  QString mistakes;
  for (std::size_t i = 0; i < run.staging.choices.size(); ++i) {
    if (const Mistake mistake = mistake_of(run.staging, i); mistake != Mistake::none) {
      mistakes += QString(
                      "<p style='font-weight: 600; margin: 0'>%1 &nbsp;%2</p><pre style='white-space: "
                      "pre-wrap; margin: 0 0 8px 0'>%3</pre>")
                      .arg(QString::number(i + 1), qt(mistake_title(mistake)).toHtmlEscaped(),
                           qt(python_of(mistake)).toHtmlEscaped());
    }
  }
  Names titles;
  for (const LessonRace& race : run.lesson.races) titles.push_back(term(race.title));
  if (mistakes.isEmpty())
    text.footer = {tr("Who races: %1.").arg(qt(list_of(worded(run.staging.names), "and"))).toStdString()};
  text.footer.push_back(tr("On what: %1.").arg(qt(titles).join(qt(Note("; ")))).toStdString());
  return mistakes + rich_text(text);
}

void LessonsPage::redraw() {
  const Entry& entry = current();
  const LessonRun& run = entry.run;
  const Findings findings = findings_of(run);
  const int seconds = 5 * qRound(lesson_seconds(run.lesson, run.staging) / 5);
  controls_->set_start_text(full_->isChecked() ? tr("Run every epoch")
                                               : tr("Run (about %1 s)").arg(std::max(seconds, 5)));
  set_headline(qt(run.complete ? findings.headline : term(run.staging.cast.question)));
  lead_->setText(lead_of(findings));
  count_down();
  longer_->setVisible(run.complete && findings.unclear && !controls_->running());
  watch_->setVisible(run.staging.substitute && !run.lesson.recording.empty() && !controls_->running());
  Names cautions;
  for (const LessonRow& row : run.rows) {
    for (const Result& result : run.complete ? row.runs : std::vector<Result>()) {
      for (const Note& caution : answer_of(result).cautions) {
        if (caution != uneven_rounds()) add_once(cautions, worded(caution));  // the findings say where
      }
    }
  }
  set_cautions(qt(cautions));
  for (QAbstractButton* button : choices_->buttons()) {
    const int id = choices_->id(button);
    if (entry.prediction == id) button->setChecked(true);
    button->setEnabled(!controls_->running());
    button->setHidden(!run.rows.empty() &&
                      choices_->buttons().size() > 5);  // their room goes to a long chart
    set_style_property(button, "answer", findings.answer && std::cmp_equal(*findings.answer, id));
  }
  findings_->setHtml(text_of(findings));
  const auto shown = controls_->running() ? std::nullopt : figure();
  set_details(shown ? std::optional(HtmlReport{.tables = shown->text.tables,
                                               .warnings = shown->text.warnings,
                                               .footer = shown->text.footer})
                    : std::nullopt);
  refresh_charts();
}

}  // namespace breakeven::ui
