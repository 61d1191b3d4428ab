#include "core/explain/observations.h"

#include "core/explain/explanation.h"
#include "core/measure/judge/verdict.h"

namespace breakeven {
namespace {

Note scaling_of(std::size_t devices, const Verdict& verdict) {
  const double ratio = verdict.speedup.value_or(1);
  const double share = ratio / static_cast<double>(devices);
  if (verdict.call == Call::faster)
    return Note(
        "{devices} devices are {ratio:ratio}× faster than one, which is {share:percent} of perfect scaling.",
        devices, ratio, share);
  if (verdict.call == Call::slower)
    return Note(
        "{devices} devices are {ratio:ratio}× slower than one, which is {share:percent} of perfect scaling.",
        devices, 1 / ratio, share);
  return Note(
      "{devices} devices are not clearly faster than one, which is {share:percent} of perfect scaling.",
      devices, share);
}

Note exchanging(const ContenderResult& group) {
  if (group.ranks.empty())
    return group.profile ? Note("Exchanging takes {share:percent} of each step.",
                                phase_share(*group.profile, Phase::exchange))
                         : Note();
  constexpr double clear_lag = 1.1;
  const auto [fastest, slowest] = std::ranges::minmax_element(group.ranks, {}, &RankTime::own_seconds);
  const double step = std::max(slowest->own_seconds + slowest->exchange_seconds, 1e-12);
  const Note lag = slowest->own_seconds > clear_lag * fastest->own_seconds
                       ? Note(
                             "The slowest is rank {rank}, whose own work takes {time:seconds} against the "
                             "fastest one's {other_time:seconds}.",
                             slowest - group.ranks.begin(), slowest->own_seconds, fastest->own_seconds)
                       : Note("No rank is clearly the slowest.");
  return sentences(
      {Note("Exchanging takes {share:percent} of each step.", slowest->exchange_seconds / step), lag});
}

// Whether it is the group's work on one of its devices, in the same engine.
bool is_single_of(const ContenderResult& single, const ContenderResult& group) {
  Contender alone = group.contender;
  alone.devices = {single.contender.devices.front()};
  alone.engine = single.contender.engine;
  if (group.contender.parallel == Parallel::ddp) alone.parallel = single.contender.parallel;
  const bool is_its_own = std::ranges::count(group.contender.sites(), alone.devices.front().site) > 0;
  return alone == single.contender && alone.type() == group.contender.type() && is_its_own &&
         single.plan.engine == group.plan.engine;
}

// Processes on one CPU only share out its cores, unless each is held to as many threads as the single one.
bool adds_hardware(const ContenderResult& group) {
  const Contender& asked = group.contender;
  return asked.type() != DeviceType::cpu || asked.threads || asked.sites().size() == asked.devices.size();
}

std::optional<Note> scaling(const Result& result, const ContenderResult& group) {
  const std::size_t devices = group.contender.devices.size();
  if (devices < 2 || objection(result, group)) return std::nullopt;
  const Note exchange = exchanging(group);
  const auto single = std::ranges::find_if(result.contenders, [&](const ContenderResult& each) {
    return is_single_of(each, group) && !objection(result, each);
  });
  if (!adds_hardware(group))
    return exchange.empty() ? std::nullopt : std::optional(about(group.title(), exchange));
  if (single == result.contenders.end())
    return sentences({Note("{contender} has no single device in the same engine to compare with; add one to "
                           "see its scaling.",
                           group.title()),
                      exchange});
  const Verdict verdict =
      duel_between(result, single - result.contenders.begin(), &group - result.contenders.data()).verdict;
  if (verdict.call == Call::none) return std::nullopt;
  const Note said = sentences({scaling_of(devices, verdict), exchange});
  return group.contender.parallel == Parallel::ddp ? about(group.title(), said) : said;
}

std::optional<Note> repeatability(const Result& result, std::size_t index) {
  const ContenderResult& again = result.contenders[index];
  for (std::size_t i = 0; i < index; ++i) {
    const ContenderResult& first = result.contenders[i];
    if (first.contender != again.contender || !first.evaluation || !again.evaluation) continue;
    const bool same =
        first.evaluation->weights_hash == again.evaluation->weights_hash && first.losses == again.losses;
    return same ? Note("The two runs of {contender} with one seed are bit-identical.", first.title())
                : Note("The two runs of {contender} with one seed are not bit-identical.", first.title());
  }
  return std::nullopt;
}

// The rounds in which each size is met for the first time, less what later steps take. A median hides this.
std::optional<double> first_use_seconds(const ContenderResult& contender) {
  Round first;
  Round later;
  for (const Round& round : contender.rounds) {
    Round& part = first.steps < size_variations ? first : later;
    part = {part.steps + round.steps, part.seconds + round.seconds};
  }
  if (later.steps < size_variations) return std::nullopt;
  const double usual = later.seconds / static_cast<double>(later.steps) * static_cast<double>(first.steps);
  return first.seconds > 1.25 * usual ? std::optional(first.seconds - usual) : std::nullopt;
}

std::optional<Note> new_sizes(const Result& result) {
  if (!result.experiment.vary_size) return std::nullopt;
  Notes costs;
  for (const ContenderResult& contender : result.contenders) {
    if (const auto seconds = first_use_seconds(contender); seconds && !objection(result, contender))
      costs.push_back(Note("{time:seconds} on {contender}", *seconds, contender.title()));
  }
  if (costs.empty()) return std::nullopt;
  return Note("Meeting the {sizes} input sizes for the first time cost an extra {costs:and}.",
              size_variations, costs);
}

std::optional<Note> loader_start(const Result& result, const ContenderResult& contender) {
  const auto start = contender.profile ? contender.profile->loader_start_seconds : std::nullopt;
  const auto epoch = epoch_seconds(result, contender);
  if (!start || !epoch || *start < 0.05 * *epoch) return std::nullopt;
  return Note(
      "{contender} starts its loader's workers anew in every epoch, as a DataLoader does, and that takes "
      "{time:seconds} each time.",
      contender.title(), *start);
}

}  // namespace

Notes observations(const Result& result) {
  Notes sentences;
  const auto add = [&](const std::optional<Note>& sentence) {
    if (sentence) sentences.push_back(*sentence);
  };
  add(new_sizes(result));
  for (std::size_t i = 0; i < result.contenders.size(); ++i) {
    add(scaling(result, result.contenders[i]));
    add(loader_start(result, result.contenders[i]));
    add(repeatability(result, i));
  }
  return sentences;
}

}  // namespace breakeven
