#include "core/measure/race/glimpses.h"

#include <cmath>
#include "core/experiment/subject.h"

namespace breakeven {

bool is_glimpse_due(const Result& result, const RoundDone& round, std::int64_t total_steps) {
  constexpr std::int64_t most_pixels = 4096;
  const ContenderResult& contender = result.contenders.at(round.contender);
  if (result.data.shape.pixels() > most_pixels || (subject_of(result.experiment).purpose == Purpose::none) ||
      result.experiment.vary_size || contender.mistimed())
    return false;
  const auto tenth = [&](std::size_t steps) {
    return std::floor(10 * std::sqrt(static_cast<double>(steps) / static_cast<double>(total_steps)));
  };
  return tenth(contender.losses.size() + round.steps.losses.size()) > tenth(contender.losses.size());
}

std::optional<Glimpse> take_glimpse(const Result& result, const RoundDone& round, Trainer& trainer,
                                    Control& control) try {
  if (!trainer.abilities().evaluates) return std::nullopt;
  const ContenderResult& contender = result.contenders.at(round.contender);
  Evaluation seen = trainer.glimpse(control);
  for (Example& example : seen.examples) {
    if (!contender.glimpses.empty()) example.input.clear();
  }
  return Glimpse{std::ssize(contender.losses) + std::ssize(round.steps.losses),
                 {.held_out = seen.held_out,
                  .examples = std::move(seen.examples),
                  .curve = std::move(seen.curve),
                  .prompt = seen.prompt,
                  .written = seen.written}};
} catch (const std::exception&) {
  return std::nullopt;
}

}  // namespace breakeven
