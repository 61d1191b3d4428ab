#include "core/measure/judge/agreement.h"

#include <cmath>
#include <limits>
#include <numeric>
#include "core/basics/stored.h"
#include "core/experiment/subject.h"

namespace breakeven {
namespace {

// How far the loss fell from the first tenth of `steps` to the last, as a share of where it began.
double progress(std::span<const float> losses, std::size_t steps) {
  const std::size_t window = std::clamp<std::size_t>(steps / 10, 1, 20);
  const auto sum = [&](std::size_t first) {
    const auto part = losses.subspan(first, window);
    return std::accumulate(part.begin(), part.end(), 0.0);
  };
  return 1 - (sum(steps - window) / sum(0));
}

std::span<const float> compared_losses(const Result& result, const ContenderResult& contender) {
  return subject_of(result.experiment).random == Randomness::none ? contender.losses
                                                                  : contender.steady_losses;
}

}  // namespace

bool is_reference(const Experiment& experiment, const Plan& plan) {
  return plan.type() == DeviceType::cpu && plan.devices.size() == 1 && plan.precision == Precision::fp32 &&
         !plan.goes_beyond_tuned() &&
         (plan.engine == EngineKind::libtorch || subject_of(experiment).is_users_code);
}

std::span<const float> reference_of(const Result& result) {
  for (const ContenderResult& contender : result.contenders) {
    if (is_reference(result.experiment, contender.plan) && !compared_losses(result, contender).empty())
      return compared_losses(result, contender);
  }
  return result.reference_losses;
}

// Devices that share a batch each normalise their own part, as in PyTorch, so only gross faults can show.
double tolerance_of(const Experiment& experiment, const Plan& plan) {
  if (plan.devices.size() > 1 && model_size(experiment, generated_shape(experiment)).batch_statistics)
    return 0.25;
  const double tolerance = tolerance_of(plan.precision);
  return std::max(tolerance, std::min(tolerance * info_of(experiment.workload).leniency, 0.1));
}

double tolerance_of(Precision precision) {
  return precision == Precision::fp32 ? 2e-3 : precision == Precision::tf32 ? 2e-2 : 5e-2;
}

double largest_difference(std::span<const float> losses, std::span<const float> reference,
                          std::size_t steps) {
  double largest = 0;
  for (std::size_t i = 0; i < std::min<std::size_t>({losses.size(), reference.size(), steps}); ++i) {
    if (!std::isfinite(losses[i]) || !std::isfinite(reference[i]))
      return std::numeric_limits<double>::infinity();
    // A loss that has all but vanished is mostly rounding, so it is judged against the first.
    const double scale = std::max({std::abs(double{reference[i]}), 0.05 * std::abs(reference[0]), 1e-12});
    largest = std::max(largest, std::abs(double{losses[i]} - reference[i]) / scale);
  }
  return largest;
}

std::optional<Note> disagreement(const Result& result, const ContenderResult& contender) {
  if (is_script(result.experiment)) return std::nullopt;  // see script_agreement.h
  std::span<const float> losses = contender.losses;
  const auto broken = std::ranges::find_if(losses, [](float loss) { return !std::isfinite(loss); });
  if (broken != losses.end()) {
    if (contender.plan.precision == Precision::fp32)
      return coded("agreement:diverged", contender.title(), broken - losses.begin() + 1);
    return coded("agreement:diverged-in-low-precision", contender.title(), broken - losses.begin() + 1);
  }
  losses = compared_losses(result, contender);
  const std::span<const float> reference = reference_of(result);
  const std::size_t steps = std::min(losses.size(), reference.size());
  if (steps == 0) return std::nullopt;
  if (const double cpu = progress(reference, steps); cpu > 0.05 && progress(losses, steps) < 0.1 * cpu) {
    return coded("agreement:does-not-learn", contender.title(), cpu);
  }
  const double difference =
      largest_difference(losses, reference, info_of(result.experiment.workload).compared_steps);
  const double tolerance = tolerance_of(result.experiment, contender.plan);
  if (difference <= tolerance) return std::nullopt;
  return coded("agreement:first-losses-differ", contender.title(), difference * 100,
               name_of(contender.plan.precision), tolerance * 100);
}

std::optional<Note> disagreement(const Result& race, const ContenderResult& raced,
                                 const ContenderResult& repeated) {
  const double difference = largest_difference(compared_losses(race, repeated), compared_losses(race, raced),
                                               info_of(race.experiment.workload).compared_steps);
  if (difference <= tolerance_of(race.experiment, raced.plan)) return std::nullopt;
  return coded("race:trial-differs", difference * 100);
}

std::int64_t compared_steps(const Result& result) {
  return std::min(info_of(result.experiment.workload).compared_steps,
                  result.epoch_steps() * result.experiment.epochs);
}

std::optional<Note> unchecked_doubt(const Result& result) {
  if (is_script(result.experiment)) return std::nullopt;
  const Randomness random = subject_of(result.experiment).random;
  if (random == Randomness::more) return coded("race:random-not-checked");
  const bool no_reference = reference_of(result).empty();
  const bool unchecked = std::ranges::any_of(result.contenders, [&](const ContenderResult& contender) {
    return !contender.losses.empty() &&
           (no_reference || (contender.status != Status::failed && random != Randomness::none &&
                             contender.steady_losses.empty()));
  });
  return unchecked ? std::optional(coded("race:losses-not-checked")) : std::nullopt;
}

}  // namespace breakeven
