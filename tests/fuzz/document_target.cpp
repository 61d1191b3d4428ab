#include "core/explain/replay.h"
#include "core/lessons/lesson.h"
#include "core/measure/judge/verdict.h"
#include "core/reports/comparison.h"
#include "core/reports/report.h"
#include "tests/fuzz/targets.h"

namespace breakeven::testing {

void fuzz_documents(std::string_view bytes) {
  if (const auto contender = unless_refused([&] { return parse_spec(bytes); });
      contender && parse_spec(to_spec(*contender)) != *contender) {
    fail(foreign("A SPEC changed in a round trip."));
  }
  unless_refused([&] { return parse_experiment(bytes); });
  unless_refused([&] { return parse_lesson(bytes); });
  const auto document = unless_refused([&] { return parse_document(bytes); });
  if (!document) return;
  to_html(report_of(*document));
  to_csv(figures_table(*document));
  parse_document(print_document(*document));
  if (const auto* result = std::get_if<Result>(&*document)) {
    figures_table(compare({*result}));
    Replay replay = replay_of(*result);
    for (const RoundDone& round : replay.rounds) add_round(replay.start, round);
    judge(replay.start);
  }
}

}  // namespace breakeven::testing
