#include "core/explain/explanation.h"

#include <cmath>

#include "core/basics/stored.h"
#include "core/explain/moves.h"
#include "core/explain/observations.h"
#include "core/explain/script_sentences.h"
#include "core/measure/judge/doubts.h"
#include "core/measure/judge/verdict.h"

namespace breakeven {
namespace {

struct Sides {
  const ContenderResult* winner = nullptr;
  const ContenderResult* loser = nullptr;
};

// A library that is past the cores' limit shows that the limit is none here, but not why.
std::optional<Note> rates(const Result& result, const ContenderResult& contender) {
  const auto achieved = achieved_gflops(result, contender);
  if (!achieved || !contender.profile || !contender.profile->hardware_gflops) return std::nullopt;
  const double hardware = *contender.profile->hardware_gflops;
  const double library = contender.profile->matrix_gflops;
  if (library > hardware || !are_rates_comparable(result))
    return Note(
        "{contender} trains at {achieved:figure} GFLOP/s. Its matrix library reaches {library:figure}.",
        contender.title(), *achieved, library);
  return Note(
      "{contender} trains at {achieved:figure} GFLOP/s. Its matrix library reaches {library:figure} and its "
      "cores {hardware:figure}, so the step runs at {share:percent} of the hardware's rate.",
      contender.title(), *achieved, library, hardware, *achieved / hardware);
}

void advise(Explanation& explanation, const Result& result, const ContenderResult& subject, Part cause) {
  const Advice advice = advice_for(result, subject, cause);
  const bool is_raced = std::ranges::count(result.experiment.contenders, advice.contender) > 0;
  if (!is_raced || advice.holds_if_raced) explanation.advice = advice.sentence;
  if (is_raced) return;
  explanation.try_this = advice.contender;
  explanation.change = {static_cast<std::size_t>(&subject - result.contenders.data()),
                        result.contenders.size(), advice.change};
}

void find_script_cause(Explanation& explanation, const Result& result, const ContenderResult& subject) {
  explanation.cause = script_cause(subject);
  if (!explanation.cause.empty() && result.contenders.size() > 1)
    explanation.cause = about(subject.title(), explanation.cause);
  explanation.subject = static_cast<std::size_t>(&subject - result.contenders.data());
  const std::optional<Activity> activity = main_activity(subject);
  if (activity == Activity::loader && result.length.samples)
    advise(explanation, result, subject, Part::feeding);
  if (activity == Activity::optimizer) advise(explanation, result, subject, Part::optimizer);
}

Part largest_of(const StepParts& parts) {
  return std::ranges::max_element(parts, {}, [](const auto& each) { return each.second; })->first;
}

// Whoever sees a GPU win narrowly asks why it does not win by more.
bool blame_the_loader(Explanation& explanation, const Result& result, const ContenderResult& loser,
                      const ContenderResult& winner) {
  constexpr double hidden_lead = 1.25;  // by so much more the winner would lead without the loader
  StepParts slower = step_parts(result, loser);
  StepParts faster = step_parts(result, winner);
  if (!winner.gpu || loser.gpu || slower.empty() || faster.empty()) return false;
  const double slower_share = slower[Part::feeding] / total_of(slower);
  const double faster_share = faster[Part::feeding] / total_of(faster);
  if (faster_share < 0.5 || slower_share < 0.33 || (1 - slower_share) < hidden_lead * (1 - faster_share))
    return false;
  explanation.cause = Note(
      "The lead is no larger because both wait for the data loader: {time:seconds} of each step on "
      "{contender}, {rival_time:seconds} on {rival}.",
      faster[Part::feeding], winner.title(), slower[Part::feeding], loser.title());
  explanation.part = Part::feeding;
  if (const auto sentence = rates(result, loser)) explanation.details.push_back(*sentence);
  advise(explanation, result, winner, Part::feeding);
  return true;
}

// With a winner, the cause is what costs the loser the most extra time. Without, it is the largest share.
void find_cause(Explanation& explanation, const Result& result, const ContenderResult& subject,
                const ContenderResult* winner) {
  if (is_script(result.experiment)) {
    find_script_cause(explanation, result, subject);
    return;
  }
  const StepParts own = step_parts(result, subject);
  if (winner != nullptr && winner->plan.precision != subject.plan.precision &&
      lacks_arithmetic(machine_of(result, subject), subject.plan)) {
    explanation.cause = Note(
        "This processor has no {precision} arithmetic, so {contender} converts every number and gains "
        "nothing. Use fp32.",
        name_of(subject.plan.precision), subject.title());
    advise(explanation, result, subject, Part::arithmetic);
    return;
  }
  if (!subject.profile || own.empty()) return;
  if (winner != nullptr && blame_the_loader(explanation, result, subject, *winner)) return;
  StepParts rival = winner != nullptr ? step_parts(result, *winner) : StepParts();
  const bool compared = !rival.empty();
  const auto [part, seconds] =
      *std::ranges::max_element(own, {}, [&](const auto& each) { return each.second - rival[each.first]; });
  if (winner != nullptr && winner->profile && compared) {
    // Scaling to the race's times alone makes gaps, so the profiles themselves must show this one.
    const double profiled =
        profiled_parts(*subject.profile).at(part) - profiled_parts(*winner->profile).at(part);
    if ((profiled < 0.02 * subject.profile->step_seconds && !subject.profile->loader_start_seconds) ||
        seconds <= rival[part]) {
      explanation.cause =
          Note("No part of a step took clearly longer on {contender} when the phases were measured.",
               subject.title());
      return;
    }
    explanation.cause = Note(
        "The largest gap is in {part}: {time:seconds} of each step on {contender}, {rival_time:seconds} on "
        "{rival}.",
        part_phrase(part), seconds, subject.title(), rival[part], winner->title());
    if (winner->gpu && (part == Part::arithmetic || part == Part::optimizer))
      explanation.details.push_back(
          Note("{contender} computes while its next operations are queued, so some of its arithmetic counts "
               "as fixed overhead.",
               winner->title()));
  } else {
    explanation.cause =
        Note("{contender} spends the most on {part}: {time:seconds} in a step of {step:seconds}.",
             subject.title(), part_phrase(part), seconds, total_of(own));
  }
  if (part == Part::arithmetic && has_slow_library(result, subject))
    explanation.cause =
        Note("{cause} Its matrix library is far below what the cores can do.", explanation.cause);
  if (const auto sentence = rates(result, subject)) explanation.details.push_back(*sentence);
  explanation.part = part;
  // On one device, mending the loser would only lead to what the winner has already.
  if (winner != nullptr && compared && winner->plan.devices == subject.plan.devices &&
      winner->plan.precision == subject.plan.precision) {
    advise(explanation, result, *winner, largest_of(rival));
  } else {
    advise(explanation, result, subject, part);
  }
}

// What the winner's start-up costs beyond the loser's, and what each of its epochs saves.
struct Outlay {
  explicit Outlay(const Result& result, const Sides& duel)
      : extra(duel.winner->startup_seconds.value_or(0) - duel.loser->startup_seconds.value_or(0)),
        saved(epoch_seconds(result, *duel.loser).value_or(0) -
              epoch_seconds(result, *duel.winner).value_or(0)) {}
  [[nodiscard]] std::int64_t epochs_to_repay() const {
    return std::llround(std::min(std::ceil(extra / saved), 1e15));
  }

  double extra;
  double saved;
};

std::optional<Note> repayment(const Result& result, const Sides& duel) {
  const Outlay outlay(result, duel);
  if (!duel.winner->startup_seconds || !duel.loser->startup_seconds || outlay.saved <= 0) return std::nullopt;
  if (outlay.extra <= 0)
    return Note("{contender} also starts sooner, so it leads from the first step.", duel.winner->title());
  if (outlay.extra <= outlay.saved)
    return Note("{contender} takes {time:seconds} longer to start, and repays that within the first epoch.",
                duel.winner->title(), outlay.extra);
  return Note("{contender} takes {time:seconds} longer to start, and repays that after {epochs:#epoch}.",
              duel.winner->title(), outlay.extra, outlay.epochs_to_repay());
}

std::optional<Note> time_to_loss(const Sides& duel) {
  if (duel.winner->epochs.empty() || duel.loser->epochs.empty()) return std::nullopt;
  const auto best = [](const ContenderResult& c) {
    return std::ranges::min(c.epochs, {}, &Epoch::loss).loss;
  };
  const double target = std::max(best(*duel.winner), best(*duel.loser));
  const auto seconds = [&](const ContenderResult& contender) {
    double total = contender.startup_seconds.value_or(0);
    for (const Epoch& epoch : contender.epochs) {
      total += epoch.seconds;
      if (epoch.loss <= target) break;
    }
    return total;
  };
  return Note(
      "With start-up, a loss of {loss:figure} takes {time:seconds} on {contender} and {rival_time:seconds} "
      "on {rival}.",
      target, seconds(*duel.winner), duel.winner->title(), seconds(*duel.loser), duel.loser->title());
}

}  // namespace

std::optional<std::int64_t> compiling_repaid(const Result& result, const Duel& duel) {
  const ContenderResult& winner = result.contenders.at(duel.winner());
  if (!duel.decided() || winner.plan.step != Step::compiled) return std::nullopt;
  const Outlay outlay(result, {&winner, &result.contenders.at(duel.loser())});
  if (outlay.saved <= 0 || outlay.extra <= 0) return std::nullopt;
  return outlay.epochs_to_repay();
}

std::optional<double> achieved_gflops(const Result& result, const ContenderResult& contender) {
  const auto seconds = epoch_seconds(result, contender);
  if (!seconds || *seconds <= 0 || contender.mistimed() || !result.model.flops) return std::nullopt;
  return *result.model.flops * static_cast<double>(result.data.shape.count) / *seconds / 1e9;
}

Explanation explain(const Result& result) { return explain(result, leading_duel(result)); }

Explanation explain(const Result& result, const std::optional<Duel>& duel) {
  Explanation explanation;
  const auto add = [&](const std::optional<Note>& sentence) {
    if (sentence) explanation.details.push_back(*sentence);
  };
  if (duel && duel->decided()) {
    const Sides sides{&result.contenders.at(duel->winner()), &result.contenders.at(duel->loser())};
    find_cause(explanation, result, *sides.loser, sides.winner);
    if (const ContenderResult* warm = sides.winner->warm_device ? sides.winner : sides.loser;
        warm->warm_device) {
      add(
          Note("{contender} found its device started by earlier work, so a new program would take longer to "
               "start.",
               warm->title()));
    } else if (!is_script(result.experiment)) {
      add(repayment(result, sides));
      add(time_to_loss(sides));
    }
  } else {
    const auto sound =
        std::find_if(result.contenders.rbegin(), result.contenders.rend(),
                     [&](const ContenderResult& contender) { return !objection(result, contender); });
    if (sound != result.contenders.rend()) find_cause(explanation, result, *sound, nullptr);
  }
  std::ranges::for_each(observations(result), add);
  std::ranges::for_each(script_details(result), add);
  return explanation;
}

}  // namespace breakeven
