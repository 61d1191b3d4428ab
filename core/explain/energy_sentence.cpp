#include "core/explain/energy_sentence.h"
#include "core/basics/statistics.h"
#include "core/measure/judge/trial.h"

namespace breakeven {

std::string two_digits(double value) {
  if (!(value > 0)) return "0";
  const int decimals = 1 - static_cast<int>(std::floor(std::log10(value)));
  return fmt::format("{:.{}f}", to_two_digits(value), std::max(decimals, 0));
}

Note energy_sentence(const Result& result) {
  std::vector<std::pair<Energy, Note>> measured;
  for (const ContenderResult& contender : result.contenders) {
    if (contender.energy && !objection(result, contender))
      measured.emplace_back(*contender.energy, contender.title());
  }
  if (measured.empty()) return {};
  for (const auto& [energy, name] : measured) {
    if (!energy.whole)
      return Note(
          "There is no verdict on energy, because {meter} leaves out a part of what {contender} computes on.",
          energy.meter, name);
  }
  const auto joules = [](const auto& each) { return each.first.joules_per_epoch; };
  const auto& first = measured.front();
  const std::string& meter = first.first.meter;
  if (measured.size() == 1)
    return Note("{contender} takes {joules} J for an epoch, by {meter}.", first.second,
                two_digits(joules(first)), meter);
  const auto [less, more] = std::ranges::minmax(
      first, *std::ranges::min_element(measured.begin() + 1, measured.end(), {}, joules), {}, joules);
  const double ratio = joules(more) / joules(less);
  return ratio < 1.15
             ? Note(
                   "{contender} and {rival} take about the same energy for an epoch ({joules} J and "
                   "{rival_joules} J, by {meter}).",
                   less.second, more.second, two_digits(joules(less)), two_digits(joules(more)), meter)
             : Note(
                   "{contender} takes {ratio:ratio}× less energy for an epoch than {rival} ({joules} J "
                   "against {rival_joules} J, by {meter}).",
                   less.second, ratio, more.second, two_digits(joules(less)), two_digits(joules(more)),
                   meter);
}

}  // namespace breakeven
