#include <gtest/gtest.h>

#include "core/experiment/placement.h"
#include "tests/support/jobs.h"
#include "tests/support/scripted_engine.h"

namespace breakeven::testing {
namespace {

TEST(Policy, ChoosesTheThreadsAndSplitsAStepFromTheEnginesTimesAlone) {
  Control control;
  const auto trainer = make_trainer(std::make_unique<ScriptedEngine>());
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

TEST(Policy, AnEngineThatHasStartedBeforeSaysThatItsStartUpIsAWarmOne) {
  Control control;
  const auto trainer = make_trainer(std::make_unique<ScriptedEngine>());
  EXPECT_FALSE(trainer->prepare(small_job("cpu"), control).warm_device);
  trainer->release();
  EXPECT_TRUE(trainer->prepare(small_job("cpu"), control).warm_device);
}

TEST(Policy, TheLibrarysOwnThreadCountIsHeldToAContainersQuotaAndANamedOneIsNot) {
  Control control;
  const auto threads = [&](const char* spec, std::int64_t own) {
    auto engine = std::make_unique<ScriptedEngine>();
    engine->own_threads = own;
    engine->machine = {.cores = 2, .threads = 2, .cpu_quota = 2.5};
    const auto trainer = make_trainer(std::move(engine));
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
    const auto trainer = make_trainer(std::move(engine));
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
  const auto trainer = make_trainer(std::make_unique<ScriptedEngine>());
  trainer->prepare(small_job("cuda:0+cuda:1,recipe=tuned,threads=3"), control);
  EXPECT_EQ(trainer->warm_up(control).threads, 3);
  EXPECT_NEAR(trainer->profile(control).matrix_gflops, 200, 1e-6);
}

TEST(Policy, AnEngineThatCannotRewindTakesOnlyStepsThatLearn) {
  auto engine = std::make_unique<ScriptedEngine>();
  engine->abilities = {};
  const ScriptedEngine& watched = *engine;
  const auto trainer = make_trainer(std::move(engine));
  Control control;
  trainer->prepare(small_job("cpu"), control);
  trainer->warm_up(control);
  trainer->lead_in(5, control);
  EXPECT_EQ(trainer->run(3, control).losses.size(), 3U);
  EXPECT_EQ(watched.longest_rehearsal, 0);
}

TEST(Policy, AnEngineThatCannotSplitAStepGetsAProfileWithoutPhases) {
  auto engine = std::make_unique<ScriptedEngine>();
  engine->abilities.splits_steps = false;
  const auto trainer = make_trainer(std::move(engine));
  Control control;
  trainer->prepare(small_job("cpu"), control);
  const Profile profile = trainer->profile(control);
  EXPECT_TRUE(profile.phases.empty());
  EXPECT_NEAR(profile.step_seconds, 0.01, 1e-9);
}

TEST(Policy, ARaceSkipsWhatAnEngineCannotDoAndStillGivesAVerdict) {
  ScriptedWorld world;
  world.scripts["cuda:0"] = steady(0.005);
  world.scripts["cuda:0"].abilities = {};
  const Result result = world.race(experiment_on({"cpu", "cuda:0"}));
  EXPECT_EQ(result.verdicts[0].call, Call::faster);
  EXPECT_TRUE(result.contenders[0].profile && result.contenders[0].evaluation);
  EXPECT_FALSE(result.contenders[1].profile || result.contenders[1].evaluation);
}

TEST(Policy, APlanHoldsOnlyWhatTheEnginesGreetingOffers) {
  DeviceList devices = ScriptedWorld::cpu_and_gpu();
  const Experiment experiment = experiment_on({});
  const auto plan = [&] {
    return make_plan(parse_spec("cpu,recipe=fastest"), experiment, generated_shape(experiment), devices);
  };
  EXPECT_EQ(plan().step, Step::planned);
  EXPECT_EQ(place_of(plan(), false), EnginePlace::thread);
  devices.abilities[EngineKind::libtorch] = {};
  EXPECT_EQ(plan().step, Step::autograd);
  EXPECT_FALSE(plan().in_place || plan().search_threads);
  EXPECT_EQ(place_of(plan(), false), EnginePlace::own_helper);
}

}  // namespace
}  // namespace breakeven::testing
