#include <gtest/gtest.h>

#include <random>

#include "core/basics/statistics.h"
#include "core/files/documents.h"
#include "core/files/forms.h"
#include "core/measure/answer.h"
#include "core/measure/doubts.h"
#include "core/wording/wording.h"
#include "tests/support/scripted.h"

namespace breakeven::testing {
namespace {

// Each process has luck of its own, and each round some more. With `bursts`, a round in five takes far
// longer.
struct LuckyWorld : ScriptedWorld {
  LuckyWorld(double speedup, double luck, bool bursts = false) {
    for (const auto& [device, step] : {std::pair("cpu", 0.05), {"cuda:0", 0.05 / speedup}}) {
      scripts[device].seconds = [this, pace = step, luck, bursts,
                                 lucks = std::map<int, double>()](const Moment&) mutable {
        if (!lucks.contains(processes)) lucks[processes] = std::exp(luck * normal());
        return pace * lucks[processes] * std::exp(0.04 * normal()) * (bursts && random() % 10 == 0 ? 2.5 : 1);
      };
    }
  }

  // The standard leaves the numbers of its own distribution to each library.
  double normal() {
    double sum = -6;
    for (int i = 0; i < 12; ++i) sum += static_cast<double>(random()) / 4294967296.0;
    return sum;
  }
  Verdict verdict(const char* trials) {
    return race(experiment_on({"cpu", "cuda:0"}, {{"trials", trials}, {"epochs", "1"}})).verdicts.at(0);
  }

  std::mt19937 random{
      16};  // NOLINT(cert-msc32-c,cert-msc51-cpp,bugprone-random-generator-seed): a seeded test
};

TEST(Trials, WithFiveTheNextRunFallsInsideAndWithOneItOftenDoesNot) {
  for (const bool bursts : {false, true}) {
    LuckyWorld world(2, 0.025, bursts);
    int held = 0;
    int held_by_one = 0;
    std::vector<double> widths;
    for (int run = 0; run < 200; ++run) {
      const Verdict five = world.verdict("5");
      const Verdict one = world.verdict("1");
      const Verdict next = world.verdict("1");
      held += five.low <= next.speedup && next.speedup <= five.high ? 1 : 0;
      held_by_one += one.low <= next.speedup && next.speedup <= one.high ? 1 : 0;
      widths.push_back(std::sqrt(five.high.value_or(9) / five.low.value_or(1)) - 1);
    }
    EXPECT_GE(held, 184) << bursts;
    EXPECT_LT(held_by_one, 160) << bursts;
    EXPECT_LT(median(widths), bursts ? 0.3 : 0.15);
  }
}

TEST(Trials, EqualsGetNoWinnerAndATrueLeadOfAThirdIsCalled) {
  LuckyWorld equal(1, 0.03);
  LuckyWorld ahead(1.3, 0.03);
  int false_winners = 0;
  int called = 0;
  for (int run = 0; run < 200; ++run) {
    false_winners += Duel{0, equal.verdict("5")}.decided() ? 1 : 0;
    called += ahead.verdict("5").call == Call::faster ? 1 : 0;
  }
  EXPECT_LE(false_winners, 2);
  EXPECT_GE(called, 180);
}

TEST(Trials, TheWordingAndTheFileSayWhichKindOfIntervalItIs) {
  LuckyWorld world(2, 0.02);
  for (const int trials : {1, 2, 3}) {
    const Result result = world.race(experiment_on({"cpu", "cuda:0"}, {{"trials", std::to_string(trials)}}));
    EXPECT_EQ(result.verdicts[0].trials, trials);
    EXPECT_TRUE(contains(in_english(answer_of(result).small_print),
                         trials < 3 ? "for this run" : "for the next run, from 3 trials"));
    EXPECT_TRUE(contradictions(result).empty());
    EXPECT_EQ(to_value(result)["verdicts"][0]["covers"], trials < 3 ? "this run" : "next run");
    EXPECT_EQ(from_value<Result>(to_value(result)), result);
  }
  EXPECT_EQ(world.processes, 6);
}

TEST(Trials, AWinThatTrialsConfirmIsNotDoubtedForTheDriftOfTheRace) {
  ScriptedWorld world;
  for (const auto& [device, step] : {std::pair("cpu", 0.03), {"cuda:0", 0.02}})
    world.scripts[device].seconds = [pace = step](const Moment& m) {
      return m.step < 250 ? pace : 1.6 * pace;
    };
  for (const auto& [trials, doubts] : {std::pair("1", 1), {"5", 0}}) {
    const Result result = world.race(experiment_on({"cpu", "cuda:0"}, {{"trials", trials}}));
    EXPECT_EQ(std::ranges::count(answer_of(result).cautions, "answer:busy", &Note::code), doubts) << trials;
    EXPECT_FALSE(result.contenders[0].warnings.empty());
  }
}

TEST(Trials, ALeadInEveryTrialIsSaidEvenIfTheNextRunIsOpen) {
  ScriptedWorld world;
  world.scripts["cpu"].seconds = [&](const Moment&) { return 0.01 + (0.001 * world.processes); };
  const Result result = world.race(experiment_on({"cpu", "cuda:0"}, {{"trials", "5"}}));
  EXPECT_EQ(result.verdicts[0].call, Call::unclear);
  EXPECT_EQ(in_english(answer_of(result).headline), "The GPU led in all 5 trials");
}

TEST(Trials, AStopOrAFailureKeepsTheRaceAndTheTrialsSoFar) {
  for (const bool stops : {true, false}) {
    ScriptedWorld world;
    world.on_step = [&](const Moment&, Control& control) {
      if (world.processes == 3) stops ? control.request_stop() : fail(foreign("Gone."));
    };
    const Result result = world.race(experiment_on({"cpu", "cuda:0"}, {{"trials", "5"}}));
    EXPECT_EQ(result.status, Status::finished);
    EXPECT_EQ(result.verdicts[0].trials, 2);
    EXPECT_EQ(std::ranges::count(result.warnings, "race:trial-failed", &Note::code), stops ? 0 : 1);
  }
}

TEST(OtherPrograms, AreNoticedButOurOwnHelpersAreNotTakenForThem) {
  ScriptedWorld world;
  world.others_busy = [](double now) { return 0.8 * now; };
  const Experiment experiment = experiment_on({"cpu", "cuda:0"});
  const Notes cautions = answer_of(world.race(experiment)).cautions;
  ASSERT_EQ(cautions.size(), 1U);
  EXPECT_TRUE(contains(in_english(cautions[0]), "Other programs kept 0.8 of"));
  world.scripts["cpu"].helper_cores = 1.5;
  EXPECT_TRUE(world.race(experiment).warnings.empty());
}

}  // namespace
}  // namespace breakeven::testing
