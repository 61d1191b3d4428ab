#include "core/protocol/wire/forms.h"

namespace breakeven {

void describe(Fields& fields, ScriptWork& script) {
  fields("name", script.name);
  fields("digest", script.digest);
  fields("path", script.path);
  fields("as_named", script.as_named);
  fields("arguments", script.arguments);
  fields("folder", script.folder);
  fields("cache", script.cache);
  fields("start_limit", script.start_limit);
  fields("step_limit", script.step_limit);
  fields("is_surveyed", script.is_surveyed);
  fields("moves", script.moves);
  fields("survey", script.survey);
}

void describe(Fields& fields, ScriptLength& length) {
  fields("steps_per_epoch", length.steps_per_epoch);
  fields("epochs", length.epochs);
  fields("steps", length.steps);
  fields("may_end_early", length.may_end_early);
  fields("batch", length.batch);
  fields("samples", length.samples);
  fields("period", length.period);
  fields("trains_again", length.trains_again);
}

void describe(Fields& fields, ScriptStart& start) {
  fields("length", start.length);
  fields("plan", start.plan);
  fields("seconds", start.seconds);
  fields("draws", start.draws);
  fields("files", start.files);
  fields("patch", start.patch);
  fields("was_moved", start.was_moved);
}

void describe(Fields& fields, Opening& opening) {
  fields("step", opening.step);
  fields("seconds", opening.seconds);
}

void describe(Fields& fields, BlamedLine& line) {
  fields("file", line.file);
  fields("line", line.line);
  fields("share", line.share);
  fields("cell", line.cell);
  fields("function", line.function);
  fields("activity", line.activity);
  fields("source", line.source);
}

void describe(Fields& fields, TraceOrder& order) {
  fields("duration", order.seconds);  // every request's "seconds" is its time limit
  fields("ends_epoch", order.ends_epoch);
  fields("samples", order.samples);
  fields("steps_per_epoch", order.steps_per_epoch);
  fields("moves", order.moves);
  fields("spare_bytes", order.spare_bytes);
}

void describe(Fields& fields, RankTime& rank) {
  fields("own_seconds", rank.own_seconds);
  fields("exchange_seconds", rank.exchange_seconds);
}

void describe(Fields& fields, Trace& trace) {
  fields("activities", trace.activities);
  fields("lines", trace.lines);
  fields("step_seconds", trace.step_seconds);
  fields("opening_seconds", trace.opening_seconds);
  fields("ended", trace.ended);
  fields("fallbacks", trace.fallbacks);
  fields("survey", trace.survey);
  fields("offers", trace.offers);
  fields("free_step_seconds", trace.free_step_seconds);
  fields("ranks", trace.ranks);
}

void describe(Fields& fields, Patch& patch) {
  fields("diff", patch.diff);
  fields("shown", patch.shown);
}

void describe(Fields& fields, Offer& offer) {
  fields("move", offer.move);
  fields("obstacle", offer.obstacle);
  fields("place", offer.place);
}

}  // namespace breakeven
