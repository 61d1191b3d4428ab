#include "core/measure/judge/pace.h"

#include <gtest/gtest.h>

#include "core/explain/answer.h"
#include "core/measure/judge/doubts.h"
#include "tests/support/scratch.h"
#include "tests/support/scripted.h"

namespace breakeven::testing {
namespace {

// Epochs have 100 steps.
Script paying_once(double step_seconds, double each_epoch) {
  Script script = steady(step_seconds);
  script.seconds = [=](const Moment& m) { return step_seconds + (m.step % 100 == 0 ? each_epoch : 0); };
  return script;
}

TEST(Pace, TheVerdictCountsTheWorkersThatEachEpochStarts) {
  for (const SettingValues& settings : {SettingValues{},
                                        {{"epochs", "1"}},
                                        {{"trials", "5"}},
                                        {{"sample-seconds", "20"}, {"epochs", "100"}},
                                        {{"sample-seconds", "0.5"}}}) {
    ScriptedWorld world;
    world.scripts["cpu,workers=1"] = paying_once(0.01, 3);
    const Result result = world.race(experiment_on({"cpu", "cpu,workers=1"}, settings));
    EXPECT_NEAR(epoch_seconds(result, result.contenders[1]).value_or(0), 4, 1e-6);
    EXPECT_NEAR(result.verdicts[0].speedup.value_or(0), 0.25, 1e-6);
    EXPECT_EQ(result.verdicts[0].call, Call::slower);
    EXPECT_EQ(answer_of(result).cautions, Names{});
  }
}

TEST(Pace, AMapCountsThemToo) {
  ScriptedWorld world;
  world.scripts["cpu,workers=1"] = paying_once(0.01, 3);
  const Cell cell = world.map(experiment_on({"cpu", "cpu,workers=1"}), {{10}, {16}, {}, 100}).cells.at(0);
  EXPECT_NEAR(cell.epoch_seconds[1].value_or(0), 4, 1e-6);
  EXPECT_NEAR(cell.verdicts[0].speedup.value_or(0), 0.25, 1e-6);
}

TEST(Pace, WithoutWorkersACostCountsIfTheEpochsShareItAndNotIfOneAloneHasIt) {
  ScriptedWorld world;
  world.scripts["cuda:0"] = paying_once(0.001, 0.1);
  EXPECT_NEAR(world.race(experiment_on({"cpu", "cuda:0"})).verdicts[0].speedup.value_or(0), 5, 1e-6);
  world.scripts["cuda:0"].seconds = [](const Moment& m) { return m.step == 100 ? 1 : 0.01; };
  EXPECT_NEAR(world.race(experiment_on({"cpu", "cuda:0"}, {{"epochs", "2"}})).verdicts[0].low.value_or(0), 1,
              1e-6);
}

TEST(Pace, OneAfterTheOtherTheIntervalHoldsWhatTheClockSays) {
  ScriptedWorld world;
  world.scripts["cpu"].seconds = [](const Moment& m) { return m.step < 100 ? 0.02 : 0.01; };
  const Verdict verdict =
      world.race(experiment_on({"cpu", "cuda:0"}, {{"schedule", "sequential"}})).verdicts[0];
  EXPECT_GE(verdict.high, 1.199);
  EXPECT_EQ(verdict.call, Call::unclear);
}

// It is 49 times as fast, so that its rounds last a few milliseconds.
TEST(Pace, AGpuThatNeedsTimeToReachItsPaceGetsItInRacesTrialsAndMapCells) {
  ScriptedWorld world;
  world.scripts["cpu"] = steady(0.049);
  world.scripts["cuda:0"] = steady(0.001);
  world.scripts["cuda:0"].ramp_seconds = 0.08;
  const Result result = world.race(experiment_on({"cpu", "cuda:0"}, {{"trials", "5"}}));
  ASSERT_EQ(result.verdicts[0].trial_speedups.size(), 5U);
  for (const double speedup : result.verdicts[0].trial_speedups) EXPECT_NEAR(speedup, 49, 1e-6);
  EXPECT_EQ(all_warnings(result), Names{});
  const MapResult map = world.map(experiment_on({"cpu", "cuda:0"}), {{10, 20}, {16, 32}, {}, 20});
  for (const Cell& cell : map.cells) EXPECT_NEAR(cell.verdicts.at(0).speedup.value_or(0), 49, 1e-6);
  EXPECT_LT(map.seconds, 22);
}

TEST(Pace, ACpuWhoseRoundsAreShortRefillsItsCachesOffTheClock) {
  ScriptedWorld world;
  world.scripts["cpu,recipe=fastest"] = steady(0.0001);
  world.scripts["cpu,recipe=fastest"].ramp_seconds = 0.001;
  const Result result = world.race(experiment_on({"cpu", "cpu,recipe=fastest"}));
  EXPECT_NEAR(result.verdicts[0].low.value_or(0), 100, 1e-6);
  EXPECT_EQ(std::ranges::count(world.calls, "cpu lead-in"), 0);
}

TEST(Pace, ARaceThatIsCutShortDoesNotCountItsFirstRounds) {
  ScriptedWorld world;
  world.scripts["cpu"].seconds = [](const Moment& m) { return m.step < 60 ? 0.012 : 0.01; };
  const Experiment experiment = experiment_on({"cpu", "cpu,threads=1"}, {{"samples", "60000"}});
  world.scripts["cpu,threads=1"] = steady(0.01);
  const Result result = world.race(with_settings(experiment, {{"sample-seconds", "3"}}));
  EXPECT_LT(result.contenders[0].losses.size(), 150U);
  EXPECT_NEAR(result.verdicts[0].high.value_or(0), 1, 1e-6);
  EXPECT_NEAR(epoch_seconds(result, result.contenders[0]).value_or(0), 60, 1e-6);
  const Cell cell = world.map(experiment, {{10}, {16}, {}, 4}).cells.at(0);
  EXPECT_NEAR(cell.epoch_seconds[0].value_or(0), 60, 1e-6);
}

TEST(Pace, AStoredVerdictOfAReleaseThatLeftTheEpochsCostOutIsNotTakenForEdited) {
  ScriptedWorld world;
  world.scripts["cpu,workers=1"] = paying_once(0.01, 3);
  Result result = world.race(experiment_on({"cpu", "cpu,workers=1"}));
  result.verdicts[0] = {1, 1, 0.99, 1.01, Call::tie};
  EXPECT_EQ(contradictions(result), Names{});
  result.verdicts[0].call = Call::faster;
  EXPECT_EQ(contradictions(result).size(), 1U);
}

}  // namespace
}  // namespace breakeven::testing
