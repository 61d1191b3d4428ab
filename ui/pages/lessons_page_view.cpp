#include <QButtonGroup>
#include <QCheckBox>
#include <QFontDatabase>
#include <QGridLayout>
#include <QListWidget>

#include "core/basics/encoding.h"
#include "core/lessons/kept_runs.h"
#include "core/reports/comparison.h"
#include "ui/charts/group_charts.h"
#include "ui/charts/sketches.h"
#include "ui/pages/lessons_page.h"
#include "ui/theme/qt_text.h"
#include "ui/widgets/patch_view.h"

namespace breakeven::ui {
namespace {

enum LessonChart : std::uint8_t { outcome_chart, cast_chart, live_chart, question_chart };

constexpr int slide_columns = 16;
constexpr int code_column = 7;

QString as_code(const QString& code) {
  return QString("<pre style='white-space: pre-wrap; margin: 0 0 10px 0; font-family: \"%1\"'>%2</pre>")
      .arg(QFontDatabase::systemFont(QFontDatabase::FixedFont).family(), code.toHtmlEscaped());
}

}  // namespace

void LessonsPage::make_charts() {
  add_chart("lessonChart", [this](auto) { return GroupCharts::lesson(shown()); }, {});
  const auto cast = [this](auto) {
    const Staging& staging = shown().staging;
    if (!is_racing()) return RaceCharts::start_line(staging.contenders, qt(staging.names));
    ChartSpec spec = RaceCharts::lanes(live_, clock_.moment(live_, steady_seconds()));
    Result race;
    race.experiment = live_.experiment;
    race.experiment.label.clear();
    race.data = live_.data;
    spec.title = qt(title_of(race));
    return spec;
  };
  add_picture("castChart", cast);
  add_picture("liveLossChart", [this](auto window) { return RaceCharts::loss(live_, {true, true, window}); });
  add_picture("questionChart", [this](auto) { return Sketches::of(shown().lesson); });
  grid_->addWidget(code_, 1, 0);
  code_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
  for (int column = 0; column < slide_columns; ++column) grid_->setColumnStretch(column, 1);
}

// A picture of the question, then the race in hand beside the times so far, then the outcome.
void LessonsPage::place_charts(bool has_text) {
  const LessonRun& run = shown();
  const bool asks = run.rows.empty() && !is_racing();
  const bool draws_question = asks && run.lesson.script.empty();
  const int width = has_text ? code_column : slide_columns;
  const int half = slide_columns / 2;
  QRect outcome(0, 1, width, 1);
  if (is_racing()) outcome = {half, 1, half, 1};
  place_chart(outcome_chart, asks ? QRect() : outcome);
  place_chart(cast_chart, (asks && !has_text) || is_racing() ? QRect(0, 0, slide_columns, 1) : QRect());
  place_chart(live_chart, is_racing() ? QRect(0, 1, half, 1) : QRect());
  place_chart(question_chart, draws_question ? QRect(0, 1, width, 1) : QRect());
  set_slim_top(true);
  const int first = asks && !draws_question ? 0 : code_column;
  grid_->removeWidget(code_);
  if (has_text) grid_->addWidget(code_, 1, first, 1, slide_columns - first);
  grid_->setRowStretch(0, 0);
  grid_->setRowStretch(1, 1);
  code_->setVisible(has_text);
}

void LessonsPage::make_choices() {
  qDeleteAll(choices_->buttons());
  QStringList texts;
  for (std::size_t i = 0; i < shown().staging.choices.size(); ++i)
    texts << qt(choice_title(shown().staging, i));
  constexpr std::size_t row_width = 108;  // in characters
  std::size_t longest = 0;
  for (const QString& text : texts)
    longest = std::max<std::size_t>(longest, display_width(text.toStdString()));
  const auto fitting = static_cast<int>(std::max<std::size_t>(row_width / (longest + 6), 2));
  const int rows = std::max((static_cast<int>(texts.size()) + fitting - 1) / fitting, 1);
  const int columns = (static_cast<int>(texts.size()) + rows - 1) / rows;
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

std::optional<Figure> LessonsPage::figure() const {
  const Result* first = shown().first_race();
  if (first == nullptr) return std::nullopt;
  Figure figure = figure_of(shown());
  if (current().source != Source::here) figure.mark_as_recorded(*first);
  return figure;
}

QString LessonsPage::presenting_hint() const {
  return tr("1–9 predict · Space runs · G real GPU · ← → other lessons");
}

QString LessonsPage::lead_of(const Findings& findings) const {
  const Staging& staging = shown().staging;
  if (!shown().complete) {
    if (controls_->running()) return {};
    return staging.cast.note.empty() ? tr("What does the class predict?") : qt(term(staging.cast.note));
  }
  QStringList parts{
      qt(term(findings.answer || staging.cast.note.empty() ? staging.cast.question : staging.cast.note))};
  for (std::size_t i = 0; i < staging.choices.size(); ++i) {
    if (choice_title(staging, i) != current().prediction) continue;
    QString outcome = tr("The class predicted “%1”.");
    if (findings.answer)
      outcome = findings.answer == i ? tr("The class predicted “%1”, and was right.")
                                     : tr("The class predicted “%1”, but it came out otherwise.");
    parts << outcome.arg(qt(current().prediction));
  }
  return paragraph_of(parts << qt(findings.surprise));
}

// What the question is about, or the patch that answers it.
QString LessonsPage::code_of(const Findings& findings) const {
  const LessonRun& run = shown();
  if (is_racing()) return {};
  if (!run.rows.empty()) return findings.patch.empty() ? QString() : coloured_diff(qt(findings.patch));
  const QString script = qt(std::string(script_of(run.lesson)));
  if (!script.isEmpty()) return as_code(script.mid(script.indexOf("class ")));
  QString mistakes;
  for (std::size_t i = 0; i < run.staging.choices.size(); ++i) {
    const Mistake mistake = mistake_of(run.staging, i);
    if (mistake == Mistake::none) continue;
    mistakes += QString("<p style='font-weight: 600; margin: 0'>%1 &nbsp;%2</p>")
                    .arg(QString::number(i + 1), qt(mistake_title(mistake)).toHtmlEscaped()) +
                as_code(qt(python_of(mistake)));
  }
  return mistakes;
}

void LessonsPage::redraw_origin() {
  const Result* first = shown().first_race();
  if (current().source == Source::here || first == nullptr) {
    set_origin(list_->item(std::max(list_->currentRow(), 0))->text());
  } else {
    set_origin(qt(hardware_of(*first)), recorded_on(*first));
  }
}

void LessonsPage::redraw_buttons(const Findings& findings) {
  const Entry& entry = current();
  const LessonRun& run = shown();
  const bool is_idle = !controls_->running();
  const int seconds = 5 * qRound(lesson_seconds(entry.run.lesson, entry.run.staging) / 5);
  controls_->set_start_text(full_->isChecked() ? tr("Run every epoch")
                                               : tr("Run (about %1 s)").arg(std::max(seconds, 5)));
  longer_->setVisible(is_idle && entry.source == Source::here && run.complete && findings.unclear);
  const bool has_recording = on_real_gpu_ || !entry.run.lesson.recording.empty();
  watch_->setVisible(is_idle && has_recording && entry.run.staging.substitute);
  watch_->setText(entry.source == Source::real_gpu ? tr("Back to this computer")
                                                   : tr("See it on a real GPU"));
  last_->setVisible(is_idle && (!run.rows.empty() || has_last_run(entry.run.lesson)));
  last_->setText(run.rows.empty() ? tr("Show the last result") : tr("Ask again"));
  for (QAbstractButton* button : choices_->buttons()) {
    const auto id = static_cast<std::size_t>(choices_->id(button));
    if (id >= run.staging.choices.size()) continue;
    if (choice_title(run.staging, id) == entry.prediction) button->setChecked(true);
    button->setEnabled(is_idle);
    // Their room goes to a long chart.
    button->setHidden((!run.rows.empty() || !is_idle) && choices_->buttons().size() > 6);
    set_style_property(button, "answer", findings.answer == id);
  }
}

void LessonsPage::redraw() {
  const LessonRun& run = shown();
  const Findings findings = findings_of(run);
  redraw_origin();
  set_headline(qt(run.complete ? findings.headline : term(run.staging.cast.question)));
  say(lead_, lead_of(findings));
  say(takeaway_, qt(findings.takeaway));
  count_down();
  redraw_buttons(findings);
  QStringList cautions = qt(cautions_of(run));
  if (current().source != Source::here || is_presenting())
    std::ranges::transform(cautions, cautions.begin(), without_advice);
  set_cautions(cautions);
  const QString code = code_of(findings);
  code_->setHtml(code);
  place_charts(!code.isEmpty());
  std::optional<HtmlReport> details;
  if (const auto whole = controls_->running() ? std::nullopt : figure()) {
    details = whole->text;
    details->lead.clear();
  }
  set_details(details);
  refresh_charts();
}

}  // namespace breakeven::ui
