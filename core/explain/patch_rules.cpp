#include <fmt/format.h>
#include <algorithm>
#include "core/explain/move_rules.h"

namespace breakeven::rules {

namespace {

double share(const ContenderResult& subject, Activity activity) {
  return subject.activities.contains(activity) ? subject.activities.at(activity) : 0;
}

bool may_gain_from_data(const ContenderResult& subject) {
  const double feeding = share(subject, Activity::loader) + share(subject, Activity::copies) +
                         (share(subject, Activity::validation) / 2);
  return feeding >= least_share_worth_a_move || subject.plan.workers > 0;
}

// The moves for the arithmetic are tried on top of the best one for the data, so their shares are of the
// rest.
struct Computing {
  double passes = 0;
  double optimizer = 0;

  [[nodiscard]] bool matters() const { return passes + optimizer >= 0.1; }
  [[nodiscard]] bool passes_matter() const { return passes >= 0.3; }
};

Computing computing_of(const ContenderResult& subject) {
  const double passes = share(subject, Activity::forward) + share(subject, Activity::backward) +
                        share(subject, Activity::waits);
  const double optimizer = share(subject, Activity::optimizer);
  const double rest = std::max(passes + optimizer + share(subject, Activity::other), 1e-9);
  return {passes / rest, optimizer / rest};
}

std::vector<Edit> only_if(bool applies, const Note& title) {
  if (!applies) return {};
  return {Edit{title}};
}

Edit with_workers(int count) {
  if (count == 0) return {Note("no loader workers"), 0, "DataLoader(dataset, num_workers=0)"};
  return {Note("{workers:#worker} that stay", count), count,
          fmt::format("DataLoader(dataset, num_workers={}, persistent_workers=True)", count)};
}

}  // namespace

std::vector<Edit> patch_slicing(const Result& /*result*/, const ContenderResult& subject) {
  return only_if(may_gain_from_data(subject), Note("batches sliced from memory"));
}

std::vector<Edit> patch_resident_data(const Result& /*result*/, const ContenderResult& subject) {
  return only_if(may_gain_from_data(subject) && subject.gpu, Note("the data kept on the device"));
}

std::vector<Edit> patch_samples(const Result& /*result*/, const ContenderResult& subject) {
  return only_if(may_gain_from_data(subject), Note("the samples kept in memory"));
}

std::vector<Edit> patch_persistence(const Result& /*result*/, const ContenderResult& subject) {
  return only_if(subject.plan.workers > 0, Note("workers that stay between epochs"));
}

std::vector<Edit> patch_workers(const Result& result, const ContenderResult& subject) {
  constexpr int most_workers = 8;
  if (!may_gain_from_data(subject)) return {};
  std::vector<Edit> edits;
  if (subject.plan.workers > 0) edits.push_back(with_workers(0));
  const int cores = std::clamp(machine_of(result, subject).threads, 2, most_workers);
  edits.push_back(with_workers(cores));
  // Workers that wait for a disk or a network need no core.
  if (share(subject, Activity::loader) > 0.7 && cores < most_workers)
    edits.push_back(with_workers(std::min(3 * cores, most_workers)));
  if (cores > 3) edits.push_back(with_workers(cores / 2));
  return edits;
}

std::vector<Edit> patch_pinning(const Result& /*result*/, const ContenderResult& subject) {
  return only_if(subject.plan.kind().pins_memory && share(subject, Activity::copies) > 0.03,
                 Note("pinned memory"));
}

std::vector<Edit> patch_optimizer(const Result& /*result*/, const ContenderResult& subject) {
  return only_if(computing_of(subject).optimizer >= least_share_worth_a_move, Note("a fused optimizer"));
}

std::vector<Edit> patch_threads(const Result& result, const ContenderResult& subject) {
  if (subject.gpu || !computing_of(subject).matters()) return {};
  const int cores = machine_of(result, subject).fastest_cores();
  std::vector<int> counts{1};
  if (cores > 1) counts.push_back(cores);
  if (cores > 3) counts.push_back(cores / 2);
  std::vector<Edit> edits;
  for (const int count : counts) {
    if (count != subject.threads)
      edits.push_back(
          {Note("{threads:#thread}", count), count, fmt::format("torch.set_num_threads({})", count)});
  }
  return edits;
}

std::vector<Edit> patch_cudnn(const Result& /*result*/, const ContenderResult& subject) {
  return only_if(subject.plan.kind().has_cudnn && computing_of(subject).matters(), Note("cuDNN autotuning"));
}

std::vector<Edit> patch_channels(const Result& /*result*/, const ContenderResult& subject) {
  return only_if(computing_of(subject).passes_matter(), Note("channels last"));
}

std::vector<Edit> patch_compiling(const Result& /*result*/, const ContenderResult& subject) {
  return only_if(computing_of(subject).passes_matter(), Note("compiling with torch.compile"));
}

std::vector<Edit> patch_precision(const Result& result, const ContenderResult& subject) {
  const bool has_half =
      subject.gpu ? subject.plan.kind().gains_from_half : machine_of(result, subject).has_bf16 == true;
  return only_if(has_half && !is_half(subject.plan.precision), Note("half precision"));
}

// A loop that counts steps, not epochs, would only grow longer.
std::vector<Edit> patch_batch(const Result& result, const ContenderResult& /*subject*/) {
  if (!result.length.epochs || result.length.steps_per_epoch < 2 * batch_factor) return {};
  const std::int64_t batch = batch_factor * result.length.batch.value_or(1);
  return {
      {Note("four times the batch"), batch_factor, fmt::format("DataLoader(dataset, batch_size={})", batch)}};
}

}  // namespace breakeven::rules
