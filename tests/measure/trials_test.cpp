#include <gtest/gtest.h>

#include <random>

#include "core/basics/statistics.h"
#include "core/basics/stored.h"
#include "core/basics/wording.h"
#include "core/explain/answer.h"
#include "core/files/documents.h"
#include "core/files/forms.h"
#include "core/measure/judge/doubts.h"
#include "tests/support/scratch.h"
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
    EXPECT_EQ(contains(worded(sentences(answer_of(result).cautions)), "The computer was busy"), doubts > 0)
        << trials;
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

TEST(Trials, AStopKeepsTheRaceAndTheTrialsSoFarAndSaysSo) {
  ScriptedWorld world;
  world.on_step = [&](const Moment&, Control& control) {
    if (world.processes == 3) control.request_stop();
  };
  const Result result = world.race(experiment_on({"cpu", "cuda:0"}, {{"trials", "5"}}));
  EXPECT_EQ(result.status, Status::finished);
  EXPECT_EQ(result.verdicts[0].trials, 2);
  EXPECT_EQ(result.warnings, Names{"The trials were stopped after 2 of 5."});
}

TEST(Trials, AContenderThatCrashesOrDisagreesInOneHasFailedAndWinsNothing) {
  using Loss = std::function<float(float)>;
  for (const auto& [spoil, words] : std::vector<std::pair<Loss, std::string>>{
           {[](float) -> float { fail(foreign("Gone.")); }, "GPU (CUDA) failed: In trial 3: Gone."},
           {[](float) { return NAN; }, "stopped being a number"},
           {[](float loss) { return 2 * loss; }, "differ from the CPU's"}}) {
    ScriptedWorld world;
    world.scripts["cuda:0"] = steady(0.001);
    world.scripts["cuda:0"].loss = [&world, change = spoil](const Moment& m) {
      return world.processes == 3 ? change(Script().loss(m)) : Script().loss(m);
    };
    const Result result = world.race(experiment_on({"cpu", "cuda:0"}, {{"trials", "5"}}));
    EXPECT_EQ(result.status, Status::failed);
    EXPECT_EQ(result.verdicts[0].call, Call::none);
    EXPECT_HAS(first_failure(result), words);
    EXPECT_EQ(result.contenders[0].status, Status::finished);
    EXPECT_EQ(world.processes, 3);
  }
}

TEST(Trials, OneWhoseContendersAgreeOnOtherLossesThanTheRacesIsNotCounted) {
  ScriptedWorld world;
  for (const char* device : {"cpu", "cuda:0"})
    world.scripts[device].loss = [&](const Moment& m) {
      return static_cast<float>(world.processes) * Script().loss(m);
    };
  const Result result = world.race(experiment_on({"cpu", "cuda:0"}, {{"trials", "2"}}));
  EXPECT_HAS(first_failure(result), "differ from those of the race by 100%");
  EXPECT_TRUE(result.contenders[0].repeats.empty());
}

TEST(Trials, ANoisySecondOneThatAgreesLeavesAClearWinClear) {
  ScriptedWorld world;
  world.scripts["cpu"].seconds = [&](const Moment& m) {
    return 0.012 * (world.processes == 1 ? 1 : std::array{0.75, 1.0, 1.25}[m.step / 10 % 3]);
  };
  const Verdict verdict = world.race(experiment_on({"cpu", "cuda:0"}, {{"trials", "2"}})).verdicts.at(0);
  EXPECT_EQ(verdict.trials, 2);
  EXPECT_EQ(verdict.call, Call::faster);
}

TEST(Trials, WhatGoesWrongOnlyInOneIsWarnedOf) {
  ScriptedWorld world;
  world.on_step = [&](const Moment&, Control&) {
    world.scripts["cuda:0"].startup = {.mixed = true, .warnings = {coded("engine:fell-back", "aten::sort")}};
  };
  const Result result = world.race(experiment_on({"cpu", "cuda:0"}, {{"trials", "3"}}));
  EXPECT_TRUE(result.contenders[1].mixed);
  EXPECT_HAS(all_of(answer_of(result).cautions), "aten::sort");
}

TEST(Trials, AreLeftOutWhereTheHelpersCopiesOfTheDataWouldNotFit) {
  ScriptedWorld world;
  world.free_memory = 1'000'000'000;
  const Result result = world.race(
      experiment_on({"cpu", "cuda:0"}, {{"samples", "600000"}, {"sample-seconds", "1"}, {"trials", "3"}}));
  EXPECT_EQ(result.verdicts[0].trials, 1);
  EXPECT_HAS(all_of(answer_of(result).cautions), "The trials ended early");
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

TEST(Trials, EachKeepsItsThreadsAndWarningsInTheFile) {
  ScriptedWorld world;
  const Note skipped = coded("opencl:tuning-skipped");
  world.on_step = [&](const Moment&, Control&) {
    world.scripts["cuda:0"].startup = {.threads = 3, .warnings = {skipped}};
  };
  const Result result = world.race(experiment_on({"cpu", "cuda:0"}, {{"trials", "3"}}));
  const auto trials = trials_of(std::get<Result>(parse_document(print_document(result))));
  ASSERT_EQ(trials.size(), 3U);
  EXPECT_EQ(trials[0].runs[1].threads, 4);
  EXPECT_EQ(trials[2].runs[1].threads, 3);
  EXPECT_EQ(trials[2].runs[1].warnings, Notes{skipped});
  EXPECT_TRUE(trials == trials_of(result));
}

}  // namespace
}  // namespace breakeven::testing
