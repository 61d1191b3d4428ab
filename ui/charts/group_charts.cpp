#include "ui/charts/group_charts.h"

#include "core/explain/verdict_sentences.h"
#include "core/reports/report.h"
#include "ui/charts/inks.h"
#include "ui/charts/race_charts.h"
#include "ui/theme/qt_text.h"

namespace breakeven::ui {
namespace {

struct Bar {
  Key key;
  double seconds = 0;
  bool estimated = false;
  QString verdict;  // of a winner
};

struct BarGroup {
  QString title;
  QList<Bar> bars;
  QString remark;  // in place of bars
};

QString margin_of(const std::optional<Duel>& duel, std::size_t contender) {
  if (!duel || duel->verdict.call == Call::none ||
      contender != (duel->decided() ? duel->winner() : duel->rival()))
    return {};
  return duel->decided() ? qt(Note("{ratio:ratio}× faster", duel->ratio()))
                         : qt(verdict_phrase(duel->verdict));
}

// With three or more, each rival's own verdict against the first.
QString margin_in(const LessonRow& row, std::size_t contender) {
  const std::vector<ContenderResult>& all = row.runs.back().contenders;
  if (const auto honest = std::ranges::find(all, false, &ContenderResult::mistimed);
      all[contender].mistimed()) {
    const auto truth = honest == all.end() ? std::nullopt : row.typical_epochs().at(honest - all.begin());
    return truth ? qt(misjudgement(*truth, row.epoch_seconds(contender).value_or(*truth))) : QString();
  }
  if (all.size() == 2) return margin_of(Duel{0, row.verdict(1)}, contender);
  const Verdict verdict = contender > 0 ? row.verdict(contender) : Verdict{};
  return verdict.call == Call::none ? QString() : qt(verdict_phrase(verdict));
}

// One key for each name in a chart of many results, where colours that each result chose alone may clash.
class Keys {
 public:
  Key of(const QString& name, Ink wanted) {
    if (const auto known = std::ranges::find(keys_, name, &Key::name); known != keys_.end()) return *known;
    // Past the last colour they come round again, hatched.
    const bool hatched = keys_.size() / contender_colours % 2 == 1;
    const auto taken = [&](const Key& key) { return key.ink.index == wanted.index; };
    while (std::ranges::any_of(keys_.last(keys_.size() % contender_colours), taken))
      wanted.index = (wanted.index + 1) % contender_colours;
    return keys_.emplace_back(Key{name, wanted, false, hatched ? Qt::BDiagPattern : Qt::NoBrush});
  }

 private:
  QList<Key> keys_;
};

// For both charts of a comparison, so that they agree.
Keys keys_of(const Comparison& comparison) {
  Keys keys;
  for (const Result& result : comparison.results) {
    const QList<Ink> inks = inks_of(result);
    for (int i = 0; i < std::ssize(result.contenders); ++i)
      keys.of(qt(result.contenders[i].title()), inks.value(i));
  }
  return keys;
}

std::optional<Ink> mark_of(const Key& key) {
  return key.ink.family == Ink::contender ? std::optional(key.ink) : std::nullopt;
}

// Horizontal bars in groups, each with its figure at its end.
ChartSpec grouped_bars(const QList<BarGroup>& groups, const QString& estimate_key) {
  double longest = 0;
  for (const BarGroup& group : groups) {
    for (const Bar& bar : group.bars) longest = std::max(longest, bar.seconds);
  }
  const TimeUnit unit = unit_for(longest);
  ChartSpec spec{.x = {.label = unit.name, .span = Span{0, std::max(longest, 1e-9) * unit.per_second * 1.02}},
                 .y = {.reversed = true, .grid = false},
                 .room_for_captions = true};
  Ticks ticks;
  bool estimated = false;
  double row = 0.3;
  for (const BarGroup& group : groups) {
    const double top = row;
    for (const Bar& bar : group.bars) {
      const QString figure = (bar.estimated ? "≈ " : "") + qt(format_seconds(bar.seconds)) +
                             (bar.verdict.isEmpty() ? "" : " · " + bar.verdict);
      spec.boxes << Box{{0, row + 0.06, bar.seconds * unit.per_second, 0.88},
                        bar.key.ink,
                        bar.key.hatch,
                        {},
                        group.title + "\n" + bar.key.name + ": " + figure};
      spec.captions << Caption{
          {bar.seconds * unit.per_second, row + 0.5}, figure, Qt::AlignRight, {}, mark_of(bar.key)};
      if (std::ranges::count(spec.legend, bar.key.name, &Key::name) == 0) spec.legend << bar.key;
      estimated |= bar.estimated;
      ++row;
    }
    if (!group.remark.isEmpty() || group.bars.isEmpty())
      spec.captions << Caption{{0, row++ + 0.5}, group.remark, Qt::AlignRight};
    QStringList lines = group.title.split('\n').mid(0, std::max<qsizetype>(group.bars.size(), 1));
    for (QString& line : lines) line = qt(shortened(line.toStdString(), 36));
    ticks << std::pair((top + row) / 2, lines.join('\n'));
    row += 0.6;
  }
  if (estimated) spec.x.label += " " + estimate_key;
  spec.y.ticks = groups.size() > 1 ? ticks : decltype(ticks)();
  const double spare = std::max(0.0, 6 - row) / 2;  // or two bars would be as thick as they are long
  spec.y.span = Span{-spare, row - 0.3 + spare};
  spec.least_height = 8 + (1.25 * row);
  return spec;
}

// The overview has no room for so many titles, and shows each result's number.
bool goes_by_numbers(const Comparison& comparison) { return comparison.results.size() > 4; }

}  // namespace

ChartSpec GroupCharts::descents(const LessonRun& run) {
  const Descents all = descents_of(run);
  ChartSpec spec{.title = tr("Time to the same loss"),
                 .x = {.label = tr("Seconds of training"), .from_zero = true},
                 .y = {.label = tr("Loss"), .log = true},
                 .zoomable = true};
  double end = 0;
  for (int i = 0; i < std::ssize(all.races); ++i) {
    const Descent& descent = all.races[i];
    if (!descent.arrival) continue;
    const Line line{
        .name = tr("%1: there after %2, %3 per epoch")
                    .arg(qt(term(run.lesson.races[i].title)), qt(format_seconds(*descent.arrival)),
                         qt(format_seconds(run.rows[i].epoch_seconds(0).value_or(0)))),
        .ink = {Ink::contender, 2 + i},
        .x = {descent.seconds.begin(), descent.seconds.end()},
        .y = {descent.losses.begin(), descent.losses.end()}};
    spec.lines << line << Line{.ink = line.ink, .x = {*descent.arrival}, .y = {all.target.value_or(0)}};
    spec.legend << Key{line.name, line.ink, true};
    end = std::max(end, descent.seconds.back());
  }
  if (!all.target) return {.title = spec.title, .empty = tr("The times appear here as the races end.")};
  spec.lines << Line{.ink = {Ink::text}, .x = {0, end}, .y = {*all.target, *all.target}, .weight = 0.5};
  spec.legend << Key{
      tr("The loss that all reach: %1").arg(qt(format_figure(*all.target))), {Ink::text}, true};
  return spec;
}

ChartSpec GroupCharts::lesson(const LessonRun& run) {
  if (run.lesson.ask == Ask::soonest) return descents(run);
  if (run.lesson.ask == Ask::best_move && !run.rows.empty())
    return RaceCharts::tuning(run.rows.front().runs.back());
  QList<BarGroup> groups;
  bool published = false;
  for (std::size_t r = 0; r < run.lesson.races.size(); ++r) {
    BarGroup group{qt(term(run.lesson.races[r].title))};
    for (int i = 0; i < std::ssize(run.staging.names); ++i) {
      const auto seconds = lesson_figure(run, r, i);
      if (!seconds) continue;
      const ContenderResult& contender = run.rows[r].runs.back().contenders[i];
      group.bars << Bar{
          {contender.mistimed() ? qt(mistake_title(contender.plan.mistake)) : qt(contender.title()),
           inks_of(run.staging.contenders).value(i), false,
           contender.mistimed() ? Qt::BDiagPattern : Qt::NoBrush},
          *seconds,
          run.rows[r].estimated(),
          margin_in(run.rows[r], i)};
    }
    if (group.bars.isEmpty() && r < run.rows.size())
      group.remark = run.rows[r].left_out.empty() ? tr("no figure") : tr("left out");
    double strength = 0.45;
    for (const auto& [name, seconds] : run.lesson.races[r].published) {
      group.bars << Bar{{tr("%1 (published)").arg(qt(name)), {Ink::neutral, 0, std::exchange(strength, 1)}},
                        seconds};
      published = true;
    }
    groups << group;
  }
  ChartSpec spec = grouped_bars(groups, tr("(≈ estimated from sampled rounds)"));
  spec.title = published ? tr("Time for all epochs, with start-up") : tr("Time per epoch");
  // A published total holds start-up, and a verdict does not.
  if (published) spec.note = tr("Each “faster” compares the training alone, without start-up.");
  spec.least_height *= 0.85;
  if (run.rows.empty() || spec.boxes.isEmpty())
    spec.empty =
        run.complete ? tr("Nothing could be measured.") : tr("The times appear here as the races end.");
  return spec;
}

ChartSpec GroupCharts::times(const Comparison& comparison) {
  QList<BarGroup> groups;
  Keys keys = keys_of(comparison);
  const bool one_machine = std::ranges::all_of(comparison.results, [&](const Result& result) {
    return hardware_of(result) == hardware_of(comparison.results[0]) ||
           result.machine == comparison.results[0].machine;
  });
  for (std::size_t r = 0; r < comparison.results.size(); ++r) {
    const Result& result = comparison.results[r];
    const Names& marks = comparison.marks[r];
    const std::optional<Duel> duel = leading_duel(result);
    BarGroup group{(goes_by_numbers(comparison) ? QString("%1. ").arg(r + 1) : "") +
                   qt(shortened(comparison.titles[r], 30))};
    if (!answer_of(result).cautions.empty())
      group.remark = tr("It has a warning that may change its answer.");
    const Times times = typical_times(result);
    if (!marks.empty()) group.title += "\n* " + qt(marks).join(", ");
    if (!one_machine) group.title += "\n" + qt(hardware_of(result));
    for (int i = 0; i < std::ssize(result.contenders); ++i) {
      const ContenderResult& contender = result.contenders[i];
      const auto seconds = result.has_epochs() ? times[i] : std::nullopt;
      if (!seconds || objection(result, contender)) continue;
      group.bars << Bar{keys.of(qt(contender.title()), {}), *seconds, contender.epochs.empty(),
                        margin_of(duel, i)};
    }
    if (group.bars.isEmpty()) group.remark = tr("no figure");
    groups << group;
  }
  ChartSpec spec = grouped_bars(groups, tr("(≈ estimated from sampled rounds)"));
  spec.title = tr("Time per epoch");
  if (std::ranges::any_of(groups, [](const BarGroup& group) { return group.title.contains("\n* "); }))
    spec.note = tr("* is what differs.");
  return spec;
}

// Each winner's margin as a bar from 1×, so that a class of any size fits on one screen.
ChartSpec GroupCharts::overview(const Comparison& comparison) {
  const bool series = comparison.origin.series;
  std::multimap<double, std::pair<std::size_t, Duel>> order;
  for (std::size_t r = 0; r < comparison.results.size(); ++r) {
    const auto duel = leading_duel(comparison.results[r]);
    if (duel && duel->verdict.call != Call::none)
      order.emplace(series ? static_cast<double>(r) : duel->verdict.speedup.value_or(1), std::pair(r, *duel));
  }
  ChartSpec spec{.title = tr("Who is faster, and by how much"),
                 .note = tr("Each line is a 95% interval."),
                 .x = {.label = series ? tr("Races, oldest first") : tr("Results"), .grid = false},
                 .y = {.label = tr("Times as fast"), .span = Span{1, 1.1}},
                 .least_height = 17};
  if (order.empty()) spec.empty = tr("No result has a verdict.");
  Keys keys = keys_of(comparison);
  Ticks ticks;
  const bool captioned = order.size() <= 8;
  double x = 0;
  for (const auto& [place, entry] : order) {
    const auto& [r, duel] = entry;
    const Result& result = comparison.results[r];
    const Verdict& verdict = duel.verdict;
    const Key key = duel.decided()
                        ? keys.of(qt(result.contenders[duel.winner()].title()), {})
                        : Key{tr("tie or unclear"), {Ink::neutral, 0, 0.6}, false, Qt::BDiagPattern};
    const auto turned = [&](const std::optional<double>& ratio) {
      return std::pow(ratio.value_or(1), verdict.speedup < 1 ? -1 : 1);
    };
    const double height = turned(verdict.speedup);
    const double top = std::max(turned(verdict.low), turned(verdict.high));
    spec.boxes << Box{.area = {x + 0.1, 1, 0.8, height - 1},
                      .ink = key.ink,
                      .hatch = key.hatch,
                      .tip = qt(comparison.titles[r] + "\n" + hardware_of(result) + "\n" +
                                worded(verdict_sentence(result, verdict))),
                      .marked = duel.decided() && !captioned};
    spec.lines << Line{.ink = {Ink::text},
                       .x = {x + 0.5, x + 0.5},
                       .y = {turned(verdict.low), turned(verdict.high)},
                       .weight = 0.5};
    if (captioned) {
      spec.captions << Caption{{x + 0.5, top},
                               duel.decided() ? qt(format_ratio(height)) + "×" : qt(verdict_phrase(verdict)),
                               Qt::AlignTop,
                               {},
                               mark_of(key)};
      ticks << std::pair(x + 0.5,
                         goes_by_numbers(comparison) ? QString::number(r + 1) : qt(comparison.titles[r]));
    }
    if (std::ranges::count(spec.legend, key.name, &Key::name) == 0 && spec.legend.size() < 8)
      spec.legend << key;
    spec.y.span = Span{1, std::max(spec.y.span.value_or(Span{}).high, 1 + ((top - 1) * 1.25))};
    ++x;
  }
  spec.x.ticks = ticks;
  spec.x.span = Span{0, std::max(x, 1.0)};
  return spec;
}

ChartSpec GroupCharts::losses(const Comparison& comparison) {
  ChartSpec none{.title = tr("Loss"), .empty = tr("Up to eight loss curves of one kind are drawn here.")};
  const Experiment& first = comparison.results.at(0).experiment;
  ChartSpec spec = RaceCharts::loss(comparison.results[0], {.by_seconds = true, .log = true});
  spec.lines.clear();
  spec.legend.clear();
  Keys keys = keys_of(comparison);
  const auto count = static_cast<double>(comparison.results.size());
  for (std::size_t r = 0; r < comparison.results.size(); ++r) {
    if (info_of(comparison.results[r].experiment.workload).loss != info_of(first.workload).loss) return none;
    for (const ContenderResult& contender : comparison.results[r].contenders) {
      if (contender.mistimed() || contender.losses.empty()) continue;
      if (spec.lines.size() == 8) return none;
      // A contender keeps its colour, which deepens from the first result to the last.
      Line line = RaceCharts::loss_line(contender, {.by_seconds = true});
      line.name = qt(comparison.titles[r] + " · " + worded(contender.name));
      line.ink = keys.of(qt(contender.title()), {}).ink;
      line.ink.strength = 0.2 + (0.8 * static_cast<double>(r + 1) / count);
      spec.lines << line;
      spec.legend << Key{line.name, line.ink, true};
    }
  }
  spec.empty = spec.lines.isEmpty() ? none.empty : QString();
  return spec;
}

}  // namespace breakeven::ui
