#include "ui/exports/figure.h"

#include <fmt/ranges.h>

#include <QTextBoundaryFinder>
#include "core/experiment/models/model_notes.h"
#include "core/explain/map_sentences.h"
#include "core/measure/judge/doubts.h"
#include "core/measure/map/cell_race.h"
#include "core/reports/ranking.h"
#include "ui/charts/group_charts.h"
#include "ui/charts/map_charts.h"
#include "ui/theme/qt_text.h"

namespace breakeven::ui {

namespace {

QStringList for_viewers(const Notes& cautions) {
  QStringList facts;
  for (const Note& caution : cautions) facts << without_advice(qt(caution));
  return facts;
}

}  // namespace

QString recorded_on(const Record& record) {
  return QObject::tr("Recorded on %1").arg(qt(record.created.substr(0, 10)));
}

void Figure::mark_as_recorded(const Record& record) { subject += " · " + recorded_on(record); }

Figure Figure::only(const QList<qsizetype>& chosen) const {
  Figure part = *this;
  part.charts.clear();
  for (const qsizetype chart : chosen) part.charts << charts.at(chart);
  return part;
}

// Each warning gives its fact first.
QString without_advice(const QString& warning) {
  QTextBoundaryFinder sentences(QTextBoundaryFinder::Sentence, warning);
  return warning.left(sentences.toNextBoundary()).trimmed();
}

Figure figure_of(const Result& result, const LossView& view, const std::optional<Change>& change) {
  const Document document = result;
  const Answer answer = answer_of(result, change);
  Figure figure{report_of(document),
                {RaceCharts::loss(result, view), RaceCharts::time(result, answer.duel),
                 RaceCharts::phases(result, answer.explanation.part),
                 is_script(result.experiment) ? RaceCharts::lines(result, answer.explanation.subject)
                                              : RaceCharts::learned(result),
                 result.tuning ? RaceCharts::tuning(result) : RaceCharts::finish(result, answer.duel)},
                figures_table(document),
                {qt(answer.headline), qt(capitalized(worded(answer.small_print))),
                 paragraph_of(qt(brief_model_notes(result.experiment))
                              << qt(answer.job) << qt(answer.cause) << qt(answer.energy))}};
  if (!result.contenders.front().repeats.empty()) figure.charts << RaceCharts::trials(result, answer.duel);
  figure.subject = qt(figure.text.title);
  figure.cautions = for_viewers(answer.cautions);
  figure.main = result.tuning ? QList<qsizetype>{4} : QList<qsizetype>{0, 1};
  Names warnings = worded(answer.cautions);
  for (const std::string& warning : figure.text.warnings) add_once(warnings, warning);
  figure.text.warnings = warnings;
  return figure;
}

Figure figure_of(const MapResult& map, std::size_t contender, std::size_t cell) {
  const Document document = map;
  Figure figure{report_of(document),
                {MapCharts::heat(map, contender), MapCharts::by_batch(map, cell),
                 MapCharts::by_width(map, cell), MapCharts::by_samples(map)},
                figures_table(document),
                {qt(map_headline(map, contender)), qt(map_lead(map, contender))},
                qt(title_of(map)),
                for_viewers(grave_warnings(map)),
                {0}};
  figure.heading.removeDuplicates();
  if (map.experiment.own) figure.heading << paragraph_of(qt(brief_model_notes(map.experiment)));
  return figure;
}

Figure figure_of(const Comparison& comparison) {
  Result example = comparison.results.at(comparison.typical);
  example.experiment.label.clear();
  const Names sentences = worded(comparison_sentences(comparison));
  Figure figure{
      {.title = worded("Comparison of {results:#result}", std::ssize(comparison.results)),
       .lead = sentences,
       .tables = {summary_table(comparison)}},
      {leads_with_ranking(comparison) ? GroupCharts::ranking(comparison) : GroupCharts::overview(comparison),
       GroupCharts::times(comparison)},
      figures_table(comparison),
      {qt(sentences.front()), paragraph_of(qt(sentences).mid(1))}};
  figure.charts << GroupCharts::losses(comparison);
  figure.subject = qt(figure.text.title);
  figure.main = {0, 1};
  for (const Note& reason : comparison.skipped)
    figure.text.warnings.push_back(worded("Skipped {reason}", reason));
  Names machines;
  bool one_machine = true;
  Names marks;
  for (std::size_t i = 0; i < comparison.results.size(); ++i) {
    add_once(machines, hardware_of(comparison.results[i]));
    one_machine &= comparison.results[i].machine == example.machine;
    for (const Note& warning : all_warnings(comparison.results[i]))
      figure.text.warnings.push_back(worded(about(comparison.titles[i], warning)));
    if (!comparison.marks[i].empty())
      marks.push_back(fmt::format("{}: {}", comparison.titles[i], fmt::join(comparison.marks[i], ", ")));
  }
  one_machine &= machines.size() == 1;
  const Origin& origin = comparison.origin;
  figure.text.footer = {one_machine ? machine_line(example.machine)
                                    : worded("Machines: {machines:* · }", machines)};
  if (!origin.series) {
    figure.text.footer.insert(
        figure.text.footer.begin(),
        origin.reference
            ? worded("The settings are those of {reference}, unless marked.", origin.reference_name)
            : worded("Unless marked: {title} · {settings}", title_of(example), settings_line(example)));
  } else {
    figure.text.footer.push_back(
        worded("First race: {title}", title_of(example) + " · " + settings_line(example)));
  }
  if (const std::string devices = devices_line(example); one_machine && !devices.empty())
    figure.text.footer.push_back(devices);
  if (!marks.empty()) figure.text.footer.push_back(fmt::format("* {}", fmt::join(marks, " · ")));
  return figure;
}

Figure figure_of(const LessonRun& run) {
  const Findings findings = findings_of(run);
  const Table table = lesson_table(run);
  HtmlReport text{.title = term(run.lesson.title),
                  .paragraphs = findings.sentences,
                  .tables = {table},
                  .warnings = findings.warnings};
  text.lead = {term(run.staging.cast.question), findings.headline};
  std::erase(text.lead, "");
  text.paragraphs.insert(text.paragraphs.begin(), term(run.staging.cast.explanation));
  if (run.first_race() != nullptr) {
    Result first = *run.first_race();
    first.experiment.label.clear();
    const std::string job =
        run.lesson.races.size() == 1 ? title_of(first) : worded("First race: {title}", title_of(first));
    text.footer = {job + " · " + settings_line(first), machine_line(first.machine), devices_line(first)};
  }
  text.footer.insert(text.footer.end(), {term(run.staging.cast.note), term(run.lesson.source)});
  std::erase(text.footer, "");
  Figure figure{text,
                {GroupCharts::lesson(run)},
                {},
                {qt(findings.headline), qt(findings.takeaway)},
                qt(term(run.staging.cast.question)),
                for_viewers(cautions_of(run)),
                {0}};
  const InEnglish for_scripts;
  figure.figures = lesson_table(run);
  return figure;
}

Figure figure_of(const ChartRequest& request) {
  const auto* document = std::get_if<Document>(&request.subject);
  if (document == nullptr) return figure_of(std::get<Comparison>(request.subject));
  const auto* result = std::get_if<Result>(document);
  const auto* map = std::get_if<MapResult>(document);
  Figure whole = result != nullptr ? figure_of(*result, {request.by_seconds, request.log_scale})
                                   : figure_of(*map, 1, MapCharts::richest_cell(*map));
  const bool report = !request.file.empty() && export_kind(request.file) == ExportKind::html;
  const bool is_tuning = result != nullptr && result->tuning;
  if (is_tuning && !report && request.kind.value_or(ChartKind::tuning) == ChartKind::tuning)
    return whole.only({4});  // in the place of the lanes
  ChartKind kind = request.kind.value_or(report              ? ChartKind::page
                                         : result != nullptr ? ChartKind::loss
                                                             : ChartKind::map);
  if (kind == ChartKind::page) return whole;
  if (result != nullptr && kind == ChartKind::training) return whole.only({0, 1});
  if (result != nullptr && is_script(result->experiment) && kind == ChartKind::lines)
    kind = ChartKind::learned;  // in its place
  if (map != nullptr && kind == ChartKind::time) return whole.only({1});
  if (result != nullptr && kind == ChartKind::trials) {
    whole.charts = {RaceCharts::trials(*result, leading_duel(*result))};
    if (const QString& why = whole.charts[0].empty; !why.isEmpty())
      refuse("There is no {kind} chart to draw. {reason}", name_of(kind), why.toStdString());
    return whole.only({0});
  }
  const auto index =
      result != nullptr && kind == ChartKind::lanes
          ? 4
          : static_cast<int>(kind) - static_cast<int>(result != nullptr ? ChartKind::loss : ChartKind::map);
  if (index < 0 || (index > 3 && kind != ChartKind::lanes) || index >= whole.charts.size()) {
    refuse("There is no {kind} chart of this file. Choose {kinds:or}.", name_of(kind),
           result != nullptr
               ? Names{"training", "loss", "time", "phases",
                       is_script(result->experiment) ? "lines" : "learned", "lanes", "trials", "page"}
               : Names{"map", "batch", "width", "samples", "page"});
  }
  if (const QString& why = whole.charts[index].empty; !why.isEmpty())
    refuse("There is no {kind} chart to draw. {reason}", name_of(kind), why.toStdString());
  return whole.only({index});
}

}  // namespace breakeven::ui
