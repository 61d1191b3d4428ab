#include "core/measure/answer.h"

#include <cmath>
#include <set>

#include "core/measure/doubts.h"
#include "core/measure/energy.h"
#include "core/measure/hardware_doubts.h"

namespace breakeven {
namespace {

const Notes* notes_in(const Note& note, std::size_t value) {
  const Notes* notes = value < note.args.size() ? std::get_if<Notes>(&note.args[value]) : nullptr;
  return notes == nullptr || notes->empty() ? nullptr : notes;
}

Note without_details(const Note& name) {
  return name.code == "name:detailed" && notes_in(name, 0) != nullptr ? notes_in(name, 0)->front() : name;
}

// By how much a warning says that rounds strayed, as the logarithm of a factor.
double disturbance(const Note& warning) {
  const auto* size = warning.args.empty() ? nullptr : std::get_if<double>(warning.args.data());
  if (size == nullptr || (warning.code != "doubt:noise" && !warning.code.starts_with("doubt:drift-")))
    return 0;
  return std::abs(std::log1p(warning.code == "doubt:drift-faster" ? -*size : *size));
}

// The rest concern start-up, the split of a step, or how to go faster. Nothing tells how grave a warning is
// that has only its English, so that counts too.
bool may_change_answer(const Note& warning) {
  static const std::set<std::string> codes{slept_code,
                                           other_race_code,
                                           "race:other-program",
                                           "plan:as-tuned",
                                           "race:losses-not-checked",
                                           "race:random-not-checked",
                                           "data:sorted",
                                           "doubt:short-rounds",
                                           "doubt:new-sizes",
                                           "doubt:battery",
                                           "doubt:low-power-mode",
                                           "doubt:debug-build",
                                           "doubt:emulated",
                                           "race:trial-failed",
                                           "map:revisit-failed",
                                           "hardware:rosetta",
                                           "hardware:full-card",
                                           "hardware:mps-cache",
                                           "engine:fell-back",
                                           "opencl:tuning-skipped",
                                           "plan:not-applied",
                                           "legacy"};
  return codes.contains(warning.code);
}

Notes cautions_of(const Result& result, const std::optional<Duel>& duel) {
  Notes cautions = contradictions(result);
  double strayed = 0;
  for (std::size_t i = 0; i < result.contenders.size(); ++i) {
    const ContenderResult& contender = result.contenders[i];
    if (const auto problem = objection(result, contender); problem && !contender.mistimed())
      cautions.push_back(*problem);
    if (duel && i != duel->against && i != duel->rival()) continue;
    for (const Note& warning : contender.warnings) {
      strayed = std::max(strayed, disturbance(warning));
      if (may_change_answer(warning)) cautions.push_back(Note("name:leading", contender.title(), warning));
    }
  }
  std::ranges::copy(grave_warnings(result), std::back_inserter(cautions));
  // A wide lead outlasts some noise, and an interval for the next run has taken it in.
  const bool confirmed = duel && duel->decided() && duel->verdict.covers_next_run;
  if (!confirmed &&
      strayed > std::max(std::log(1.25), duel && duel->decided() ? std::log(duel->ratio()) / 2 : 0)) {
    cautions.emplace_back("answer:busy");
  } else if (duel) {
    const ContenderResult& first = result.contenders[duel->against];
    const ContenderResult& rival = result.contenders[duel->rival()];
    const Trial race = trials_of(result, first, rival).front();
    if (belies(duel->verdict, epoch_seconds(result, first).value_or(0),
               epoch_seconds(result, rival).value_or(0)) ||
        (!race.first.empty() && belies(duel->verdict, race.total_ratio(), 1)))
      cautions.emplace_back("answer:uneven");
  }
  return cautions;
}

void name_winner(Answer& answer, const Result& result, const Duel& duel) {
  const Notes names = titles_of(result);
  const Note winner = everyday_name(names, duel.winner());
  answer.brief = Note("answer:brief", short_names(names)[duel.winner()], duel.ratio());
  answer.small_print = interval_phrase(duel.verdict);
  if (!duel.verdict.covers_next_run) answer.small_print = Note("interval:this-run", answer.small_print);
  if (winner == names[duel.winner()]) {
    answer.headline = names.size() == 2
                          ? Note("answer:faster", winner, duel.ratio())
                          : Note("answer:faster-than", winner, duel.ratio(), names[duel.loser()]);
    return;
  }
  const bool gpu_won = result.contenders[duel.winner()].gpu;
  answer.headline =
      gpu_won ? Note("answer:gpu-faster", duel.ratio()) : Note("answer:cpu-faster", duel.ratio());
  if (is_handicapped(result.contenders[duel.loser()]))
    answer.headline = Note("answer:gpu-faster-than-untuned", duel.ratio());
  answer.small_print = Note(
      "answer:by-route", result.contenders[gpu_won ? duel.winner() : duel.loser()].route, answer.small_print);
}

// The next run may still go either way, and the interval beside it says so.
void name_steady_leader(Answer& answer, const Result& result, const Duel& duel) {
  if (duel.verdict.call != Call::unclear || !duel.verdict.covers_next_run ||
      duel.verdict.trial_speedups.empty())
    return;
  const auto [least, most] = std::ranges::minmax(duel.verdict.trial_speedups);
  if (least < faster_from && most > slower_from) return;
  answer.headline =
      Note("answer:led-all-trials", everyday_name(titles_of(result), least > 1 ? duel.rival() : duel.against),
           duel.verdict.trials);
}

Note outcome_of(const Change& change, const Note& name, const Duel& duel) {
  switch (duel.verdict.call) {
    case Call::faster: return Note("answer:helped", change.what, name, duel.ratio());
    case Call::slower: return Note("answer:hurt", change.what, name, duel.ratio());
    case Call::tie: return Note("answer:no-change", change.what, name);
    default: return Note("answer:unclear-change", change.what);
  }
}

}  // namespace

Answer answer_of(const Result& result, const std::optional<Change>& change) {
  const bool changed = change && change->to < result.contenders.size();
  Answer answer{.duel = changed ? duel_between(result, change->from, change->to) : leading_duel(result)};
  answer.explanation = explain(result, answer.duel);
  answer.cause = answer.explanation.cause;
  answer.energy = energy_sentence(result);
  for (const Note& warning : result.warnings) {
    if (warning.code.starts_with("energy:")) answer.energy = warning;
  }
  answer.cautions = cautions_of(result, answer.duel);
  if (!answer.duel) {
    answer.headline = answer.brief = headline(result).front();
  } else if (const Duel duel = *answer.duel; duel.verdict.call == Call::none) {
    answer.headline = answer.brief = Note("answer:none");
    answer.cause = duel.verdict.reason;
  } else {
    const Note first = result.contenders[duel.against].title();
    answer.headline = answer.brief =
        duel.verdict.call == Call::tie ? Note("answer:tie") : Note("answer:unclear");
    answer.small_print = Note(duel.verdict.covers_next_run ? "answer:range-next" : "answer:range",
                              result.contenders[duel.rival()].title(), duel.verdict.low.value_or(1),
                              duel.verdict.high.value_or(1), first);
    if (duel.decided()) name_winner(answer, result, duel);
    name_steady_leader(answer, result, duel);
    if (const Note repaid = compiling_repaid(result, duel); !repaid.empty())
      answer.small_print = Note("answer:and-then", answer.small_print, repaid);
    if (changed) answer.headline = outcome_of(*change, first, duel);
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

Notes titles_of(const Result& result) {
  Notes titles;
  std::ranges::transform(result.contenders, std::back_inserter(titles), &ContenderResult::title);
  return titles;
}

Notes short_names(const Notes& names) {
  Notes stems;
  std::ranges::transform(names, std::back_inserter(stems), without_details);
  Notes result;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const auto alike = std::ranges::count(stems, stems[i]);
    const Notes* details = stems[i] == names[i] ? nullptr : notes_in(names[i], 1);
    result.push_back(alike == 1                                         ? stems[i]
                     : alike == std::ssize(names) && details != nullptr ? Note("list:commas", *details)
                                                                        : names[i]);
  }
  return result;
}

Note everyday_name(const Notes& names, std::size_t index) {
  if (names.size() != 2) return names.at(index);
  const std::string own = without_details(names.at(index)).code;
  const std::string other = without_details(names[1 - index]).code;
  return own == "name:gpu" && other == "name:cpu"   ? Note("answer:the-gpu")
         : own == "name:cpu" && other == "name:gpu" ? Note("answer:the-cpu")
                                                    : names[index];
}

}  // namespace breakeven
