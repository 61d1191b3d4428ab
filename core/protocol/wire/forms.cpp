#include "core/protocol/wire/forms.h"

namespace breakeven {

namespace {

void describe_plan(Fields& fields, Plan& plan) {
  fields.required("devices", plan.devices);
  fields("threads", plan.threads);
  fields("workers", plan.workers);
  fields("pin", plan.pin);
  fields("precision", plan.precision);
  fields("cudnn_benchmark", plan.cudnn_benchmark);
  fields("deterministic", plan.deterministic);
  fields("engine", plan.engine);
  fields("mistake", plan.mistake);
  fields("feed", plan.feed);
  fields("fused", plan.fused);
  fields("search_threads", plan.search_threads);
  fields("in_place", plan.in_place);
  fields("flush_denormals", plan.flush_denormals);
  fields("keep_freed", plan.keep_freed);
  fields("inline_backward", plan.inline_backward);
  fields("nnpack", plan.nnpack);
  fields("own_process", plan.own_process);
  fields("restarts_workers", plan.restarts_workers);
  fields("dropped", plan.dropped);
  fields("dropped_keys", plan.dropped_keys);
  fields("channels_last", plan.channels_last);
  fields("step", plan.step);
  if (fields.reading() || plan.parallel != Parallel::single) fields("parallel", plan.parallel);
  if (!fields.reading() && !plan.runs_script) return;
  fields("runs_script", plan.runs_script);
  fields("overrides", plan.overrides);
}

}  // namespace

Json encode(const Plan& plan) {
  Json json = Json::object();
  Fields fields(json);
  Plan copy = plan;
  describe_plan(fields, copy);
  return json;
}

// Of a newer Breakeven's plan, what comes before the first unknown value is kept.
void decode(const Json& json, Plan& plan, const Place& path) {
  try {
    Fields fields(json, path);
    describe_plan(fields, plan);
  } catch (const InputError&) {
    if (!path.tolerant) throw;
  }
  if (plan.devices.empty()) plan.devices = {DeviceId{}};
}

Json encode(const DeviceId& id) { return to_string(id); }
void decode(const Json& json, DeviceId& id, const Place& path) {
  id = parse_device(from_value<std::string>(json, path));
}

void describe_text(Fields& fields, Evaluation& answers) {
  if (!fields.reading() && answers.written.empty()) return;
  fields("prompt", answers.prompt);
  fields("written", answers.written);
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

void describe(Fields& fields, CardWithoutCuda& card) {
  fields("name", card.name);
  fields("newest_cuda", card.newest_cuda);
}

void describe(Fields& fields, DeviceList& list) {
  fields("devices", list.devices);
  fields.notes("notes", "codes", list.notes);
  if (fields.reading() || !list.absent_drivers.empty()) fields("absent_drivers", list.absent_drivers);
  if (fields.reading() || list.card_without_cuda) fields("card_without_cuda", list.card_without_cuda);
}

void describe(Fields& fields, DataShape& shape) {
  fields.required("count", shape.count);
  fields("height", shape.height);
  fields("width", shape.width);
  fields("classes", shape.classes);
  fields("channels", shape.channels);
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

  fields("threads", startup.threads);
  fields("mixed", startup.mixed);
  fields("warm_device", startup.warm_device);
  fields("facts", startup.facts);
  fields.notes("warnings", "notes", startup.warnings);
  fields("peak_bytes", startup.peak_bytes);
  fields("parameters", startup.parameters);
  if (fields.reading() || startup.fell_back) fields("fell_back", startup.fell_back);
  if (fields.reading()) fields("script", startup.script);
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

void describe(Fields& fields, Abilities& abilities) {
  fields("lacks_devices", abilities.lacks_devices);
  fields("prepared_steps", abilities.prepared_steps);
  fields("tunes_kernels", abilities.tunes_kernels);
  fields("restarts_workers", abilities.restarts_workers);
  fields("shares_process", abilities.shares_process);
  fields("rewinds", abilities.rewinds);
  fields("splits_steps", abilities.splits_steps);
  fields("evaluates", abilities.evaluates);
}

void describe(Fields& fields, Greeting& greeting) {
  fields("versions", greeting.versions);
  fields("abilities", greeting.abilities);
  fields("machine", greeting.machine);
}

}  // namespace breakeven
