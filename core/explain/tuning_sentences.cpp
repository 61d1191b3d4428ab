#include "core/explain/tuning_sentences.h"
#include <algorithm>
#include "core/explain/script_sentences.h"

namespace breakeven {

namespace {

Notes kept_titles(const Tuning& tuning) {
  Notes titles;
  for (const TriedMove& move : tuning.moves) {
    if (move.kept) titles.push_back(move.title);
  }
  return titles;
}

Note without_gain(const Result& result) {
  const ContenderResult& original = result.contenders.front();
  const auto is_own = [](const BlamedLine& line) {
    return line.activity == Activity::loader || line.activity == Activity::other;
  };
  if (original.lines.empty() || !is_own(original.lines.front())) return script_cause(original);
  const BlamedLine& line = original.lines.front();
  return Note(
      "{share:percent} of the time is in your own code, at {place}. Without that cost, the script would be "
      "{ratio:ratio}× faster.",
      line.share, place_of(line), 1 / std::max(1 - line.share, 0.01));
}

}  // namespace

std::optional<Verdict> proven_gain(const Result& result) {
  const Verdict* verdict = result.verdict(1);
  const bool is_proven =
      result.tuning && result.tuning->has_proof && verdict != nullptr && verdict->call == Call::faster;
  return is_proven ? std::optional(*verdict) : std::nullopt;
}

bool can_be_ticked(const Result& result, const TriedMove& move) {
  return result.status == Status::finished && move.changes_learning && move.speedup > 1 &&
         (is_script(result.experiment) || kind_of_move(move.name) != "larger-batch");
}

Note tuning_headline(const Result& result) {
  if (const auto gain = proven_gain(result)) {
    const double speedup = gain->speedup.value_or(1);
    if (result.contenders.at(1).length)
      return Note("The patch makes each epoch {ratio:ratio}× faster", speedup);
    return is_script(result.experiment) ? Note("The patch makes each step {ratio:ratio}× faster", speedup)
                                        : Note("These settings make it {ratio:ratio}× faster", speedup);
  }
  if (result.status == Status::running) return Note("Looking for what makes it faster…");
  if (result.status == Status::stopped) return Note("Stopped before any gain was proven");
  return Note("No move was proven to help");
}

Note tuning_lead(const Result& result) {
  const Tuning tuning = result.tuning.value_or(Tuning{});
  const Notes kept = kept_titles(tuning);
  Notes said;
  if (proven_gain(result)) {
    said.push_back(Note("Kept: {moves:and}.", kept));
    for (const TriedMove& move : tuning.moves) {
      if (move.kept && move.changes_learning)
        said.push_back(Note("With {move}, the model learns something else. {loss}", move.title, move.remark));
    }
  } else if (!kept.empty()) {
    said.push_back(Note("Short races favoured {moves:and}, but fresh trials have not confirmed that.", kept));
  } else if (result.status != Status::running) {
    said.push_back(without_gain(result));
  }
  // A move that has reached the ceiling says more.
  const bool is_reached = std::ranges::any_of(
      tuning.moves, [&](const TriedMove& move) { return move.kept && move.speedup >= tuning.ceiling; });
  if (tuning.ceiling > 1.1 && !is_reached)
    said.push_back(
        Note("With free data alone, the original step would be {ratio:ratio}× faster.", *tuning.ceiling));
  return sentences(said);
}

}  // namespace breakeven
