#include <cmath>
#include <numeric>

#include "core/explain/timeline.h"
#include "core/lessons/lesson_run.h"
#include "core/measure/judge/verdict.h"

namespace breakeven {
namespace {

// A small batch's loss jumps about, and its luckiest step would win. So each point is the mean over this many
// samples or more, whatever the batch.
constexpr std::int64_t samples_per_point = 2048;

Descent descent_of(const Result& result) {
  Descent descent;
  const ContenderResult& contender = result.contenders.front();
  if (objection(result, contender)) return descent;
  const Timeline timeline(contender.rounds);
  const std::int64_t batch = batch_of(result.experiment, result.data.shape);
  const std::int64_t steps =
      std::max<std::int64_t>((samples_per_point + batch - 1) / batch, std::ssize(contender.losses) / 1000);
  for (std::int64_t end = steps; end <= std::ssize(contender.losses); end += steps) {
    const auto last = contender.losses.begin() + end;
    descent.seconds.push_back(timeline.seconds_at(static_cast<double>(end)));
    descent.losses.push_back(std::accumulate(last - steps, last, 0.0) / static_cast<double>(steps));
  }
  return descent;
}

}  // namespace

Descents descents_of(const LessonRun& run) {
  Descents descents;
  for (const LessonRow& row : run.rows) {
    const Descent& descent =
        descents.races.emplace_back(row.runs.empty() ? Descent{} : descent_of(row.runs.back()));
    if (!descent.losses.empty())
      descents.target = std::max(descents.target.value_or(-HUGE_VAL), std::ranges::min(descent.losses));
  }
  for (Descent& descent : descents.races) {
    const auto there =
        std::ranges::find_if(descent.losses, [&](double loss) { return loss <= descents.target; });
    if (there != descent.losses.end()) descent.arrival = descent.seconds[there - descent.losses.begin()];
  }
  return descents;
}

}  // namespace breakeven
