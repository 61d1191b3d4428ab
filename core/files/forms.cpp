#include "core/files/forms.h"

#include "core/basics/stored.h"
#include "core/basics/wording.h"
#include "core/measure/verdict.h"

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

void describe_text(Fields& fields, Evaluation& answers) {
  if (!fields.reading() && answers.written.empty()) return;
  fields("prompt", answers.prompt);
  fields("written", answers.written);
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
  f.required("data", record.data);
  f("sequential", record.sequential);
  f.notes("warnings", "notes", record.warnings);
}

}  // namespace

void describe(Fields& fields, ModelFacts& model) {
  fields("parameters", model.parameters);
  fields("flops", model.flops);
}

void describe(Fields& fields, Stage& stage) {
  fields.note("text", stage.text);
  fields("fraction", stage.fraction);
  fields("skippable", stage.skippable);
}

void describe(Fields& fields, DeviceInfo& device) {
  fields.required("id", device.id);
  fields("name", device.name);
  fields.derived("kind", std::string(device.gpu ? "gpu" : "cpu"));
  fields("gpu", device.gpu);
  fields("route", device.route);
  fields("shares_memory", device.shares_memory);
  fields("memory_bytes", device.memory_bytes);
  fields("threads", device.threads);
  fields("same_as", device.same_as);
  fields("facts", device.facts);
}

void describe(Fields& fields, DeviceList& list) {
  fields("devices", list.devices);
  fields.notes("notes", "codes", list.notes);
  if (fields.reading() || !list.absent_drivers.empty()) fields("absent_drivers", list.absent_drivers);
  if (fields.reading() || list.card_without_cuda) fields("card_without_cuda", list.card_without_cuda);
}

void describe(Fields& fields, CardWithoutCuda& card) {
  fields("name", card.name);
  fields("newest_cuda", card.newest_cuda);
}

void describe(Fields& fields, DataShape& shape) {
  fields.required("count", shape.count);
  fields("height", shape.height);
  fields("width", shape.width);
  fields("classes", shape.classes);
  fields("channels", shape.channels);
}

void describe(Fields& fields, DataSummary& data) {
  fields("name", data.name);
  fields("synthetic", data.synthetic);
  describe(fields, data.shape);
  fields.derived("labelled", data.shape.classes > 0);
  fields("pixel_sum", data.pixel_sum);
  fields("label_sum", data.label_sum);
}

void describe(Fields& fields, Machine& machine) {
  fields("os", machine.os);
  fields("cpu", machine.cpu);
  fields("cores", machine.cores);
  fields("threads", machine.threads);
  fields("memory_bytes", machine.memory_bytes);
  fields("on_battery", machine.on_battery);
  fields("low_power", machine.low_power);
  fields("debug_build", machine.debug_build);
  fields("app_version", machine.app_version);
  fields("libtorch", machine.libtorch);
  fields("blas", machine.blas);
  fields("slower_cores", machine.slower_cores);
  fields("power_mode", machine.power_mode);
  fields("has_fp16", machine.has_fp16);
  fields("has_bf16", machine.has_bf16);
  fields("cpu_quota", machine.cpu_quota);
  fields("emulated", machine.emulated);
}

void describe(Fields& fields, Startup& startup) {
  fields.required("seconds", startup.seconds);
  fields("step_seconds", startup.step_seconds);
  fields("threads", startup.threads);
  fields("mixed", startup.mixed);
  fields("warm_device", startup.warm_device);
  fields("facts", startup.facts);
  fields.notes("warnings", "notes", startup.warnings);
  fields("peak_bytes", startup.peak_bytes);
  fields("parameters", startup.parameters);
  if (fields.reading() || startup.fell_back) fields("fell_back", startup.fell_back);
}

void describe(Fields& fields, Steps& steps) {
  fields.required("seconds", steps.seconds);
  fields.losses("losses", steps.losses, true);
  fields("began", steps.began);
  if (fields.reading() || !steps.counts) fields("counts", steps.counts);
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

void describe(Fields& fields, Example& example) {
  fields("input", example.input);
  fields("output", example.output);
  fields("truth", example.truth);
  fields("guess", example.guess);
}

void describe(Fields& fields, CurvePoint& point) {
  auto fitted = std::isfinite(point.fitted) ? std::optional(point.fitted) : std::nullopt;
  fields("x", point.x);
  fields("y", point.y);
  fields("fitted", fitted);
  if (fields.reading()) point.fitted = fitted.value_or(NAN);
}

void describe(Fields& fields, Evaluation& evaluation) {
  fields("held_out", evaluation.held_out);
  fields("count", evaluation.count);
  fields("seconds", evaluation.seconds);
  fields("accuracy", evaluation.accuracy);
  fields("weights_hash", evaluation.weights_hash);
  fields("examples", evaluation.examples);
  fields("curve", evaluation.curve);
  describe_text(fields, evaluation);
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
  if (fields.reading() || !contender.trials.empty()) fields("trials", contender.trials);
}

void describe(Fields& fields, Result& result) {
  describe_record(fields, result, result_format);
  fields("model", result.model);
  fields("parameters", result.model.parameters);
  fields.derived("summary", fields.reading() ? Names() : english(headline(result)));
  fields("verdicts", result.verdicts);
  fields.required("contenders", result.contenders);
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
  if (fields.reading() && reason != not_reached)
    std::tie(cell.status, cell.reason) = std::pair(status, reason);
  fields.derived("estimated", true);
  fields("failed", cell.failed);
  fields.note("failure", cell.failure);
  fields("epoch_seconds", cell.epoch_seconds);
  fields("verdicts", cell.verdicts);
  fields("rounds", cell.rounds);
  fields("trials", cell.trials);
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
