#include "core/reports/ranking.h"

#include "core/explain/typical_times.h"
#include "core/files/examples.h"

namespace breakeven {
namespace {

// The seed, the learning rate and the number of epochs change what is learned, but not what a step costs.
bool has_same_steps(const Result& one, const Result& other) {
  const auto work_of = [](const Result& result) {
    const Experiment& experiment = result.experiment;
    DataShape sample = result.data.shape;
    sample.count = 0;
    const std::optional<std::int64_t> batch =
        is_script(experiment) ? result.length.batch : batch_of(experiment, result.data.shape);
    return std::tuple(experiment.workload, model_identity(experiment), sample, batch, experiment.width,
                      result.model.parameters, optimizer_title(experiment), experiment.augment,
                      experiment.vary_size, experiment.unknown_settings);
  };
  return is_known(one.experiment) && work_of(one) == work_of(other);
}

bool has_same_epochs(const Result& one, const Result& other) {
  return has_same_steps(one, other) && one.data.shape == other.data.shape &&
         one.length.steps_per_epoch == other.length.steps_per_epoch;
}

// A result names only the GPUs that raced.
bool is_other_computer(const Result& one, const Result& other) {
  const auto gpu_of = [](const Result& result) {
    const auto gpu = std::ranges::find_if(
        result.contenders, [](const ContenderResult& each) { return each.gpu && !each.plan.is_far(); });
    return gpu == result.contenders.end() ? std::string() : gpu->device;
  };
  const bool has_other_gpu = !gpu_of(one).empty() && !gpu_of(other).empty() && gpu_of(one) != gpu_of(other);
  return one.machine.cpu != other.machine.cpu || one.machine.threads != other.machine.threads ||
         has_other_gpu;
}

}  // namespace

std::optional<Standing> standing_in(const Result& result) {
  const Times times = typical_times(result);
  std::optional<Standing> best;
  for (std::size_t i = 0; i < times.size(); ++i) {
    const ContenderResult& contender = result.contenders[i];
    const double seconds = times[i].value_or(0);
    if (seconds <= 0 || objection(result, contender) || contender.length || contender.plan.is_far()) continue;
    if (!best || seconds < best->seconds) best = Standing{.contender = i, .seconds = seconds};
  }
  return best;
}

std::vector<Standing> ranking_of(const Comparison& comparison) {
  const std::vector<Result>& results = comparison.results;
  if (results.empty()) return {};
  const Result& typical = results.at(comparison.typical);
  std::vector<Standing> ranking;
  for (std::size_t i = 0; i < results.size(); ++i) {
    const std::optional<Standing> standing =
        has_same_epochs(typical, results[i]) ? standing_in(results[i]) : std::nullopt;
    if (standing) ranking.push_back({i, standing->contender, standing->seconds});
  }
  const auto is_elsewhere = [&](const Standing& each) {
    return is_other_computer(results[ranking.front().result], results[each.result]);
  };
  if (std::ranges::none_of(ranking, is_elsewhere)) return {};
  std::ranges::stable_sort(ranking, {}, &Standing::seconds);
  return ranking;
}

Notes ranking_sentences(const Comparison& comparison) {
  constexpr double noticeable = 1.2;  // two runs on one computer may differ by as much
  constexpr double repeats = 100;
  const std::vector<Standing> ranking = ranking_of(comparison);
  if (ranking.empty()) return {};
  const Standing& first = ranking.front();
  const Standing& last = ranking.back();
  const std::string& fastest = comparison.titles[first.result];
  const std::string& slowest = comparison.titles[last.result];
  const double ratio = last.seconds / first.seconds;
  Notes said{ratio < noticeable
                 ? Note("{computer} and {other} are about as fast", fastest, slowest)
                 : Note("{computer} is {ratio:ratio}× faster than {other}", fastest, ratio, slowest)};
  if (comparison.results[first.result].has_epochs())
    said.push_back(Note("100 epochs take {time:seconds} on {computer}, and {other_time:seconds} on {other}.",
                        repeats * first.seconds, fastest, repeats * last.seconds, slowest));
  said.push_back(Note(
      "Each computer stands with its fastest contender. They did not take turns, so there is no interval."));
  if (const std::size_t others = comparison.results.size() - ranking.size(); others > 0)
    said.push_back(Note("Not ranked, for other work or for lack of a time: {results:#result}.", others));
  return said;
}

bool leads_with_ranking(const Comparison& comparison) {
  constexpr std::size_t few = 4;
  return comparison.results.size() <= few && !ranking_of(comparison).empty();
}

std::vector<Result> recorded_peers(const Result& result) {
  const std::optional<RecordedRace> nearest = nearest_recorded_race(result.experiment);
  if (!nearest) return {};
  std::vector<Result> peers;
  for (const Result& recorded : {std::get<Result>(recorded_example("1-race")), nearest->race}) {
    const auto is_other = [&](const Result& known) { return is_other_computer(known, recorded); };
    if (has_same_steps(result, recorded) && is_other(result) && std::ranges::all_of(peers, is_other))
      peers.push_back(recorded);
  }
  return peers;
}

}  // namespace breakeven
