#include "core/measure/doubts.h"

#include <cmath>

#include "core/basics/statistics.h"
#include "core/measure/round_plan.h"
#include "core/measure/timeline.h"
#include "core/measure/verdict.h"

namespace breakeven {
namespace {

constexpr double unlike = 1.3;  // the factor between a step of the race and one of the profile

// Each round's seconds per sample. Rounds that hold an epoch's short last batch are comparable that way
// only roughly, which the thresholds below allow for.
std::vector<double> paces(const Result& result, const ContenderResult& contender) {
  const auto samples_before = [&](std::int64_t step) {
    return samples_in(result, static_cast<double>(step));
  };
  std::vector<double> paces;
  std::int64_t done = 0;
  for (const Round& round : contender.rounds) {
    paces.push_back(round.seconds / (samples_before(done + round.steps) - samples_before(done)));
    done += round.steps;
  }
  return paces;
}

std::optional<Note> drift(const std::vector<double>& paces, bool flushes_denormals) {
  const auto third = std::ssize(paces) / 3;
  const std::vector<double> early(paces.begin(), paces.begin() + third);
  const std::vector<double> late(paces.end() - third, paces.end());
  const double change = (median(late) / median(early)) - 1;
  const bool apart =
      quantile(late, 0.25) > quantile(early, 0.75) || quantile(late, 0.75) < quantile(early, 0.25);
  if (third < 3 || std::abs(change) <= 0.1 || !apart) return std::nullopt;
  if (change > 0 && flushes_denormals) return Note("doubt:drift-slower", change);
  return change > 0 ? Note("doubt:drift-slower-or-denormals", change) : Note("doubt:drift-faster", -change);
}

std::optional<Note> noise(const std::vector<double>& paces) {
  const double spread = (quantile(paces, 0.75) - quantile(paces, 0.25)) / median(paces);
  if (!(spread > 0.25)) return std::nullopt;
  return Note("doubt:noise", spread);
}

std::optional<Note> totals(const Result& result, std::size_t index) {
  const Verdict* verdict = result.verdict(index);
  const ContenderResult& first = result.contenders.front();
  const ContenderResult& other = result.contenders[index];
  if (verdict == nullptr || !verdict->low || !verdict->high || first.losses.size() != other.losses.size()) {
    return std::nullopt;
  }
  const double ratio = first.training_seconds() / other.training_seconds();
  if (ratio > *verdict->low / 1.1 && ratio < *verdict->high * 1.1) return std::nullopt;
  return Note("doubt:totals", ratio, verdict->speedup.value_or(0));
}

std::optional<Note> unlike_profile(const Result& result, const ContenderResult& contender) {
  if (!contender.profile) return std::nullopt;
  const double raced = step_seconds(contender).value_or(0);
  const double profiled = contender.profile->step_seconds;
  const double restart =
      contender.profile->loader_start_seconds.value_or(0) / static_cast<double>(result.epoch_steps());
  if (raced > profiled / unlike && raced < (profiled + restart) * unlike) return std::nullopt;
  return Note("doubt:unlike-profile", contender.profile->step_seconds, raced);
}

// This also explains any noise, which running again would not cure.
std::optional<Note> short_rounds(const ContenderResult& contender) {
  const double round = contender.training_seconds() / static_cast<double>(contender.rounds.size());
  if (!contender.gpu || !contender.profile || contender.profile->loader_start_seconds ||
      round > round_seconds / 4 || step_seconds(contender) < unlike * contender.profile->step_seconds)
    return std::nullopt;
  return Note("doubt:short-rounds", round, step_seconds(contender).value_or(0),
              contender.profile->step_seconds);
}

Notes unfinished_sizes(const Result& result, const ContenderResult& contender) {
  if (!result.sampled() || std::ssize(contender.losses) >= 3 * size_variations) return {};
  return {Note("doubt:new-sizes")};
}

}  // namespace

Notes machine_doubts(const Machine& machine) {
  Notes doubts;
  if (machine.on_battery == true) doubts.emplace_back("doubt:battery");
  if (machine.low_power == true)
    doubts.emplace_back("doubt:low-power-mode",
                        machine.power_mode ? " (" + *machine.power_mode + ")" : std::string());
  if (machine.debug_build) doubts.emplace_back("doubt:debug-build");
  return doubts;
}

Notes timing_doubts(const Result& result, std::size_t contender) {
  const ContenderResult& measured = result.contenders.at(contender);
  if (std::ssize(measured.rounds) < fewest_rounds || measured.mistimed()) return {};
  if (result.experiment.vary_size) return unfinished_sizes(result, measured);  // its rounds differ by design
  if (const auto doubt = short_rounds(measured)) return {*doubt};
  return round_doubts(result, contender);
}

Notes round_doubts(const Result& result, std::size_t contender) {
  const ContenderResult& measured = result.contenders.at(contender);
  Notes doubts;
  if (std::ssize(measured.rounds) < fewest_rounds) return doubts;
  const std::vector<double> times = paces(result, measured);
  const auto drifted = drift(times, measured.plan.flush_denormals);
  for (const auto& doubt : {drifted, drifted ? std::nullopt : noise(times), totals(result, contender),
                            unlike_profile(result, measured)}) {
    if (doubt) doubts.push_back(*doubt);
  }
  return doubts;
}

Notes contradictions(const Result& result) {
  Notes doubts;
  for (const Verdict& stored : result.verdicts) {
    if (stored.call == Call::none || result.status == Status::running) continue;
    const ContenderResult& other = result.contenders.at(stored.contender);
    const Verdict measured =
        stored.trials > 1 ? duel_between(result, 0, stored.contender).verdict
                          : judge_ratios(0, paired_ratios(result.contenders.front().rounds, other.rounds));
    const double ratio = measured.speedup.value_or(1) / stored.speedup.value_or(1);
    if (measured.speedup && (stored.call != measured.call || std::abs(std::log(ratio)) > 0.01)) {
      doubts.push_back(Note("doubt:verdict-contradicted", other.title(), *measured.speedup));
    }
  }
  return doubts;
}

Notes all_warnings(const Result& result) {
  Notes warnings = contradictions(result);
  warnings.insert(warnings.end(), result.warnings.begin(), result.warnings.end());
  for (const ContenderResult& contender : result.contenders) {
    for (const Note& warning : contender.warnings)
      warnings.emplace_back("name:leading", contender.title(), warning);
  }
  return warnings;
}

}  // namespace breakeven
