#include "core/measure/script/script_checks.h"
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>
#include <cmath>
#include "core/basics/errors.h"
#include "core/basics/stored.h"
#include "core/measure/judge/agreement.h"
#include "core/measure/script/script_pace.h"
#include "core/measure/setup.h"
#include "core/platform/files.h"
#include "core/platform/inputs.h"

namespace breakeven {

namespace {

constexpr double tracing_seconds = 1.5;
constexpr std::size_t most_lines = 40;
constexpr std::size_t most_quoted = 6;
constexpr double least_quoted_share = 0.02;

// Results are handed on, so they quote only the few lines that take the time.
void take_trace(ContenderResult& contender, const Trace& trace) {
  if (!has_timed_opening(contender)) contender.opening_seconds = trace.opening_seconds;
  if (!trace.fallbacks.empty() && !contender.mixed) {
    contender.mixed = true;
    contender.warnings.push_back(
        coded("engine:fell-back", fmt::format("{}", fmt::join(trace.fallbacks, ", "))));
  }
  if (!trace.ranks.empty()) contender.ranks = trace.ranks;
  if (trace.activities.empty()) return;
  contender.activities = trace.activities;
  contender.lines = trace.lines;
  contender.lines.resize(std::min(contender.lines.size(), most_lines));
  for (std::size_t i = 0; i < contender.lines.size(); ++i) {
    BlamedLine& line = contender.lines[i];
    line.source = i < most_quoted && line.share >= least_quoted_share ? without_paths(line.source) : "";
  }
}

// Sampling costs a little, and a busy computer may cost more.
bool is_other_pace(const Result& result, const ContenderResult& contender, const Trace& trace) {
  constexpr double factor = 1.6;
  constexpr double least_difference = 0.001;
  const double raced = step_seconds(result, contender).value_or(0);
  const auto [least, most] = std::minmax(raced, trace.step_seconds);
  return least > 0 && most > factor * least && most - least > least_difference;
}

bool does_other_work(const ContenderResult& contender) {
  return contender.length || has_code(contender.warnings, "script:other-work");
}

std::optional<std::size_t> reference_among(const Result& result) {
  std::optional<std::size_t> found;
  for (std::size_t i = 0; i < result.contenders.size(); ++i) {
    const ContenderResult& contender = result.contenders[i];
    if (contender.losses.empty() || does_other_work(contender)) continue;
    if (!found || (result.contenders[*found].gpu && !contender.gpu)) found = i;
  }
  return found;
}

}  // namespace

void take_script_start(Result& result, std::size_t contender, const Startup& startup,
                       const DeviceList& devices) {
  if (!startup.script) return;
  const ScriptStart& start = *startup.script;
  ContenderResult& started = result.contenders.at(contender);
  started.plan = start.plan;
  started.plan.devices = started.contender.devices;  // its engine knows only its own computer's
  for (const Note& dropped : start.plan.dropped) add_once(started.warnings, dropped);
  name_contenders(result, devices);
  for (const std::string& file : start.files) note_input(path_from(file));
  const auto has_set_length = [](const ContenderResult& each) {
    return each.startup_seconds && !each.length;
  };
  const auto changes_batch = [](const std::string& move) { return kind_of_move(move) == "larger-batch"; };
  const auto first = std::ranges::find_if(result.contenders, has_set_length);
  const bool has_other_ranks =
      first != result.contenders.end() && first->plan.devices.size() != started.plan.devices.size();
  // Its steps then hold other samples, so it is epochs that compare, or else jobs of as many steps.
  const bool compares = start.length.steps_per_epoch || start.length.steps == result.length.steps;
  if (std::ranges::any_of(started.contender.moves, changes_batch) || (has_other_ranks && compares)) {
    started.length = start.length;
  } else if (first == result.contenders.end()) {
    result.length = start.length;
  } else if (has_other_ranks || start.length.batch != result.length.batch ||
             startup.parameters != result.model.parameters) {
    started.warnings.push_back(coded("script:other-work"));
  }
}

void refuse_hopeless_script(const Result& result) {
  const auto& all = result.contenders;
  if (std::ranges::any_of(all, [](const ContenderResult& c) { return c.startup_seconds.has_value(); }))
    return;
  for (const ContenderResult& contender : all) {
    const Note& error = contender.error;
    const bool is_slow = has_code(error, "script:no-step-yet") || has_code(error, "script:slow-step");
    if (is_slow ||
        (!error.empty() && std::ranges::count(all, error, &ContenderResult::error) == std::ssize(all)))
      refuse(error);
  }
}

void trace_script(const Result& result, ContenderResult& contender, Trainer& trainer, bool profiles,
                  Control& control) {
  const std::optional<std::int64_t> epoch_steps = contender.length.value_or(result.length).steps_per_epoch;
  Trace trace;
  if (profiles) {
    control.report({Note("Measuring where the time goes on {contender}", contender.name)});
    trace = trainer.trace({.seconds = tracing_seconds, .steps_per_epoch = epoch_steps}, control);
    take_trace(contender, trace);
  }
  const bool has_seen_end = trace.opening_seconds ? result.length.period == 1 || has_timed_opening(contender)
                                                  : !profiles && has_timed_opening(contender);
  if (result.epoch_steps() > 1 && !trace.ended && !has_seen_end) {
    control.report({Note("Timing the end of an epoch on {contender}", contender.name)});
    try {
      trace =
          trainer.trace({.ends_epoch = true, .samples = profiles, .steps_per_epoch = epoch_steps}, control);
    } catch (const Failure& error) {
      control.throw_if_stopping();
      contender.warnings.push_back(coded("script:cut-failed", error.note()));
      return;
    }
    take_trace(contender, trace);
  }
  if (!profiles || !is_other_pace(result, contender, trace)) return;
  // The lines must be those of the steps that were timed.
  contender.warnings.push_back(
      coded("script:other-pace", trace.step_seconds, step_seconds(result, contender).value_or(0)));
  const std::optional<double> opening = contender.opening_seconds;
  if (!opening)
    take_trace(contender, trainer.trace({.seconds = contender.training_seconds(),
                                         .steps_per_epoch = epoch_steps,
                                         .from_start = true},
                                        control));
  contender.opening_seconds = opening;
}

void compare_script_losses(Result& result, const Names& draws,
                           const std::function<std::vector<float>(std::size_t contender)>& start_again) {
  const std::optional<std::size_t> chosen = reference_among(result);
  if (!chosen) return;
  const ContenderResult& reference = result.contenders[*chosen];
  if (reference.gpu) result.warnings.push_back(coded("race:losses-not-checked"));
  const auto differ = [&](std::span<const float> losses) {
    return largest_difference(losses, reference.losses, script_first_steps);
  };
  std::optional<bool> repeats;
  for (std::size_t i = 0; i < result.contenders.size(); ++i) {
    ContenderResult& contender = result.contenders[i];
    const auto broken =
        std::ranges::find_if(contender.losses, [](float loss) { return !std::isfinite(loss); });
    if (broken != contender.losses.end())
      contender.warnings.push_back(coded("script:not-finite", broken - contender.losses.begin() + 1));
    if (i == *chosen || contender.status == Status::failed || does_other_work(contender)) continue;
    const double tolerance = std::max(tolerance_of(result.experiment, contender.plan),
                                      tolerance_of(result.experiment, reference.plan));
    const double difference = differ(contender.losses);
    if (difference <= tolerance) continue;
    const bool drew_alike = draws.at(i) == draws.at(*chosen);
    if (drew_alike && !repeats) repeats = differ(start_again(*chosen)) <= tolerance_of(Precision::fp32);
    if (!drew_alike || repeats != true) {
      add_once(result.warnings, coded("script:not-compared"));
      continue;
    }
    contender.status = Status::failed;
    contender.error =
        coded("agreement:first-losses-differ", contender.title(), std::min(difference, 1e6) * 100,
              name_of(contender.plan.precision), tolerance * 100);
  }
}

}  // namespace breakeven
