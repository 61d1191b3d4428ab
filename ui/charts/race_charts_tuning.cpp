#include "core/basics/format.h"
#include "core/basics/text.h"
#include "core/basics/wording.h"
#include "core/explain/tuning_sentences.h"
#include "core/measure/script/script_pace.h"
#include "ui/charts/inks.h"
#include "ui/charts/race_charts.h"
#include "ui/theme/qt_text.h"

namespace breakeven::ui {

ChartSpec RaceCharts::tuning(const Result& result) {
  constexpr double most_rows = 7;
  ChartSpec spec = rows_of_bars(
      tr("What makes it faster"),
      tr("Each bar is the time that is left. A move's own figure comes from a short race, and may "
         "look too good. The last bar comes from fresh trials of all kept moves together."));
  double row = 0;
  const auto add = [&](const QString& name, double share, const Ink& ink, const QString& figures) {
    spec.boxes << Box{.area = {0, row + 0.62, share, 0.32}, .ink = ink, .tip = name + "\n" + figures};
    spec.captions << Caption{{0, row + 0.61}, name, Qt::AlignRight | Qt::AlignTop, figures};
    ++row;
  };
  const auto time_of = [&](const ContenderResult& contender) {
    if (const auto job = is_script(result.experiment) ? job_seconds(result, contender) : std::nullopt)
      return tr("%1 with start-up").arg(qt(format_seconds(*job)));
    return tr("%1 per step").arg(qt(format_seconds(step_seconds(result, contender).value_or(0))));
  };
  const std::vector<TriedMove> moves = result.tuning.value_or(Tuning{}).moves;
  add(tr("As it is"), 1, {Ink::contender, 0}, time_of(result.contenders.front()));
  const Ink better = inks_of(result).value(1, Ink{Ink::contender, 2});
  double left = 1;
  for (const TriedMove& move : moves) {
    if (!move.kept) continue;
    left /= move.speedup.value_or(1);
    add("+ " + qt(move.title), left, {better.family, better.index, 0.45},
        qt(Note("{ratio:ratio}× faster", move.speedup.value_or(1))));
  }
  if (const auto gain = proven_gain(result)) {
    // The bar leaves out the start-up, so the whole job's time alone would not match its length.
    const double speedup = gain->speedup.value_or(1);
    add(tr("All, in fresh trials"), 1 / speedup, better,
        qt(Note("{ratio:ratio}× faster", speedup)) + " · " + time_of(result.contenders.at(1)));
  }
  Notes others;
  for (const TriedMove& move : moves) {
    if (!move.kept && move.speedup && !move.changes_learning) others.push_back(move.title);
  }
  if (!others.empty()) spec.note = qt(Note("Tried and not kept: {moves:and}", others));
  spec.x.span = Span{-0.005, 1.005};
  spec.y.span = Span{0, std::max(row, 3.0)};
  spec.least_height = 5 + (2.3 * std::min(row, most_rows));
  return spec;
}

}  // namespace breakeven::ui
