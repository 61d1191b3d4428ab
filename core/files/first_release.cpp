#include "core/files/first_release.h"

#include "core/basics/stored.h"
#include "core/basics/wording.h"

namespace breakeven {
namespace {

void leave_out(Plan& plan, const char* key, const std::string& value, const Note& reason) {
  plan.dropped.push_back(coded("plan:not-applied", key, value, reason));
  plan.dropped_keys.emplace_back(key);
}

// Its recipes were `textbook` and `tuned`.
Plan recipe_of(const Contender& asked) {
  Plan plan{asked};
  const bool tuned = asked.recipe == Recipe::tuned;
  const bool resident = asked.data ? asked.data == DataPlace::device : tuned;
  if (asked.type() == DeviceType::dml || asked.engine == EngineKind::python) plan.engine = EngineKind::python;
  const bool tuned_libtorch = tuned && plan.engine == EngineKind::libtorch;
  const bool on_one_card =
      asked.devices.size() == 1 && (asked.type() == DeviceType::cuda || asked.type() == DeviceType::opencl);
  plan.feed = resident ? Feed::resident : Feed::loader;
  plan.fused = asked.optimizer ? asked.optimizer == OptimizerForm::fused : tuned;
  plan.search_threads = tuned && asked.type() == DeviceType::cpu && !asked.threads;
  plan.in_place = tuned_libtorch;
  plan.keep_freed = tuned_libtorch;
  plan.inline_backward = tuned_libtorch && on_one_card;
  plan.flush_denormals = tuned;
  plan.nnpack = !tuned && !asked.threads;
  return plan;
}

void fit_feed(Plan& plan, const Result& result, const Contender& asked) {
  if (result.experiment.workload == Workload::regression && result.epoch_steps() == 1)
    plan.feed = Feed::whole;
  if (result.experiment.augment && plan.feed != Feed::loader) {
    plan.feed = Feed::loader;
    leave_out(plan, "data", "device", coded("plan:augmented-batches-built"));
  }
  const bool loader = plan.feed == Feed::loader;
  if (plan.workers > 0 && !loader) {
    leave_out(plan, "workers", std::to_string(plan.workers), coded("setting:data-stays-device"));
    plan.workers = 0;
  }
  const bool pins = plan.type() == DeviceType::cuda || plan.type() == DeviceType::xpu;
  if (plan.pin && !(pins && loader)) {
    leave_out(plan, "pin", "on", pins ? coded("setting:data-stays-device") : coded("setting:only-cuda-xpu"));
    plan.pin = false;
  }
  if (asked.data == DataPlace::host && !loader)
    leave_out(plan, "data", "host", coded("setting:full-batch-regressions"));
}

void fit_precision(Plan& plan, const ContenderResult& contender) {
  const auto capability = contender.facts.find("compute capability");
  const bool before_ampere = plan.type() == DeviceType::cuda && capability != contender.facts.end() &&
                             parse_real(capability->second).value_or(8) < 8;
  Note reason;
  if (plan.precision == Precision::tf32 && (contender.route != "CUDA" || before_ampere)) {
    reason = coded("setting:tf32-needs-nvidia");
  } else if (plan.precision == Precision::bf16 && before_ampere) {
    reason = coded("setting:bf16-needs-compute");
  } else if (plan.type() == DeviceType::opencl || plan.type() == DeviceType::dml) {
    reason = coded("setting:route-computes-fp32");
  }
  if (reason.empty() || plan.precision == Precision::fp32) return;
  leave_out(plan, "precision", name_of(plan.precision), reason);
  plan.precision = Precision::fp32;
}

void fit_cudnn(Plan& plan, const Experiment& experiment) {
  const bool cuda = plan.type() == DeviceType::cuda;
  if (cuda && experiment.workload == Workload::cnn) return;
  const Note reason = cuda ? coded("setting:only-convolutions-use") : coded("setting:only-cuda-devices");
  if (plan.cudnn_benchmark) leave_out(plan, "cudnn-benchmark", "on", reason);
  if (plan.deterministic) leave_out(plan, "deterministic", "on", reason);
  plan.cudnn_benchmark = false;
  plan.deterministic = false;
}

// "12%", "1.69 ms" or "2.5"
std::optional<double> figure_in(std::string_view text) {
  for (const auto& [unit, factor] :
       {std::pair<std::string_view, double>("%", 0.01), {" µs", 1e-6}, {" ms", 1e-3}, {" s", 1}, {"", 1}}) {
    if (!text.ends_with(unit)) continue;
    const auto number = parse_real(text.substr(0, text.size() - unit.size()));
    return number ? std::optional(*number * factor) : std::nullopt;
  }
  return std::nullopt;
}

// The figures that stand where `start` has an @, if the sentence starts so.
std::optional<std::vector<Note::Value>> figures_in(std::string_view sentence, std::string_view start) {
  std::vector<Note::Value> figures;
  const Names words = split(start, '@');
  if (!sentence.starts_with(words.front())) return std::nullopt;
  sentence.remove_prefix(words.front().size());
  for (const std::string& next : std::span(words).subspan(1)) {
    const std::size_t end = sentence.find(next);
    const auto figure =
        end == std::string_view::npos ? std::nullopt : figure_in(trim(sentence.substr(0, end)));
    if (!figure) return std::nullopt;
    figures.emplace_back(*figure);
    sentence.remove_prefix(end + next.size());
  }
  return figures;
}

}  // namespace

Note first_release_doubt(const Note& warning) {
  static const std::map<std::string, std::string> starts{
      {"doubt:drift-slower-or-denormals", "Drift: the last rounds took @ longer than the first"},
      {"doubt:drift-faster", "Drift: the last rounds took @ less time than the first"},
      {"doubt:noise", "Noise: the middle half of the rounds spans @ of their median"},
      {"doubt:totals", "The total times give a speed-up of @×, the typical round @×"},
      {"doubt:unlike-profile", "A step took @ while its phases were measured, and @ in the race"},
      {"doubt:short-rounds",
       "Its rounds lasted about @, too short to reach its pace: a step took @ in the race, and @ afterwards"},
      {"doubt:new-sizes", "The estimate may be far too high"}};
  const std::string sentence = in_english(warning);
  for (const auto& [code, start] : starts) {
    const auto figures = figures_in(sentence, start);
    if (!figures) continue;
    Note doubt = Note::with_code(code);
    doubt.args = *figures;
    doubt.stored = sentence;
    return doubt;
  }
  return warning;
}

Plan first_release_plan(const Result& result, const ContenderResult& contender) {
  Plan plan = recipe_of(contender.contender);
  const DeviceType type = plan.type();
  fit_feed(plan, result, contender.contender);
  if (type == DeviceType::dml && plan.fused) {
    leave_out(plan, "optimizer", "fused", coded("plan:directml-no-fused"));
    plan.fused = false;
  }
  fit_precision(plan, contender);
  fit_cudnn(plan, result.experiment);
  const bool python = plan.engine == EngineKind::python;
  const bool plans_by_size = type == DeviceType::cuda || type == DeviceType::mps;
  plan.restarts_workers = python && plan.workers > 0;
  plan.own_process = python || type == DeviceType::opencl || plan.mistake == Mistake::no_warm_up ||
                     plan.cudnn_benchmark || (plans_by_size && result.experiment.vary_size);
  return plan;
}

}  // namespace breakeven
