#include "core/explain/typical_times.h"

#include <cmath>

namespace breakeven {
namespace {

Times fitted(Times measured, std::size_t against, std::span<const Verdict> verdicts) {
  std::map<std::size_t, double> speedups{{against, 1}};
  for (const Verdict& verdict : verdicts) {
    const auto index = static_cast<std::size_t>(verdict.contender);
    if (verdict.call != Call::none && verdict.speedup > 0 && measured.at(index) > 0)
      speedups[index] = verdict.speedup.value_or(1);
  }
  if (speedups.size() < 2 || !(measured.at(against) > 0)) return measured;
  double logs = 0;
  for (const auto& [index, speedup] : speedups) logs += std::log(measured[index].value_or(1) * speedup);
  const double level = std::exp(logs / static_cast<double>(speedups.size()));
  for (const auto& [index, speedup] : speedups) measured[index] = level / speedup;
  return measured;
}

}  // namespace

Times fitted_to(Times measured, std::span<const Verdict> against_first) {
  return fitted(std::move(measured), 0, against_first);
}

Times typical_times(const Result& result, const std::optional<Duel>& duel) {
  Times times;
  for (const ContenderResult& contender : result.contenders)
    times.push_back(result.has_epochs() ? epoch_seconds(result, contender) : step_seconds(result, contender));
  if (times.empty()) return times;
  times = fitted_to(times, result.verdicts);
  return duel ? fitted(times, duel->against, {&duel->verdict, 1}) : times;
}

std::optional<double> typical_time(const Result& result, const ContenderResult& contender) {
  const auto same = std::ranges::find(result.contenders, contender.name, &ContenderResult::name);
  if (same == result.contenders.end()) return epoch_seconds(result, contender);
  return typical_times(result).at(same - result.contenders.begin());
}

}  // namespace breakeven
