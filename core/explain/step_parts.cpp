#include "core/explain/step_parts.h"
#include "core/explain/typical_times.h"

namespace breakeven {

// The fixed cost lies inside the computing phases, so it is taken out of them in proportion.
StepParts profiled_parts(const Profile& profile) {
  if (profile.phases.empty()) {  // a recorded step cannot be split
    const double fixed = std::min(profile.fixed_seconds, profile.step_seconds);
    return {{Part::feeding, 0},
            {Part::overhead, fixed},
            {Part::arithmetic, profile.step_seconds - fixed},
            {Part::optimizer, 0},
            {Part::exchange, 0}};
  }
  const auto seconds = [&](Phase phase) { return phase_share(profile, phase) * profile.step_seconds; };
  const double passes = seconds(Phase::forward) + seconds(Phase::backward);
  const double computing = passes + seconds(Phase::optimizer);
  const double fixed = std::min(profile.fixed_seconds, computing);
  const double rest = computing > 0 ? 1 - (fixed / computing) : 0;
  return {{Part::feeding, seconds(Phase::data) + seconds(Phase::copy)},
          {Part::overhead, fixed},
          {Part::arithmetic, passes * rest},
          {Part::optimizer, seconds(Phase::optimizer) * rest},
          {Part::exchange, seconds(Phase::exchange)}};
}

StepParts step_parts(const Result& result, const ContenderResult& contender) {
  const auto epoch = contender.profile ? typical_time(result, contender) : std::nullopt;
  if (!contender.profile || !epoch) return {};
  StepParts parts = profiled_parts(*contender.profile);
  const double share = static_cast<double>(batch_of(result.experiment, result.data.shape)) /
                       static_cast<double>(result.data.shape.count);
  // Workers that start anew in each epoch are in the race's time, and not in the profiled step.
  if (!contender.epochs.empty())
    parts[Part::feeding] += contender.profile->loader_start_seconds.value_or(0) * share;
  const double profiled = total_of(parts);
  if (!(profiled > 0)) return {};
  for (auto& [part, seconds] : parts) seconds *= *epoch * share / profiled;
  return parts;
}

double total_of(const StepParts& parts) {
  double total = 0;
  for (const auto& [part, seconds] : parts) total += seconds;
  return total;
}

Note part_title(Part part) {
  switch (part) {
    case Part::feeding: return Note("Fetching data");
    case Part::overhead: return Note("Fixed overhead");
    case Part::arithmetic: return Note("Arithmetic");
    case Part::optimizer: return Note("Optimizer");
    case Part::exchange: return Note("Between devices");
  }
  return {};
}

Note part_phrase(Part part) {
  switch (part) {
    case Part::feeding: return Note("fetching data");
    case Part::overhead: return Note("fixed overhead");
    case Part::arithmetic: return Note("arithmetic");
    case Part::optimizer: return Note("the optimizer");
    case Part::exchange: return Note("exchanging gradients between devices");
  }
  return {};
}

Note phase_title(Phase phase) {
  switch (phase) {
    case Phase::data: return Note("Waiting for data");
    case Phase::copy: return Note("Copying");
    case Phase::forward: return Note("Forward");
    case Phase::backward: return Note("Backward");
    case Phase::optimizer: return Note("Optimizer");
    case Phase::exchange: return Note("Exchange");
  }
  return {};
}

double phase_share(const Profile& profile, Phase phase) {
  double total = 0;
  for (const auto& [each, seconds] : profile.phases) total += seconds;
  return total > 0 && profile.phases.contains(phase) ? profile.phases.at(phase) / total : 0;
}

}  // namespace breakeven
