#include <cmath>

#include "core/basics/format.h"
#include "core/explain/answer.h"
#include "core/explain/explanation.h"
#include "core/explain/moves.h"
#include "core/explain/observations.h"
#include "core/explain/script_sentences.h"
#include "core/explain/tuning_sentences.h"
#include "core/explain/verdict_sentences.h"
#include "core/lessons/lesson_run.h"
#include "core/measure/judge/doubts.h"
#include "core/measure/judge/verdict.h"
#include "core/reports/report.h"
#include "core/reports/tuning_report.h"

namespace breakeven {
namespace {

// Differences under a fifth are within what repeats of one honest timing show.
constexpr double noticeable = 1.2;

bool has_published(const Lesson& lesson) {
  return std::ranges::any_of(lesson.races, [](const LessonRace& race) { return !race.published.empty(); });
}

// The last choice is the one for "none of these".
std::size_t choice_for(const LessonRun& run, std::size_t contender) {
  const auto& contenders = run.staging.contenders;
  const Note& name =
      run.staging.names[std::ranges::find(contenders, contenders[contender]) - contenders.begin()];
  return std::min<std::size_t>(std::ranges::find(run.staging.choices, name) - run.staging.choices.begin(),
                               run.staging.choices.size() - 1);
}

// "None of them" is an answer only if every race gave one.
std::optional<std::size_t> first_win(const LessonRun& run, Findings& findings) {
  bool decided = true;
  for (std::size_t i = 0; i < run.rows.size(); ++i) {
    const Verdict verdict = run.rows[i].verdict(1);
    const Call call = verdict.call;
    if (call == Call::faster && !decided && run.complete) {
      findings.sentences.insert(
          findings.sentences.begin(),
          worded(
              "An earlier race gave no answer, so the lead may change sooner than at the first clear win."));
    }
    if (call == Call::faster) return i;
    decided &= call == Call::slower || call == Call::tie || (call == Call::unclear && verdict.high < 1);
  }
  return decided ? std::optional(run.staging.choices.size() - 1) : std::nullopt;
}

// The fastest setting must beat every other by the rule of a verdict, each time that it runs.
std::optional<std::size_t> fastest(const LessonRun& run, const LessonRow& row) {
  std::vector<std::size_t> sound;
  for (std::size_t i = 0; i < run.staging.contenders.size(); ++i) {
    if (run.staging.contenders[i].mistake != Mistake::none) continue;
    if (!row.epoch_seconds(i)) return std::nullopt;
    sound.push_back(i);
  }
  if (sound.empty()) return std::nullopt;
  const std::size_t best = std::ranges::min(sound, {}, [&](std::size_t i) { return row.epoch_seconds(i); });
  const auto is_best = [&](std::size_t i) {
    return run.staging.contenders[i] == run.staging.contenders[best];
  };
  bool clear = true;
  for (const std::size_t one : sound) {
    for (const std::size_t other : sound)
      clear &= !is_best(one) || is_best(other) || row.verdict(one, other).call == Call::faster;
  }
  return clear ? choice_for(run, best) : run.staging.choices.size() - 1;
}

Note seeming_time(Mistake mistake, double seconds) {
  if (mistake == Mistake::no_wait) return Note("Without a wait it seems to take {time:seconds}.", seconds);
  if (mistake == Mistake::no_warm_up)
    return Note("Without a warm-up it seems to take {time:seconds}.", seconds);
  return Note("With the loss read at every step it seems to take {time:seconds}.", seconds);
}

Note mistimed_sentence(Mistake mistake, double honest_seconds, double seconds) {
  const double factor = std::max(seconds / honest_seconds, honest_seconds / seconds);
  Note error("That is about right.");
  if (factor >= noticeable)
    error = seconds < honest_seconds ? Note("That is {ratio:ratio}× too little.", factor)
                                     : Note("That is {ratio:ratio}× too much.", factor);
  return sentences({seeming_time(mistake, seconds), error});
}

std::string lead_of(const LessonRun& run, std::size_t race) {
  return run.lesson.races.size() > 1 ? worded(about(term(run.lesson.races[race].title), Note())) : "";
}

// The mistake that is furthest off in any race.
std::optional<std::size_t> most_misleading(const LessonRun& run, Findings& findings) {
  const auto& contenders = run.staging.contenders;
  const auto honest = static_cast<std::size_t>(
      std::ranges::find(contenders, Mistake::none, &Contender::mistake) - contenders.begin());
  std::optional<std::size_t> worst;
  double worst_factor = noticeable;
  for (std::size_t r = 0; r < run.rows.size() && honest < contenders.size(); ++r) {
    const auto truth = run.rows[r].runs.empty() ? std::nullopt : run.rows[r].typical_epochs().at(honest);
    if (!truth) continue;
    if (!worst) worst = run.staging.choices.size() - 1;
    findings.sentences.push_back(lead_of(run, r) +
                                 worded("Timed honestly, {contender} takes {time:seconds} per epoch.",
                                        run.staging.names[honest], *truth));
    for (std::size_t i = 0; i < contenders.size(); ++i) {
      const auto seconds = run.rows[r].epoch_seconds(i);
      if (contenders[i].mistake == Mistake::none || !seconds) continue;
      const double factor = std::max(*seconds / *truth, *truth / *seconds);
      findings.sentences.back() = paragraph(
          {findings.sentences.back(), worded(mistimed_sentence(contenders[i].mistake, *truth, *seconds))});
      if (factor > worst_factor) {
        worst = choice_for(run, i);
        worst_factor = factor;
      }
    }
  }
  return worst;
}

// Races run one after the other and once each, so a lead of under a fifth is no clear one.
std::optional<std::size_t> soonest(const LessonRun& run, Findings& findings) {
  const Descents descents = descents_of(run);
  std::multimap<double, std::size_t> arrivals;
  for (std::size_t i = 0; i < descents.races.size(); ++i) {
    const auto arrival = descents.races[i].arrival;
    if (!arrival && !run.rows[i].runs.empty() && !has_failure(run.rows[i].runs.back()))
      findings.sentences.push_back(
          worded("“{race:term}” trained on too few samples to judge its loss. Give it more time.",
                 run.lesson.races[i].title));
    if (!arrival) continue;
    arrivals.emplace(*arrival, i);
    findings.sentences.push_back(
        worded("“{race:term}” reaches a loss of {loss:figure} after {time:seconds}, and an epoch takes it "
               "{epoch:seconds}.",
               run.lesson.races[i].title, descents.target.value_or(0), *arrival,
               run.rows[i].epoch_seconds(0).value_or(0)));
  }
  if (arrivals.size() < run.lesson.races.size()) return std::nullopt;
  return std::next(arrivals.begin())->first > noticeable * arrivals.begin()->first
             ? arrivals.begin()->second
             : run.staging.choices.size() - 1;
}

// The race in which the second contender does best against the first, if its interval clears the others'.
std::optional<std::size_t> biggest_gain(const LessonRun& run) {
  std::vector<Verdict> verdicts;
  verdicts.reserve(run.rows.size());
  for (const LessonRow& row : run.rows) verdicts.push_back(row.verdict(1));
  if (verdicts.size() < run.lesson.races.size() ||
      std::ranges::count(verdicts, Call::none, &Verdict::call) > 0)
    return std::nullopt;
  const auto best = std::ranges::max_element(verdicts, {}, &Verdict::speedup);
  const auto level =
      std::ranges::count_if(verdicts, [&](const Verdict& other) { return other.high >= best->low; });
  return level > 1 ? verdicts.size() : static_cast<std::size_t>(best - verdicts.begin());
}

// The kind of the kept move that gained the most.
std::optional<std::size_t> best_move(const LessonRun& run, Findings& findings) {
  const Result& result = run.rows.front().runs.back();
  findings.sentences =
      worded(Notes{script_cause(result.contenders.front()), tuning_lead(result), job_sentence(result)});
  std::erase(findings.sentences, "");
  findings.warnings = worded(all_warnings(result));
  findings.patch = what_to_change(result);
  if (const auto failure = first_failure(result)) {
    findings.sentences = {worded(*failure)};
    return std::nullopt;
  }
  if (!proven_gain(result)) return run.staging.choices.size() - 1;
  const TriedMove best =
      std::ranges::max(result.tuning.value_or(Tuning{}).moves, {},
                       [](const TriedMove& move) { return move.kept ? move.speedup : std::nullopt; });
  return stage_of(best) == MoveStage::data ? 0 : 1;
}

// Where the leaders are level, the last may still be clear.
Note straggler(const LessonRun& run) {
  const std::vector<Descent> races = descents_of(run).races;
  const auto last = std::ranges::max_element(races, {}, &Descent::arrival);
  const auto level = std::ranges::count_if(
      races, [&](const Descent& race) { return noticeable * race.arrival.value_or(0) >= last->arrival; });
  return level > 1 ? Note("No clear winner")
                   : Note("“{race:term}” gets there last", run.lesson.races[last - races.begin()].title);
}

Note outcome_of(const LessonRun& run, std::size_t answer) {
  const Staging& staging = run.staging;
  const bool none = answer + 1 == staging.choices.size();
  switch (run.lesson.ask) {
    case Ask::first_win:
      return none ? Note("{contender} wins none of these races", everyday_name(staging.names, 1))
                  : Note("{contender} first wins at “{race:term}”", everyday_name(staging.names, 1),
                         run.lesson.races[answer].title);
    case Ask::most_misleading:
      return none ? Note("No mistake shows on this device")
                  : Note("The worst mistake: {mistake}", choice_title(staging, answer));
    case Ask::soonest:
      return none ? straggler(run) : Note("“{race:term}” gets there first", run.lesson.races[answer].title);
    case Ask::biggest_gain:
      return none ? Note("No clear winner")
                  : Note("{contender} does best on: {race:term}", everyday_name(staging.names, 1),
                         run.lesson.races[answer].title);
    case Ask::best_move: return tuning_headline(run.rows.front().runs.back());
    default:
      return none ? Note("No clear winner") : Note("{contender} is the fastest", staging.choices[answer]);
  }
}

// Each figure is one that the chart shows. Only the last race, the largest as a rule, gets its cause.
void describe_row(const LessonRun& run, std::size_t index, Findings& findings) {
  const LessonRow& row = run.rows[index];
  const std::string lead = lead_of(run, index);
  if (!row.left_out.empty())
    findings.sentences.push_back(
        worded("{race:term} was left out. {reason}", run.lesson.races[index].title, row.left_out));
  if (row.runs.empty() || run.lesson.ask == Ask::best_move) return;
  const Result& result = row.runs.back();
  for (const Note& warning : all_warnings(result)) {
    const bool general = std::ranges::count(result.warnings, warning) > 0;
    add_once(findings.warnings, (general ? "" : lead) + worded(warning));
  }
  if (run.lesson.ask == Ask::most_misleading || run.lesson.ask == Ask::soonest) return;
  const Explanation explanation = explain(result);
  if (result.contenders.size() == 1) findings.sentences.push_back(lead + worded(headline(result).front()));
  for (std::size_t i = 1; i < result.contenders.size(); ++i) {
    const bool repeat =
        result.contenders.size() > 2 && result.contenders[i].contender == result.contenders[i - 1].contender;
    if (repeat) continue;
    const Verdict verdict = row.verdict(i);
    const Duel duel{0, verdict};
    findings.unclear |= verdict.call == Call::unclear;
    findings.sentences.push_back(
        lead + worded(duel.decided() ? Note("{contender} is {ratio:ratio}× faster than {rival} ({interval}).",
                                            result.contenders[duel.winner()].title(), duel.ratio(),
                                            result.contenders[duel.loser()].title(), interval_phrase(verdict))
                      : verdict.call == Call::none ? verdict.reason
                      : verdict.call == Call::tie
                          ? Note("{contender} ties with {rival}.", result.contenders[i].title(),
                                 result.contenders[0].title())
                          : Note("{contender} against {rival}: the times varied too much to call.",
                                 result.contenders[i].title(), result.contenders[0].title())));
  }
  if (explanation.part && index + 1 == run.lesson.races.size() && !has_published(run.lesson)) {
    const auto duel = leading_duel(result);
    if (duel && duel->decided())
      findings.sentences.push_back(lead + worded("{contender} loses the most time on {part}.",
                                                 result.contenders[duel->loser()].title(),
                                                 part_phrase(*explanation.part)));
  }
  for (const std::string& sentence : worded(observations(result)))
    findings.sentences.push_back(lead + sentence);
}

std::optional<std::size_t> answer_to(const LessonRun& run, Findings& findings) {
  switch (run.lesson.ask) {
    case Ask::first_win: return first_win(run, findings);
    case Ask::fastest: return fastest(run, run.rows.front());
    case Ask::soonest: return soonest(run, findings);
    case Ask::biggest_gain: return biggest_gain(run);
    case Ask::best_move: return best_move(run, findings);
    case Ask::most_misleading: break;
  }
  return most_misleading(run, findings);
}

void describe_tensor_cost(const Result& result, Findings& findings) {
  const ContenderResult& first = result.contenders.front();
  if (!first.profile || !first.profile->copy_tensor_seconds || !first.profile->make_tensor_seconds) return;
  const Note costs(
      "On {contender}, torch.ones(1_000_000).to(device) takes {time:seconds}, and torch.ones(1_000_000, "
      "device=device) takes {other_time:seconds}.",
      first.title(), *first.profile->copy_tensor_seconds, *first.profile->make_tensor_seconds);
  const bool on_cpu = first.contender.type() == DeviceType::cpu;
  findings.sentences.push_back(
      worded(sentences({costs, on_cpu ? Note("On the CPU there is nothing to copy.") : Note()})));
}

}  // namespace

Note misjudgement(double honest_seconds, double seconds) {
  const double factor = std::max(seconds / honest_seconds, honest_seconds / seconds);
  if (factor < noticeable) return Note("about right");
  return seconds < honest_seconds ? Note("{ratio:ratio}× too little", factor)
                                  : Note("{ratio:ratio}× too much", factor);
}

Findings findings_of(const LessonRun& run) {
  Findings findings;
  for (std::size_t i = 0; i < run.rows.size(); ++i) describe_row(run, i, findings);
  if (run.rows.empty()) return findings;
  if (!run.staging.cast.contenders.empty() && contains(run.staging.cast.contenders.back(), "parallel=ddp") &&
      run.staging.contenders.back().parallel != Parallel::ddp)
    findings.sentences.push_back(worded("DDP was left out, because it needs a Python with PyTorch."));
  const LessonRow& first = run.rows.front();
  if (run.lesson.tensor_cost && !first.runs.empty()) describe_tensor_cost(first.runs.back(), findings);
  const std::optional<std::size_t> answer = answer_to(run, findings);
  if (!run.complete) return findings;
  const Staging& staging = run.staging;
  // A CPU queues no work, so that none of the mistakes shows on it answers nothing.
  const bool blind =
      run.lesson.ask == Ask::most_misleading && answer == staging.choices.size() - 1 &&
      std::ranges::all_of(staging.contenders, [](const Contender& c) { return c.type() == DeviceType::cpu; });
  findings.headline = worded(blind    ? Note("Without a GPU, these mistakes do not show")
                             : answer ? outcome_of(run, *answer)
                                      : Note("The question stays open"));
  if (blind || !answer) return findings;
  findings.answer = answer;

  if (const auto& expected = staging.cast.expect;
      expected && !contains(in_english(staging.choices[*answer]), *expected))
    findings.surprise = worded(
        "A surprise: the lesson expected “{expected:term}”. What was measured is what counts.", *expected);
  if (findings.surprise.empty()) findings.takeaway = term(run.lesson.takeaway);
  return findings;
}

Notes cautions_of(const LessonRun& run) {
  Notes cautions;
  for (const LessonRow& row : run.rows) {
    for (const Result& result : row.runs) {
      for (const Note& caution : run.complete ? answer_of(result).cautions : Notes()) {
        if (caution != uneven_rounds()) add_once(cautions, caution);  // its chart shows no single epoch
      }
    }
  }
  return cautions;
}

std::optional<double> lesson_figure(const LessonRun& run, std::size_t race, std::size_t contender) {
  const Times times = race < run.rows.size() ? run.rows[race].typical_epochs() : Times();
  const auto seconds = contender < times.size() ? times[contender] : std::nullopt;
  if (!seconds || !has_published(run.lesson)) return seconds;
  const Result& result = run.rows[race].runs.back();
  const ContenderResult& measured = result.contenders[contender];
  const double training = run.rows[race].estimated()
                              ? *seconds * static_cast<double>(result.experiment.epochs)
                              : measured.training_seconds();
  return training + measured.startup_seconds.value_or(0);
}

Table lesson_table(const LessonRun& run) {
  if (run.lesson.ask == Ask::best_move && !run.rows.empty())
    return tuning_tables(run.rows.front().runs.back()).front();
  Table table{{worded("Race")}};
  Names published;
  for (const LessonRace& race : run.lesson.races) {
    for (const auto& [name, seconds] : race.published) add_once(published, name);
  }
  for (const std::string& name : worded(run.staging.names))
    table.header.push_back(published.empty() ? worded("{contender}, per epoch", name)
                                             : worded("{contender}, in all", name));
  for (const std::string& name : published) table.header.push_back(worded("{name} (published)", name));
  for (std::size_t r = 0; r < run.lesson.races.size(); ++r) {
    const LessonRace& race = run.lesson.races[r];
    auto& cells = table.rows.emplace_back(std::vector<TableCell>{term(race.title)});
    for (std::size_t i = 0; i < run.staging.names.size(); ++i) {
      const auto seconds = lesson_figure(run, r, i);
      const bool left_out = r < run.rows.size() && !run.rows[r].left_out.empty();
      cells.emplace_back(seconds    ? format_seconds(*seconds) +
                                          (run.rows[r].estimated() ? worded(" (estimated)") : "")
                         : left_out ? worded("left out")
                                    : "–");
    }
    for (const std::string& name : published)
      cells.emplace_back(race.published.contains(name) ? fmt::format("{} s", race.published.at(name)) : "–");
  }
  return table;
}

}  // namespace breakeven
