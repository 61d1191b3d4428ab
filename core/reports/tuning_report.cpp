#include "core/reports/tuning_report.h"
#include "core/basics/text.h"
#include "core/basics/wording.h"
#include "core/explain/tuning_sentences.h"

namespace breakeven {

namespace {

std::string outcome_words(const TriedMove& move) {
  if (!move.remark.empty())
    return move.kept ? paragraph({worded("Kept."), worded(move.remark)}) : worded(move.remark);
  return move.kept ? worded("Kept.") : worded("No clear gain.");
}

}  // namespace

std::vector<Table> tuning_tables(const Result& result) {
  Table same{{worded("Move"), worded("In a short race"), worded("Outcome")}};
  Table other{{worded("Changes what is learned"), worded("In a short race"), worded("Outcome")}};
  for (const TriedMove& move : result.tuning.value_or(Tuning{}).moves) {
    (move.changes_learning ? other : same)
        .rows.push_back({capitalized(worded(move.title)),
                         move.speedup ? worded("{ratio:.2f}×", *move.speedup) : "–", outcome_words(move)});
  }
  return {same, other};
}

std::string what_to_change(const Result& result) {
  constexpr double worth_showing = 1.1;
  const Tuning tuning = result.tuning.value_or(Tuning{});
  const bool is_proven = proven_gain(result).has_value();
  std::string text = tuning.patch ? tuning.patch->shown : "";
  if (is_proven && !is_script(result.experiment))
    text = "--on " + to_spec(result.contenders.at(1).contender) + "\n";
  for (const TriedMove& move : tuning.moves) {
    const bool is_by_hand =
        move.kept ? is_proven && !tuning.patch
                  : !move.place.empty() || (move.speedup > worth_showing && move.changes_learning);
    if (!is_by_hand || move.code.empty()) continue;
    Note heading =
        move.changes_learning ? Note("{move}, which changes what is learned", move.title) : move.title;
    if (!move.place.empty())
      heading = move.speedup
                    ? Note("{move}: add this by hand, near {place}", heading, move.place)
                    : Note("{move} (not measured): try this by hand, near {place}", heading, move.place);
    text += (text.empty() ? "# " : "\n# ") + capitalized(worded(heading)) + "\n" + move.code + "\n";
  }
  return text;
}

}  // namespace breakeven
