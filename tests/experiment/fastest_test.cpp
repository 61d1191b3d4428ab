#include <gtest/gtest.h>

#include "core/basics/wording.h"
#include "core/explain/answer.h"
#include "tests/support/scratch.h"
#include "tests/support/scripted.h"

namespace breakeven::testing {
namespace {

TEST(Fastest, EachRouteGetsItsOwnKindOfStepOrSaysWhyNot) {
  const auto planned = [](const std::string& spec, const SettingValues& settings = {}) {
    const Experiment experiment = experiment_on({}, settings);
    const Plan plan = make_plan(parse_spec(spec + ",recipe=fastest"), experiment, generated_shape(experiment),
                                ScriptedWorld::cpu_and_gpu());
    return name_of(plan.step) + (plan.dropped.empty() ? "" : ": " + in_english(plan.dropped.back()));
  };
  EXPECT_EQ(planned("cpu"), "planned");
  EXPECT_EQ(planned("cpu", {{"augment", "on"}}).substr(0, 7), "planned");
  EXPECT_EQ(planned("opencl:0"), "planned");
  EXPECT_EQ(planned("cuda:0,precision=fp16", {{"workload", "resnet"}}), "graph");
  EXPECT_EQ(planned("cpu,engine=python"), "compiled");
  const std::string as_tuned = "autograd: The fastest recipe equals the tuned one here: ";
  EXPECT_EQ(planned("mps"), as_tuned + "this route can neither plan nor record a step.");
  EXPECT_EQ(planned("cpu,precision=bf16"), as_tuned + "the planned step computes in fp32.");
  EXPECT_EQ(planned("cpu,optimizer=standard"), as_tuned + "a prepared step has a fused optimizer.");
  EXPECT_EQ(planned("cuda:0+cuda:1"), as_tuned + "a prepared step runs on one device.");
  EXPECT_TRUE(contains(planned("cpu", {{"workload", "resnet"}}), "with channels last"));
  EXPECT_TRUE(planned("cpu", {{"workload", "resnet"}, {"width", "4"}}).starts_with(as_tuned));
  EXPECT_TRUE(contains(planned("cuda:0", {{"workload", "cnn"}, {"vary-size", "on"}}), "inputs of one size"));
}

TEST(Fastest, TryItClimbsTheLadderAndASlowLibraryIsNamedAsTheCause) {
  ScriptedWorld world;
  world.scripts["cuda:0"] = steady(0.002);
  const auto explained = [&](const char* spec) {
    return explain(world.race(experiment_on({spec, "cuda:0"})));
  };
  const auto advised = [&](const char* spec) {
    return to_spec(explained(spec).try_this.value_or(Contender{}));
  };
  world.scripts["cpu"].profile.hardware_gflops = 110;
  EXPECT_EQ(advised("cpu"), "cpu,recipe=tuned");
  EXPECT_EQ(advised("cpu,recipe=tuned"), "cpu,recipe=fastest");
  EXPECT_FALSE(explained("cpu,recipe=fastest").try_this);
  EXPECT_HAS(explained("cpu").cause, "The largest gap");

  world.scripts["cpu"].profile.hardware_gflops = 370;
  EXPECT_TRUE(
      in_english(explained("cpu").cause).ends_with("Its matrix library is far below what the cores can do."));
  EXPECT_TRUE(
      contains(in_english(Note("{sentences}", explained("cpu").details)), "reaches 100 and its cores 370"));
  EXPECT_EQ(advised("cpu"), "cpu,recipe=fastest");
}

TEST(Fastest, TheVerdictSaysWhenCompilingPaysUnlessItFailed) {
  ScriptedWorld world;
  Script& compiled = world.scripts["cpu,recipe=fastest,engine=python"] = steady(0.005);
  compiled.prepare_seconds = 20.3;
  const Experiment experiment = experiment_on({"cpu", "cpu,recipe=fastest,engine=python"});
  EXPECT_TRUE(
      in_english(answer_of(world.race(experiment)).small_print).ends_with("compiling pays after 40 epochs"));
  compiled.startup.fell_back = true;
  const Result result = world.race(experiment);
  EXPECT_EQ(result.contenders[1].plan.step, Step::autograd);
  EXPECT_FALSE(contains(in_english(answer_of(result).small_print), "compiling"));
}

TEST(Fastest, AGraphIsRecordedWhereItsFailureCannotHarmARival) {
  const auto is_apart = [](const char* spec) {
    return make_plan(parse_spec(spec), default_experiment(), {1000, 28, 28}, ScriptedWorld::cpu_and_gpu())
        .own_process;
  };
  EXPECT_TRUE(is_apart("cuda:0,recipe=fastest"));
  EXPECT_FALSE(is_apart("cuda:0,recipe=tuned"));
  EXPECT_FALSE(is_apart("cpu,recipe=fastest"));
}

}  // namespace
}  // namespace breakeven::testing
