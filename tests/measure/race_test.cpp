#include <gtest/gtest.h>

#include <cmath>
#include "core/explain/replay.h"
#include "core/explain/timeline.h"
#include "core/explain/verdict_sentences.h"
#include "core/files/documents.h"
#include "core/lab/lab.h"
#include "core/measure/judge/doubts.h"
#include "core/measure/judge/verdict.h"
#include "tests/support/scratch.h"
#include "tests/support/scripted.h"

namespace breakeven::testing {
namespace {

class Race : public ::testing::Test {
 protected:
  Result cpu_against_gpu(const SettingValues& settings = {}) {
    return world.race(experiment_on({"cpu", "cuda:0"}, settings));
  }

  ScriptedWorld world;
  Script& cpu = world.scripts["cpu"];
  Script& gpu = world.scripts["cuda:0"];
};

TEST_F(Race, ContendersTakeTurnsInAbbaOrderOnRoundsOfATenthOfASecond) {
  cpu = steady(0.03);
  const Result result = cpu_against_gpu();
  EXPECT_EQ(Names(world.calls.begin() + 2, world.calls.begin() + 8),
            (Names{"cpu run 10", "cuda:0 lead-in", "cuda:0 run 10", "cuda:0 lead-in", "cuda:0 run 10",
                   "cpu run 10"}));
  ASSERT_EQ(result.contenders[0].epochs.size(), 5U);
  EXPECT_NEAR(result.contenders[0].epochs[4].seconds, 3, 1e-9);
  EXPECT_EQ(headline(result), Names{"GPU (CUDA) is 3.0× faster than CPU (95% interval 3.00 to 3.00)."});
  EXPECT_EQ(all_warnings(result), Names{});
}

TEST_F(Race, ADeviceThatReturnsAtOnceIsTimedUntilItHasFinished) {
  gpu = steady(0.05);
  gpu.queues = true;
  const Result result = cpu_against_gpu();
  EXPECT_NEAR(step_seconds(result, result.contenders[1]).value_or(0), 0.05, 1e-9);
}

TEST_F(Race, AContenderThatIsMistimedOnPurposeGetsNoVerdict) {
  gpu.queues = true;
  const Result result = world.race(experiment_on({"cpu", "cuda:0,mistake=no-wait"}));
  EXPECT_EQ(result.contenders[1].training_seconds(), 0);
  EXPECT_EQ(result.verdicts[0].call, Call::none);
  EXPECT_FALSE(result.verdicts[0].speedup);
}

TEST_F(Race, EqualTimingsGiveATie) { EXPECT_EQ(cpu_against_gpu().verdicts[0].call, Call::tie); }

TEST_F(Race, ASecondAddedToStepOneShowsAsStartUpAndNotInTheEpochs) {
  gpu.first_step_extra = 1;
  const Result result = cpu_against_gpu();
  EXPECT_NEAR(result.contenders[1].startup_seconds.value_or(0), 1.51, 1e-9);
  EXPECT_NEAR(result.contenders[1].epochs[0].seconds, 1, 1e-9);
}

TEST_F(Race, ADeviceThatDoesNotLearnGetsAMessageAndNoVerdict) {
  gpu = steady(0.001);
  gpu.loss = [](const Moment&) { return 1.0F; };
  const Result result = cpu_against_gpu();
  EXPECT_EQ(result.verdicts[0].call, Call::none);
  EXPECT_HAS(headline(result)[0], "GPU (CUDA) runs but does not learn");
  EXPECT_EQ(result.status, Status::failed);
}

TEST_F(Race, NanGetsAMessageAndNoVerdict) {
  gpu.loss = [](const Moment& m) { return m.step < 300 ? Script().loss(m) : NAN; };
  EXPECT_HAS(cpu_against_gpu().verdicts[0].reason,
             "stopped being a number at step 301. Try a lower learning rate.");
}

TEST_F(Race, TheToleranceFollowsThePrecisionAndCoversTheFirstStepsOnly) {
  gpu.loss = [](const Moment& m) { return Script().loss(m) * (m.step < 20 ? 1.01F : 1.2F); };
  const Result result = world.race(experiment_on({"cpu", "cuda:0", "cuda:0,precision=bf16"}));
  EXPECT_HAS(result.verdicts[0].reason, "differ from the CPU's by 1.00%, where fp32 allows 0.2%");
  EXPECT_EQ(result.verdicts[1].call, Call::tie);
}

TEST_F(Race, TwoGpusThatAgreeWithEachOtherAreStillCheckedAgainstTheCpu) {
  gpu.loss = [](const Moment& m) { return 2 * Script().loss(m); };
  const Result result = world.race(experiment_on({"cuda:0", "cuda:0"}));
  EXPECT_EQ(result.reference_losses.size(), 20U);
  EXPECT_HAS(result.verdicts[0].reason, "not doing the same work");
}

TEST_F(Race, AClockThatDriftsGivesAWarningAndATieInEitherOrder) {
  cpu.seconds = gpu.seconds = [](const Moment& m) { return 0.01 * (1 + (0.3 * m.now / 12)); };
  for (const Names& order : {Names{"cpu", "cuda:0"}, Names{"cuda:0", "cpu"}}) {
    world.now = 0;
    const Result result = world.race(experiment_on(order));
    EXPECT_EQ(result.verdicts[0].call, Call::tie);
    EXPECT_HAS(all_of(result.contenders[0].warnings), "Drift: the last rounds took");
  }
}

TEST_F(Race, AnOutlierIsKeptAndFlaggedButDoesNotMoveTheVerdict) {
  gpu.seconds = [](const Moment& m) { return m.step == 250 ? 3 : 0.01; };
  const Result result = cpu_against_gpu();
  EXPECT_EQ(result.verdicts[0].call, Call::tie);
  EXPECT_NEAR(result.contenders[1].epochs[2].seconds, 3.99, 1e-9);
  EXPECT_HAS(all_of(result.contenders[1].warnings), "The total times give");
}

TEST_F(Race, NoiseGivesAnUnclearCallAndAWarning) {
  gpu.seconds = [](const Moment& m) { return m.step / 10 % 2 == 0 ? 0.01 : 0.02; };
  cpu = steady(0.014);
  const Result result = cpu_against_gpu();
  EXPECT_HAS(headline(result)[0], "It is unclear");
  EXPECT_HAS(all_of(result.contenders[1].warnings), "Noise");
}

TEST_F(Race, TheFastestRecipeIsNeverItsOwnReference) {
  world.scripts["cpu,recipe=fastest"].loss = [](const Moment& m) { return 2 * Script().loss(m); };
  const Result result = world.race(experiment_on({"cpu,recipe=fastest", "cuda:0"}));
  EXPECT_EQ(result.reference_losses.size(), 20U);
  EXPECT_HAS(first_failure(result), "The first losses of CPU (fastest) differ");
  EXPECT_FALSE(objection(result, result.contenders[1]));
}

TEST_F(Race, ARaceEndsBeforeItHasMoreLossesThanAResultCanHold) {
  const Scratch scratch;
  Control control;
  const Result result =
      Lab(scripted_backend(world))
          .race(experiment_on({"cpu", "cuda:0"}), control, {}, {.budget = {.most_steps = 600}});
  EXPECT_EQ(result.status, Status::finished);
  EXPECT_EQ(result.contenders[1].losses.size(), 300U);
  EXPECT_HAS(all_of(result.warnings), "ended after 300 steps");
}

TEST_F(Race, AProfileThatIsUnlikeTheRaceIsFlagged) {
  gpu.profile.step_seconds = 0.02;
  EXPECT_HAS(all_of(cpu_against_gpu().contenders[1].warnings),
             "20.0 ms while its phases were measured, and 10.0 ms in the race");
}

TEST_F(Race, TheThreadCountIsRecordedAndShown) {
  const Result result = world.race(experiment_on({"cpu", "cpu,threads=1"}));
  EXPECT_EQ(result.contenders[0].threads, 4);
  EXPECT_HAS(headline(result)[0], "CPU (1 thread) ties with CPU (4 threads)");
}

TEST_F(Race, AContenderThatFailsIsMarkedWhileTheOthersFinish) {
  gpu.fails_at = 150;
  const Result result = world.race(experiment_on({"cpu", "cuda:0", "cpu"}));
  EXPECT_EQ(result.contenders[1].status, Status::failed);
  EXPECT_EQ(result.contenders[1].epochs.size(), 1U);
  EXPECT_EQ(result.verdicts[0].reason, "GPU (CUDA) failed: The device fell off the bus.");
  EXPECT_EQ(result.contenders[2].epochs.size(), 5U);
  EXPECT_EQ(result.verdicts[1].call, Call::tie);
}

TEST_F(Race, AStopActsAfterTheStepInHandAndKeepsWhatWasMeasured) {
  world.on_step = [](const Moment& m, Control& control) { m.step == 203 ? control.request_stop() : void(); };
  const Result result = cpu_against_gpu();
  EXPECT_EQ(result.status, Status::stopped);
  EXPECT_EQ(result.contenders[0].losses.size(), 204U);
  EXPECT_EQ(result.verdicts[0].rounds, 20);
  EXPECT_EQ(world.calls.back(), "cuda:0 release");
}

TEST_F(Race, AStoppedSampledRaceKeepsTheFinishLineThatItWasRunningTo) {
  const Experiment sampled = experiment_on({"cpu", "cuda:0"}, {{"epochs", "1000"}, {"sample-seconds", "20"}});
  const std::int64_t whole = planned_steps(world.race(sampled));
  world.on_step = [](const Moment& m, Control& control) { m.step == 50 ? control.request_stop() : void(); };
  const Result stopped = world.race(sampled);
  ASSERT_EQ(stopped.status, Status::stopped);
  EXPECT_EQ(planned_steps(std::get<Result>(parse_document(print_document(stopped)))), whole);
}

TEST_F(Race, ShortEpochsShareTheirRoundsTime) {
  cpu = gpu = steady(0.001);
  const Result result = cpu_against_gpu({{"batch", "full"}, {"epochs", "100000"}});
  EXPECT_EQ(result.contenders[0].rounds.size(), 1000U);
  EXPECT_NEAR(result.contenders[0].epochs.at(99'999).seconds, 0.001, 1e-9);
}

TEST_F(Race, AnEpochsLossIsTheMeanOverItsSamples) {
  cpu.loss = [](const Moment& m) { return m.step == 0 ? 1.0F : 11.0F; };
  EXPECT_DOUBLE_EQ(world.race(experiment_on({"cpu"}, {{"batch", "900"}})).contenders[0].epochs[0].loss, 2);
}

TEST_F(Race, ContendersRunOneAfterTheOtherWhenAskedOrWhenTheyMust) {
  EXPECT_HAS(all_of(cpu_against_gpu({{"schedule", "sequential"}}).warnings),
             "as asked, so drift is not cancelled");
  EXPECT_EQ(*(std::ranges::find(world.calls, "cuda:0 prepare") - 1), "cpu release");
  EXPECT_HAS(all_of(world.race(experiment_on({"cpu", "cpu,workers=2"})).warnings), "loader workers");
  world.free_memory = 15'000'000;
  EXPECT_HAS(all_of(world.race(experiment_on({"cpu", "cpu"})).warnings), "do not fit in memory together");
}

TEST_F(Race, SleepBatteryAndLowPowerAreFlagged) {
  world.machine.on_battery = world.machine.low_power = true;
  world.on_step = [&](const Moment& m, Control&) { world.asleep += m.step == 77 ? 600 : 0; };
  const std::string warnings = all_of(cpu_against_gpu().warnings);
  for (const char* word : {"slept", "battery", "Low-power"}) EXPECT_HAS(warnings, word);
}

TEST_F(Race, AListenersCopyAndAReplayBothEndEqualToTheResult) {
  Result copy;
  const Result result = world.race(
      experiment_on({"cpu", "cuda:0"}),
      {[&](const Result& next) {
         EXPECT_TRUE(copy.contenders.empty() || copy.contenders[1].epochs == next.contenders[1].epochs);
         copy = next;
       },
       [&](const RoundDone& round, const RaceProgress&) { add_round(copy, round); }});
  EXPECT_EQ(copy, result);
  Replay replay = replay_of(result);
  for (const RoundDone& round : replay.rounds) add_round(replay.start, round);
  EXPECT_EQ(replay.start.contenders[1].epochs, result.contenders[1].epochs);
}

TEST_F(Race, TheFailureThatIsNamedIsTheFirst) {
  gpu.fails_at = 3;
  EXPECT_HAS(first_failure(world.race(experiment_on({"cpu", "cuda:0", "cpu,mistake=no-wait"}))),
             "fell off the bus");
}

TEST_F(Race, ASuspensionIsLeftOutAndWarnedOf) {
  world.on_step = [&](const Moment& m, Control&) {
    if (m.step == 77 && world.suspended == 0) world.now += world.suspended = 10;
  };
  const Result result = cpu_against_gpu();
  for (const ContenderResult& contender : result.contenders)
    EXPECT_NEAR(contender.epochs[0].seconds, 1, 1e-9);
  EXPECT_HAS(all_of(result.warnings), "suspended");
  EXPECT_EQ(result.verdicts[0].rounds, 49);
  EXPECT_EQ(std::get<Result>(parse_document(print_document(result))), result);
}

TEST_F(Race, ATunedContenderThatDriftsIsNotToldToBeTuned) {
  cpu.seconds = [](const Moment& m) { return 0.01 * (1 + (0.3 * m.now / 6)); };
  EXPECT_HAS(all_of(world.race(experiment_on({"cpu,recipe=tuned"})).contenders[0].warnings),
             "Check for heat and other programs.");
}

TEST_F(Race, APrecisionThatCannotApplyGivesNeitherItsNameNorItsTolerance) {
  world.devices.devices.push_back({{DeviceType::opencl}, "Another card", "OpenCL", true});
  world.scripts["opencl:0"].loss = [](const Moment& m) { return Script().loss(m) * 1.01F; };
  const Result result = world.race(experiment_on({"cpu", "opencl:0,precision=fp16"}));
  EXPECT_EQ(result.contenders[1].name, "GPU (OpenCL)");
  EXPECT_HAS(result.verdicts[0].reason, "where fp32 allows 0.2%");
}

TEST_F(Race, AReferenceThatWouldNotFitInMemoryIsNotRun) {
  world.free_memory = 5'000'000;
  EXPECT_HAS(all_of(world.race(experiment_on({"cuda:0"})).warnings), "could not be computed: Width 256");
  EXPECT_EQ(world.calls.front(), "cuda:0 prepare");
}

TEST_F(Race, EachRoundSaysWhenItBegan) {
  const Result result = cpu_against_gpu();
  EXPECT_NEAR(result.contenders[0].rounds[0].began.value_or(0), 1.02, 1e-9);
  EXPECT_NEAR(result.contenders[0].rounds[1].began.value_or(0), 1.44, 1e-9);
}

TEST(Trials, TheirRoundsAreNotPooled) {
  const auto trial = [](double ratio, std::size_t rounds = 50) {
    return Trial{{breakeven::Run{std::vector(rounds, Round{1, ratio})},
                  breakeven::Run{std::vector(rounds, Round{1, 1.0})}}};
  };
  const Verdict two = judge(std::vector{trial(1.2), trial(1.0, 6)}, 0, 1, Aim::next_run);
  EXPECT_EQ(std::tuple(two.call, two.low, two.high, two.trials), std::tuple(Call::unclear, 1.0, 1.2, 2));
  const Verdict three = judge(std::vector{trial(std::exp(0.9)), trial(std::exp(1.0)), trial(std::exp(1.1))},
                              0, 1, Aim::next_run);
  EXPECT_NEAR(std::log(three.high.value_or(1)), 1 + (0.1 * 4.968), 1e-4);
  EXPECT_EQ(three.rounds, 150);
}

}  // namespace
}  // namespace breakeven::testing
