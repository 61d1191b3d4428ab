#include "core/reports/ranking.h"

#include <set>

#include "core/basics/encoding.h"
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

// Those of a contender's devices, sorted. This computer's is empty.
std::set<std::string> hosts_of(const ContenderResult& contender) {
  std::set<std::string> hosts;
  for (const Site& site : contender.contender.sites()) hosts.insert(site.is_far() ? site.name() : "");
  return hosts;
}

// As far as a result tells computers apart. It names only the GPUs that raced.
struct Hardware {
  std::string cpu;
  std::int64_t threads = 0;
  std::string gpu;

  [[nodiscard]] bool differs_from(const Hardware& other) const {
    const bool has_other_gpu = !gpu.empty() && !other.gpu.empty() && gpu != other.gpu;
    return cpu != other.cpu || threads != other.threads || has_other_gpu;
  }
};

Hardware hardware_at(const Result& result, const Standing& standing) {
  const ContenderResult& contender = result.contenders[standing.contender];
  const Machine& machine = machine_of(result, contender);
  const auto gpu = std::ranges::find_if(result.contenders, [&](const ContenderResult& each) {
    return each.gpu && hosts_of(each) == hosts_of(contender);
  });
  return {machine.cpu, machine.threads, gpu == result.contenders.end() ? "" : gpu->device};
}

bool shares_a_computer(const Result& one, const Result& other) {
  for (const Standing& first : standings_in(one)) {
    for (const Standing& second : standings_in(other)) {
      if (!hardware_at(one, first).differs_from(hardware_at(other, second))) return true;
    }
  }
  return false;
}

// A result's own computer has the result's title, and another its host's name.
std::string computer_title(const ContenderResult& contender, const std::string& own) {
  Names names;
  for (const std::string& host : hosts_of(contender)) names.push_back(host.empty() ? own : printable(host));
  return worded("{computers:and}", names);
}

// Several results may have raced on one host.
void tell_apart(std::vector<Standing>& ranking, const Comparison& comparison) {
  std::multiset<std::string> titles;
  for (const Standing& standing : ranking) titles.insert(standing.title);
  for (Standing& standing : ranking) {
    const bool is_far = comparison.results[standing.result].contenders[standing.contender].plan.is_far();
    if (is_far && titles.count(standing.title) > 1)
      standing.title = worded("{host} (in {result})", standing.title, comparison.titles[standing.result]);
  }
}

std::size_t count_of_results(const std::vector<Standing>& ranking) {
  std::set<std::size_t> results;
  for (const Standing& standing : ranking) results.insert(standing.result);
  return results.size();
}

}  // namespace

std::vector<Standing> standings_in(const Result& result) {
  const Times times = typical_times(result);
  std::vector<Standing> standings;
  for (std::size_t i = 0; i < times.size(); ++i) {
    const ContenderResult& contender = result.contenders[i];
    const Standing standing{.contender = i, .seconds = times[i].value_or(0)};
    if (standing.seconds <= 0 || objection(result, contender) || contender.length) continue;
    const auto known = std::ranges::find_if(standings, [&](const Standing& each) {
      return hosts_of(result.contenders[each.contender]) == hosts_of(contender);
    });
    if (known == standings.end()) {
      standings.push_back(standing);
    } else if (standing.seconds < known->seconds) {
      *known = standing;
    }
  }
  return standings;
}

std::vector<Standing> ranking_of(const Comparison& comparison) {
  const std::vector<Result>& results = comparison.results;
  std::vector<Standing> ranking;
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (!has_same_epochs(results.at(comparison.typical), results[i])) continue;
    for (Standing standing : standings_in(results[i])) {
      standing.result = i;
      standing.title = computer_title(results[i].contenders[standing.contender], comparison.titles[i]);
      ranking.push_back(standing);
    }
  }
  const auto hardware = [&](const Standing& each) { return hardware_at(results[each.result], each); };
  const auto is_elsewhere = [&](const Standing& each) {
    return hardware(each).differs_from(hardware(ranking.front()));
  };
  if (std::ranges::none_of(ranking, is_elsewhere) || count_of_results(ranking) < 2) return {};
  tell_apart(ranking, comparison);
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
  const std::string& fastest = first.title;
  const std::string& slowest = last.title;
  const double ratio = last.seconds / first.seconds;
  Notes said{ratio < noticeable
                 ? Note("{computer} and {other} are about as fast", fastest, slowest)
                 : Note("{computer} is {ratio:ratio}× faster than {other}", fastest, ratio, slowest)};
  if (comparison.results[first.result].has_epochs())
    said.push_back(Note("100 epochs take {time:seconds} on {computer}, and {other_time:seconds} on {other}.",
                        repeats * first.seconds, fastest, repeats * last.seconds, slowest));
  said.push_back(
      first.result == last.result
          ? Note("Each computer stands with its fastest contender. Only those of one result took turns.")
          : Note("Each computer stands with its fastest contender. They did not take turns, so there is no "
                 "interval."));
  if (const std::size_t others = comparison.results.size() - count_of_results(ranking); others > 0)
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
    const auto is_other = [&](const Result& known) { return !shares_a_computer(known, recorded); };
    if (has_same_steps(result, recorded) && is_other(result) && std::ranges::all_of(peers, is_other))
      peers.push_back(recorded);
  }
  return peers;
}

}  // namespace breakeven
