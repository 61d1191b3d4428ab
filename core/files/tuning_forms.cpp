#include "core/explain/tuning_sentences.h"
#include "core/files/forms.h"

namespace breakeven {

void describe(Fields& fields, TriedMove& move) {
  fields.required("name", move.name);
  fields("speedup", move.speedup);
  fields("kept", move.kept);
  fields("changes_learning", move.changes_learning);
  fields.note("title", move.title);
  fields.note("remark", move.remark);
  fields("code", move.code);
  fields.note("place", move.place);
}

void describe_tuning(Fields& fields, Result& result) {
  if (!result.tuning) return;
  const Verdict gain = proven_gain(result).value_or(Verdict{});
  fields.derived("speedup", gain.speedup.value_or(1));
  fields.derived("low", gain.low.value_or(1));
  fields.derived("high", gain.high.value_or(1));
  fields.required("moves", result.tuning->moves);
  fields("ceiling", result.tuning->ceiling);
  fields("patch", result.tuning->patch);
  fields("has_proof", result.tuning->has_proof);
}

}  // namespace breakeven
