#include "core/files/forms.h"

#include "core/basics/stored.h"
#include "core/basics/wording.h"
#include "core/explain/map_sentences.h"
#include "core/explain/verdict_sentences.h"
#include "core/measure/judge/verdict.h"
#include "core/measure/script/script_pace.h"

namespace breakeven {
namespace {

Names english(const Notes& notes) {
  Names sentences;
  for (const Note& note : notes) sentences.push_back(in_english(note));
  return sentences;
}

// A file holds a name as one note, in which its parts stand as values.
Name name_in(const Note& stored) {
  Name name(stored);
  if (has_code(stored, "name:detailed") && stored.args.size() == 2) {
    const auto* stem = std::get_if<Notes>(&stored.args.front());
    const auto* details = std::get_if<Notes>(&stored.args.back());
    if (stem != nullptr && !stem->empty()) name.stem = stem->front();
    if (details != nullptr) name.details = *details;
  }
  if (has_code(name.stem, "name:cpu")) name.kind = NameKind::cpu;
  if (has_code(name.stem, "name:gpu")) name.kind = NameKind::gpu;
  return name;
}

void describe_record(Fields& f, Record& record, const char* format) {
  f.derived("format", std::string(format));
  f.derived("version", format_version);
  f.derived("revision", format_revision);
  f("id", record.id);
  f("created", record.created);
  f("status", record.status);
  f.required("machine", record.machine);
  f.required("experiment", record.experiment);
  if (f.reading() || record.experiment.own) f("own_model", record.experiment.own);
  if (is_script(record.experiment)) {
    if (f.reading()) record.data.shape.count = 1;  // a script finds its own data
  } else {
    f.required("data", record.data);
  }
  f("sequential", record.sequential);
  f.notes("warnings", "notes", record.warnings);
}

void describe_script(Fields& fields, Result& result) {
  ScriptCall& call = result.experiment.script;
  Json script{{"name", call.name()}, {"digest", call.digest}, {"arguments", call.arguments}};
  script.update(to_value(result.length));
  fields.required("script", script);
  if (!fields.reading()) return;
  const Place place = fields.path() / "script";
  from_value(script, result.length, place);
  from_value(script.value("digest", Json("")), call.digest, place / "digest");
}

void complete_contenders(Result& result) {
  const std::vector<Contender>& asked = result.experiment.contenders;
  for (std::size_t i = 0; i < result.contenders.size(); ++i) {
    ContenderResult& contender = result.contenders[i];
    // Only the experiment's reader knows that a script's contender insists on a default.
    if (is_script(result.experiment) && asked.size() == result.contenders.size())
      contender.contender = asked[i];
    // A stored plan names only the hosts. The rest of each site is in the SPEC.
    if (contender.contender.is_far()) contender.plan.devices = contender.contender.devices;
  }
}

Json contenders_with_times(const Result& result) {
  Json list = to_value(result.contenders);
  for (std::size_t i = 0; i < list.size(); ++i) {
    list[i]["step_seconds"] = to_value(step_seconds(result, result.contenders[i]));
    list[i]["epoch_seconds"] = to_value(epoch_seconds(result, result.contenders[i]));
    list[i]["samples_per_second"] = to_value(samples_per_second(result, result.contenders[i]));
    if (is_script(result.experiment))
      list[i]["job_seconds"] = to_value(job_seconds(result, result.contenders[i]));
  }
  return list;
}

}  // namespace

void describe(Fields& fields, ModelFacts& model) {
  fields("parameters", model.parameters);
  fields("flops", model.flops);
}

void describe(Fields& fields, DataSummary& data) {
  fields("name", data.name);
  fields("synthetic", data.synthetic);
  describe(fields, data.shape);
  fields.derived("labelled", data.shape.classes > 0);
  fields("pixel_sum", data.pixel_sum);
  fields("label_sum", data.label_sum);
}

void describe(Fields& fields, Steps& steps) {
  fields.required("seconds", steps.seconds);
  fields.losses("losses", steps.losses, true);
  fields("began", steps.began);
  if (fields.reading() || !steps.counts) fields("counts", steps.counts);
  if (fields.reading() || !steps.openings.empty()) fields("openings", steps.openings);
  if (fields.reading() || steps.restarted) fields("restarted", steps.restarted);
}

void describe(Fields& fields, Profile& profile) {
  fields("phases", profile.phases);
  fields("step_seconds", profile.step_seconds);
  fields("fixed_seconds", profile.fixed_seconds);
  fields("matrix_gflops", profile.matrix_gflops);
  fields("hardware_gflops", profile.hardware_gflops);
  fields("peak_bytes", profile.peak_bytes);
  fields("copy_tensor_seconds", profile.copy_tensor_seconds);
  fields("make_tensor_seconds", profile.make_tensor_seconds);
  fields("loader_start_seconds", profile.loader_start_seconds);
}

void describe(Fields& fields, Glimpse& glimpse) {
  fields.required("step", glimpse.step);
  fields("held_out", glimpse.answers.held_out);
  fields("examples", glimpse.answers.examples);
  fields("curve", glimpse.answers.curve);
  describe_text(fields, glimpse.answers);
}

void describe(Fields& fields, Round& round) {
  fields.required("steps", round.steps);
  fields.required("seconds", round.seconds);
  if (fields.reading() || round.began) fields("began", round.began);
  if (fields.reading() || !round.counts) fields("counts", round.counts);
  if (fields.reading() || !round.openings.empty()) fields("openings", round.openings);
  if (fields.reading() || round.restarted) fields("restarted", round.restarted);
}

void describe(Fields& fields, Epoch& epoch) {
  fields.required("seconds", epoch.seconds);
  fields.losses("loss", epoch.loss, true);
}

void describe(Fields& fields, Verdict& verdict) {
  fields.required("contender", verdict.contender);
  fields("speedup", verdict.speedup);
  fields("low", verdict.low);
  fields("high", verdict.high);
  fields.required("call", verdict.call);
  fields("rounds", verdict.rounds);
  fields.note("reason", verdict.reason);
  fields("trials", verdict.trials);
  std::string covers = verdict.covers_next_run ? "next run" : "this run";
  fields("covers", covers);
  if (fields.reading()) verdict.covers_next_run = covers == "next run";
  if (fields.reading() || !verdict.trial_speedups.empty()) fields("trial_speedups", verdict.trial_speedups);
}

void describe(Fields& fields, Energy& energy) {
  fields.required("joules_per_epoch", energy.joules_per_epoch);
  fields.derived("joules_above_idle", energy.joules_above_idle());
  fields("watts", energy.watts);
  fields("idle_watts", energy.idle_watts);
  fields("meter", energy.meter);
  fields("whole", energy.whole);
}

void describe(Fields& fields, BreakEven& point) {
  fields("contender", point.contender);
  fields("winner", point.winner);
  fields("width", point.width);
  fields("batch", point.batch);
  fields("low", point.low);
  fields("high", point.high);
}

void describe(Fields& fields, FarComputer& computer) {
  fields.required("host", computer.host);
  fields.required("machine", computer.machine);
  fields("other_load", computer.other_load);
}

void describe(Fields& fields, ContenderResult& contender) {
  fields.required("spec", contender.contender);
  fields("plan", contender.plan);
  fields.note("name", contender.name);
  if (fields.reading()) contender.name = name_in(contender.name);
  fields("device", contender.device);
  fields("route", contender.route);
  fields("gpu", contender.gpu);
  fields.required("status", contender.status);
  fields.note("error", contender.error);
  fields("startup_seconds", contender.startup_seconds);
  fields("warm_device", contender.warm_device);
  fields.derived("total_seconds", contender.startup_seconds.value_or(0) + contender.training_seconds());
  fields("threads", contender.threads);
  fields("mixed", contender.mixed);
  fields("facts", contender.facts);
  fields.notes("warnings", "notes", contender.warnings);
  fields.required("epochs", contender.epochs);
  fields("rounds", contender.rounds);
  fields.losses("losses", contender.losses);
  fields("profile", contender.profile);
  fields("evaluation", contender.evaluation);
  fields("glimpses", contender.glimpses);
  if (fields.reading() || !contender.steady_losses.empty())
    fields.losses("steady_losses", contender.steady_losses);
  fields("energy", contender.energy);
  if (fields.reading() || !contender.computers.empty()) fields("computers", contender.computers);
  if (fields.reading() || !contender.ranks.empty()) fields("ranks", contender.ranks);
  describe_repeats(fields, contender.repeats);
  if (fields.reading()) {  // contenders_with_times writes them
    for (const char* key : {"step_seconds", "epoch_seconds", "job_seconds", "samples_per_second"})
      fields.derived(key, Json());
  }
  if (!contender.plan.runs_script) return;
  fields("opening_seconds", contender.opening_seconds);
  if (fields.reading() || contender.length) fields("length", contender.length);
  fields("activities", contender.activities);
  fields("lines", contender.lines);
}

void describe(Fields& fields, Result& result) {
  std::string format = result.tuning ? tuning_format : result_format;
  fields("format", format);
  if (fields.reading() && format == tuning_format) result.tuning = Tuning{};
  describe_record(fields, result, format.c_str());
  describe_tuning(fields, result);
  if (is_script(result.experiment)) describe_script(fields, result);
  fields("model", result.model);
  fields("parameters", result.model.parameters);
  fields.derived("summary", fields.reading() ? Names() : english(headline(result)));
  fields("verdicts", result.verdicts);
  if (fields.reading()) {
    fields.required("contenders", result.contenders);
  } else {
    fields.derived("contenders", contenders_with_times(result));
  }
  if (fields.reading()) complete_contenders(result);
  fields.losses("reference_losses", result.reference_losses);
  if (fields.reading() || result.planned_steps) fields("planned_steps", result.planned_steps);
}

void describe(Fields& fields, MapGrid& plan) {
  fields.required("batches", plan.batches);
  fields.required("widths", plan.widths);
  fields("sample_counts", plan.sample_counts);
  fields("budget_seconds", plan.budget_seconds);
}

void describe(Fields& fields, Cell& cell) {
  fields.required("batch", cell.batch);
  fields.required("width", cell.width);
  fields("samples", cell.samples);
  fields("parameters", cell.parameters);
  // A file knows only measured and skipped; a cell that was not reached is skipped for that reason.
  const Note not_reached = coded("map:not-reached");
  const bool pending = !fields.reading() && cell.status == CellStatus::pending;
  CellStatus status = pending ? CellStatus::skipped : cell.status;
  Note reason = pending ? not_reached : cell.reason;
  fields.required("status", status);
  fields.note("reason", reason);
  if (fields.reading() && reason != not_reached) {
    cell.status = status;
    cell.reason = reason;
  }
  fields.derived("estimated", true);
  fields("failed", cell.failed);
  fields.note("failure", cell.failure);
  fields("epoch_seconds", cell.epoch_seconds);
  fields("verdicts", cell.verdicts);
  describe_visits(fields, cell);
}

void describe(Fields& fields, MapResult& map) {
  describe_record(fields, map, map_format);
  fields.required("plan", map.grid);
  Notes names(map.contenders.begin(), map.contenders.end());
  fields.notes("contenders", "contender_notes", names);
  if (fields.reading()) std::ranges::transform(names, std::back_inserter(map.contenders), name_in);
  fields("devices", map.devices);
  fields.derived("summary", fields.reading() ? Names() : english(map_sentences(map)));
  fields("seconds", map.seconds);
  fields("startup_seconds", map.startup_seconds);
  fields.required("cells", map.cells);
  fields("sample_cells", map.sample_cells);
  fields.derived("break_even", fields.reading() ? std::vector<BreakEven>() : break_even_points(map));
}

}  // namespace breakeven
