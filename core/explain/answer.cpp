#include "core/explain/answer.h"

#include <cmath>
#include <set>

#include "core/basics/stored.h"
#include "core/explain/energy_sentence.h"
#include "core/explain/script_sentences.h"
#include "core/explain/tuning_sentences.h"
#include "core/explain/verdict_sentences.h"
#include "core/measure/judge/doubts.h"
#include "core/measure/judge/hardware_doubts.h"
#include "core/measure/map/cell_race.h"
#include "core/measure/race/energy.h"

namespace breakeven {
namespace {

bool may_change_answer(const Note& warning) { return severity_of(warning) == Severity::caution; }

Notes cautions_of(const Result& result, const std::optional<Duel>& duel) {
  Notes cautions = contradictions(result);
  double strayed = 0;
  for (std::size_t i = 0; i < result.contenders.size(); ++i) {
    const ContenderResult& contender = result.contenders[i];
    if (const auto problem = objection(result, contender); problem && !contender.mistimed())
      cautions.push_back(*problem);
    if (duel && i != duel->against && i != duel->rival()) continue;
    strayed = std::max(strayed, unsteadiness(result, contender));
    for (const Note& warning : contender.warnings) {
      if (may_change_answer(warning)) cautions.push_back(about(contender.title(), warning));
    }
  }
  std::ranges::copy(grave_warnings(result), std::back_inserter(cautions));
  if (const auto unseen = unseen_epoch_end(result)) cautions.push_back(*unseen);
  // A wide lead outlasts some noise, and an interval for the next run has taken it in.
  const bool confirmed = duel && duel->decided() && duel->verdict.covers_next_run;
  if (!confirmed &&
      strayed > std::max(std::log(1.25), duel && duel->decided() ? std::log(duel->ratio()) / 2 : 0)) {
    cautions.push_back(
        Note("The computer was busy or changed its pace, so the answer may be wrong. Close other programs "
             "and race again."));
  } else if (duel && !is_race_of_cell(result)) {
    const ContenderResult& first = result.contenders[duel->against];
    const ContenderResult& rival = result.contenders[duel->rival()];
    const PairedRounds race = paired_rounds(trial_of(result), duel->against, duel->rival());
    if (belies(duel->verdict, epoch_seconds(result, first).value_or(0),
               epoch_seconds(result, rival).value_or(0)) ||
        (!race.first.empty() && belies(duel->verdict, race.total_ratio(), 1)))
      cautions.push_back(uneven_rounds());
  }
  return cautions;
}

void name_winner(Answer& answer, const Result& result, const Duel& duel) {
  const ContenderNames names = titles_of(result);
  const Note winner = everyday_name(names, duel.winner());
  answer.brief = Note("{winner} {ratio:ratio}× faster", short_names(names)[duel.winner()], duel.ratio());
  answer.small_print = interval_phrase(duel.verdict);
  if (!duel.verdict.covers_next_run) answer.small_print = Note("{range} for this run", answer.small_print);
  if (!is_cpu_against_gpu(names)) {
    answer.headline = names.size() == 2 ? Note("{winner} is {ratio:ratio}× faster", winner, duel.ratio())
                                        : Note("{winner} is {ratio:ratio}× faster than {loser}", winner,
                                               duel.ratio(), names[duel.loser()]);
    return;
  }
  const bool gpu_won = result.contenders[duel.winner()].gpu;
  answer.headline = gpu_won ? Note("The GPU is {ratio:ratio}× faster", duel.ratio())
                            : Note("The CPU is {ratio:ratio}× faster", duel.ratio());
  if (is_handicapped(result.contenders[duel.loser()]))
    answer.headline = Note("The GPU is {ratio:ratio}× faster than the untuned CPU", duel.ratio());
  const std::string& route = result.contenders[gpu_won ? duel.winner() : duel.loser()].route;
  answer.small_print = listed({Note("through {route}", route), answer.small_print});
}

// The next run may still go either way, and the interval beside it says so.
void name_steady_leader(Answer& answer, const Result& result, const Duel& duel) {
  if (duel.verdict.call != Call::unclear || !duel.verdict.covers_next_run ||
      duel.verdict.trial_speedups.empty())
    return;
  const auto [least, most] = std::ranges::minmax(duel.verdict.trial_speedups);
  if (least < faster_from && most > slower_from) return;
  answer.headline =
      Note("{contender} led in all {trials} trials",
           everyday_name(titles_of(result), least > 1 ? duel.rival() : duel.against), duel.verdict.trials);
}

Note outcome_of(const Change& change, const Name& name, const Duel& duel) {
  switch (duel.verdict.call) {
    case Call::faster:
      // A change may also alter what the name says, such as its threads.
      if (name.kind == NameKind::cpu && !name.details.empty())
        return Note("With {change}, it is {ratio:ratio}× faster than {contender}", change.what, duel.ratio(),
                    name);
      return Note("With {change}, {contender} is {ratio:ratio}× faster", change.what, name, duel.ratio());
    case Call::slower:
      return Note("With {change}, {contender} is {ratio:ratio}× slower", change.what, name, duel.ratio());
    case Call::tie: return Note("With {change}, {contender} is no faster", change.what, name);
    default: return Note("It is unclear whether {change} helped", change.what);
  }
}

}  // namespace

Answer answer_of(const Result& result, const std::optional<Change>& change) {
  const bool changed = change && change->to < result.contenders.size();
  Answer answer{.duel = changed ? duel_between(result, change->from, change->to) : leading_duel(result)};
  answer.explanation = explain(result, answer.duel);
  answer.cause = answer.explanation.cause;
  answer.energy = energy_sentence(result);
  answer.job = job_sentence(result);
  for (const Note& warning : result.warnings) {
    if (has_code(warning, "energy:no-meter") || has_code(warning, "energy:still")) answer.energy = warning;
  }
  answer.cautions = cautions_of(result, answer.duel);
  if (!answer.duel) {
    answer.headline = answer.brief = headline(result).front();
  } else if (const Duel duel = *answer.duel; duel.verdict.call == Call::none) {
    answer.headline = answer.brief = Note("No verdict");
    answer.cause = duel.verdict.reason;
  } else {
    const Name first = result.contenders[duel.against].title();
    answer.headline = answer.brief =
        duel.verdict.call == Call::tie ? Note("It is a tie") : Note("No clear winner");
    const Note rival = result.contenders[duel.rival()].title();
    const double low = duel.verdict.low.value_or(1);
    const double high = duel.verdict.high.value_or(1);
    answer.small_print =
        duel.verdict.covers_next_run
            ? Note(
                  "{contender} has {low:ratio} to {high:ratio} times the speed of {rival} (95% interval for "
                  "the next run)",
                  rival, low, high, first)
            : Note("{contender} has {low:ratio} to {high:ratio} times the speed of {rival} (95% interval)",
                   rival, low, high, first);
    if (duel.decided()) name_winner(answer, result, duel);
    name_steady_leader(answer, result, duel);
    if (const auto epochs = compiling_repaid(result, duel))
      answer.small_print =
          Note("{interval}; compiling pays after {epochs:#epoch}", answer.small_print, *epochs);
    if (changed) answer.headline = outcome_of(*change, first, duel);
  }
  if (result.tuning) {
    answer.headline = answer.brief = tuning_headline(result);
    answer.cause = tuning_lead(result);
    answer.explanation.try_this.reset();
    answer.explanation.subject = 0;
    if (!proven_gain(result)) answer.small_print = {};
  }
  std::erase_if(answer.cautions,
                [&](const Note& note) { return note == answer.cause || note == answer.headline; });
  return answer;
}

Notes grave_warnings(const Record& record) {
  Notes grave;
  std::ranges::copy_if(record.warnings, std::back_inserter(grave), may_change_answer);
  return grave;
}

Note uneven_rounds() {
  return Note(
      "Some rounds were disturbed, so single epochs differ by another factor than the verdict, which "
      "compares round by round.");
}

}  // namespace breakeven
