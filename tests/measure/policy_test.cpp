#include <gtest/gtest.h>

#include "tests/support/jobs.h"
#include "tests/support/scripted_engine.h"

namespace breakeven::testing {
namespace {

TEST(Policy, ChoosesTheThreadsAndSplitsAStepFromTheEnginesTimesAlone) {
  Control control;
  const auto trainer =
      make_trainer(std::make_unique<ScriptedEngine>(), {.cores = 4, .threads = 4, .slower_cores = 2});
  trainer->prepare(small_job("cpu,recipe=tuned"), control);
  const Startup startup = trainer->warm_up(control);
  EXPECT_EQ(startup.threads, 2);
  EXPECT_EQ(startup.step_seconds, 0.005);
  const Profile profile = trainer->profile(control);
  EXPECT_NEAR(profile.step_seconds, 0.005, 1e-12);
  EXPECT_NEAR(profile.phases.at(Phase::backward), 0.00375, 1e-12);
  EXPECT_NEAR(profile.fixed_seconds, 0.001, 1e-12);
  EXPECT_EQ(profile.copy_tensor_seconds, 0.002);
}

TEST(Policy, TheLibrarysOwnThreadCountIsHeldToAContainersQuotaAndANamedOneIsNot) {
  Control control;
  const auto threads = [&](const char* spec, std::int64_t own) {
    auto engine = std::make_unique<ScriptedEngine>();
    engine->own_threads = own;
    const auto trainer = make_trainer(std::move(engine), {.cores = 2, .threads = 2, .cpu_quota = 2.5});
    trainer->prepare(small_job(spec), control);
    return trainer->warm_up(control).threads;
  };
  EXPECT_EQ(threads("cpu", 64), 2);
  EXPECT_EQ(threads("cpu,threads=8", 64), 8);
  EXPECT_EQ(threads("cpu", 1), 1);
}

TEST(Policy, AShortRaceMeetsEveryInputSizeBeforeTheClockStarts) {
  const auto warm_up_steps = [](const char* seconds) {
    Control control;
    auto engine = std::make_unique<ScriptedEngine>();
    const ScriptedEngine& scripted = *engine;
    const auto trainer = trainer_of(std::move(engine));
    trainer->prepare(
        small_job("cpu", {{"workload", "cnn"}, {"vary-size", "on"}, {"sample-seconds", seconds}}), control);
    trainer->warm_up(control);
    return scripted.longest_rehearsal;
  };
  EXPECT_GE(warm_up_steps("1"), size_variations);
  EXPECT_LT(warm_up_steps("off"), size_variations);
}

TEST(Policy, SeveralDevicesMultiplyTogetherAndAGivenThreadCountStays) {
  Control control;
  const auto trainer = trainer_of(std::make_unique<ScriptedEngine>());
  trainer->prepare(small_job("cuda:0+cuda:1,recipe=tuned,threads=3"), control);
  EXPECT_EQ(trainer->warm_up(control).threads, 3);
  EXPECT_NEAR(trainer->profile(control).matrix_gflops, 200, 1e-6);
}

}  // namespace
}  // namespace breakeven::testing
