#include <gtest/gtest.h>

#include "core/explain/explanation.h"
#include "core/explain/verdict_sentences.h"
#include "core/measure/judge/verdict.h"
#include "tests/support/scratch.h"
#include "tests/support/scripted.h"

namespace breakeven::testing {
namespace {

Script profiled(std::map<Phase, double> phases, double fixed = 0) {
  double step = 0;
  for (const auto& [phase, seconds] : phases) step += seconds;
  Script script = steady(step);
  script.profile = {std::move(phases), step, fixed};
  return script;
}

TEST(Explanation, ASmallNetThatIsSlowerOnTheGpuGetsTheWinnerAndTheMeasuredCause) {
  ScriptedWorld world;
  world.scripts = {{"cpu", profiled({{Phase::forward, 0.004}}, 0.001)},
                   {"cuda:0", profiled({{Phase::forward, 0.01}}, 0.0071)}};
  const Result result = world.race(experiment_on({"cpu", "cuda:0"}));
  EXPECT_HAS(headline(result)[0], "GPU (CUDA) is 2.5× slower than CPU");
  EXPECT_EQ(explain(result).cause,
            "The largest gap is in fixed overhead: 7.10 ms of each step on GPU (CUDA), 1.00 ms on CPU.");
  EXPECT_EQ(explain(result).try_this, parse_spec("cuda:0,optimizer=fused"));
}

TEST(Explanation, NamesNoCauseThatThePhasesDoNotShow) {
  ScriptedWorld world;
  world.scripts = {{"cpu", profiled({{Phase::forward, 0.1}}, 0.0001)},
                   {"cuda:0", profiled({{Phase::forward, 0.1}}, 0.0005)}};
  world.scripts["cuda:0"].seconds = [](const Moment&) { return 0.11; };
  const Explanation explanation = explain(world.race(experiment_on({"cpu", "cuda:0"})));
  EXPECT_HAS(explanation.cause, "No part of a step took clearly longer on GPU (CUDA)");
  EXPECT_FALSE(explanation.try_this);
}

TEST(Explanation, FeedingSuggestsResidentDataOrWithAugmentationWorkers) {
  ScriptedWorld world;
  world.scripts["cpu"] = profiled({{Phase::data, 0.03}, {Phase::forward, 0.01}});
  const Explanation plain = explain(world.race(experiment_on({"cpu"})));
  EXPECT_EQ(plain.cause, "CPU spends the most on fetching data: 30.0 ms in a step of 40.0 ms.");
  EXPECT_EQ(plain.try_this, parse_spec("cpu,data=device"));
  EXPECT_EQ(explain(world.race(experiment_on({"cpu"}, {{"augment", "on"}}))).try_this,
            parse_spec("cpu,workers=2"));
}

TEST(Explanation, SaysWhenStartUpIsRepaidAndHowLongTheSameLossTakes) {
  ScriptedWorld world;
  world.scripts = {{"cpu", steady(0.02)}, {"cuda:0", steady(0.01)}};
  world.scripts["cuda:0"].prepare_seconds = 7;
  const Names details = worded(explain(world.race(experiment_on({"cpu", "cuda:0"}))).details);
  EXPECT_EQ(details.at(1), "GPU (CUDA) takes 6.49 s longer to start, and repays that after 7 epochs.");
  EXPECT_EQ(details.at(2), "With start-up, a loss of 0.100 takes 12.0 s on GPU (CUDA) and 10.5 s on CPU.");
}

TEST(Explanation, AStartOnAWarmDeviceIsNotCompared) {
  ScriptedWorld world;
  world.scripts = {{"cpu", steady(0.02)}, {"cuda:0", steady(0.01)}};
  world.scripts["cuda:0"].startup.warm_device = true;
  const std::string details = all_of(explain(world.race(experiment_on({"cpu", "cuda:0"}))).details);
  EXPECT_HAS(details, "GPU (CUDA) found its device started by earlier work");
  EXPECT_FALSE(contains(details, "sooner"));
}

TEST(Explanation, AGpusArithmeticMayHideBehindItsFixedCost) {
  ScriptedWorld world;
  world.scripts = {{"cpu", profiled({{Phase::forward, 0.05}})},
                   {"cuda:0", profiled({{Phase::forward, 0.001}}, 0.0009)}};
  EXPECT_HAS(explain(world.race(experiment_on({"cpu", "cuda:0"}))).details.at(0),
             "some of its arithmetic counts as fixed overhead");
}

TEST(Explanation, NewInputSizesAreACostAndNotDrift) {
  ScriptedWorld world;
  world.scripts["cuda:0"].seconds = [](const Moment& m) { return m.step < size_variations ? 0.11 : 0.01; };
  const Result result = world.race(experiment_on(
      {"cpu", "cuda:0"}, {{"workload", "cnn"}, {"batch", "10"}, {"epochs", "1"}, {"vary-size", "on"}}));
  EXPECT_HAS(all_of(explain(result).details), "for the first time cost an extra 3.20 s on GPU (CUDA).");
  EXPECT_EQ(result.contenders[1].warnings, Names());
}

TEST(Explanation, TwoGpusThatAreSlowerThanOneReadSlower) {
  ScriptedWorld world;
  world.devices.devices.push_back({{DeviceType::cuda, 1}, "Scripted card", "CUDA", true});
  world.scripts = {{"cuda:0", profiled({{Phase::forward, 0.01}})},
                   {"cuda:0+cuda:1", profiled({{Phase::forward, 0.005}, {Phase::exchange, 0.015}})}};
  const Result result = world.race(experiment_on({"cuda:0", "cuda:0+cuda:1"}));
  EXPECT_HAS(headline(result)[0], "2 GPUs (CUDA) is 2.0× slower");
  EXPECT_HAS(all_of(explain(result).details),
             "2 devices are 2.0× slower than one, which is 25% of perfect scaling. Exchanging takes 75% of "
             "each step.");
}

TEST(Explanation, TwoGpusThatTieWithOneAreNotCalledFaster) {
  ScriptedWorld world;
  world.devices.devices.push_back({{DeviceType::cuda, 1}, "Scripted card", "CUDA", true});
  world.scripts["cuda:0+cuda:1"] = steady(0.0099);
  EXPECT_HAS(all_of(explain(world.race(experiment_on({"cuda:0", "cuda:0+cuda:1"}))).details),
             "are not clearly faster");
}

TEST(Explanation, SaysWhetherTwoRunsOfOneSeedAreBitIdentical) {
  ScriptedWorld world;
  Result result = world.race(experiment_on({"cpu", "cpu"}));
  EXPECT_EQ(explain(result).details, Names{"The two runs of CPU with one seed are bit-identical."});
  result.contenders[1].evaluation = Evaluation{.weights_hash = "other"};
  EXPECT_HAS(all_of(explain(result).details), "are not bit-identical");
}

TEST(Explanation, AFullBatchIsNotToldToGrow) {
  ScriptedWorld world;
  world.scripts["cpu"] = profiled({{Phase::forward, 0.01}}, 0.009);
  const auto advice = [&](const char* spec) {
    return explain(world.race(experiment_on({spec}, {{"batch", "full"}}))).advice;
  };
  EXPECT_EQ(advice("cpu"), "A fused optimizer (optimizer=fused) is most likely to help.");
  EXPECT_EQ(advice("cpu,recipe=fastest"), "More samples or a wider model spread that cost.");
}

TEST(Explanation, Fp32IsCalledFasterOnlyIfItsProductsWere) {
  ScriptedWorld world;
  world.machine.has_bf16 = true;
  world.scripts = {{"cpu", profiled({{Phase::forward, 0.01}})},
                   {"cpu,precision=bf16", profiled({{Phase::forward, 0.02}})}};
  world.scripts["cpu"].profile.matrix_gflops = 100;
  const auto advises_fp32 = [&](const Names& specs, double rate) {
    world.scripts["cpu,precision=bf16"].profile.matrix_gflops = rate;
    return contains(worded(explain(world.race(experiment_on(specs))).advice), "single precision");
  };
  EXPECT_FALSE(advises_fp32({"cpu,precision=bf16"}, 50));
  EXPECT_FALSE(advises_fp32({"cpu", "cpu,precision=bf16"}, 800));
  EXPECT_TRUE(advises_fp32({"cpu", "cpu,precision=bf16"}, 50));
}

TEST(Explanation, HalfPrecisionOnAProcessorWithoutItIsTheCauseAndFp32TheAdvice) {
  ScriptedWorld world;
  world.scripts["cpu,precision=fp16"] = steady(0.09);
  const auto explained = [&] {
    return explain(world.race(experiment_on({"cpu,threads=2", "cpu,precision=fp16"})));
  };
  world.machine.has_fp16 = false;
  EXPECT_HAS(explained().cause, "This processor has no");
  EXPECT_EQ(explained().try_this, Contender{});
  world.machine.has_fp16 = true;
  EXPECT_HAS(explained().cause, "The largest gap");
}

}  // namespace
}  // namespace breakeven::testing
