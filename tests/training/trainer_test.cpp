#include <gtest/gtest.h>

#include <ATen/Context.h>
#include <ATen/Parallel.h>
#include <set>
#include <thread>

#include "core/measure/agreement.h"
#include "core/training/process_settings.h"
#include "core/training/training.h"
#include "tests/support/jobs.h"

namespace breakeven::testing {
namespace {

std::vector<float> losses(const std::string& spec, const SettingValues& settings = {}, bool warm_up = true) {
  return losses_of(*make_torch_trainer(), small_job(spec, settings), warm_up);
}

TEST(Trainer, WarmingUpLeavesWeightsAndOptimizerExactlyAsTheyWere) {
  for (const std::string& workload : names_of(Workload{})) {
    for (const char* spec : {"cpu", "cpu,optimizer=fused,data=device", "cpu,precision=fp16"}) {
      EXPECT_EQ(losses(spec, {{"workload", workload}}), losses(spec, {{"workload", workload}}, false))
          << workload << spec;
    }
  }
}

TEST(Trainer, ZeroTwoAndFourWorkersAndResidentDataSeeTheSameBatches) {
  for (const char* augment : {"off", "on"}) {
    const auto plain = losses("cpu", {{"augment", augment}});
    for (const char* spec : {"cpu,workers=2", "cpu,workers=4", "cpu,data=device"})
      EXPECT_EQ(losses(spec, {{"augment", augment}}), plain) << spec;
  }
  EXPECT_NE(losses("cpu", {{"augment", "on"}}), losses("cpu"));
  EXPECT_NE(losses("cpu", {{"seed", "1"}}), losses("cpu"));
}

TEST(Trainer, EveryRecipeAndPrecisionDoesTheSameWork) {
  for (const std::string& workload : names_of(Workload{})) {
    const auto plain = losses("cpu", {{"workload", workload}});
    EXPECT_LT(largest_difference(losses("cpu,recipe=tuned", {{"workload", workload}}), plain), 1e-4)
        << workload;
    for (const char* spec :
         {"cpu,precision=bf16", "cpu,precision=fp16", "cpu,precision=fp16,optimizer=fused"}) {
      const double difference = largest_difference(losses(spec, {{"workload", workload}}), plain);
      EXPECT_GT(difference, 0) << workload << spec;
      EXPECT_LT(difference, tolerance_of(Precision::fp16)) << workload << spec;
    }
  }
}

bool flushes_denormals() {
  const volatile float tiny = 1e-38F;
  return tiny * 1e-3F == 0;
}

// The optimizer's averages for pixels that are always black decay into denormal numbers, which are slow.
TEST(Trainer, TheTunedRecipeFlushesDenormalsAndNoSettingOutlivesItsCall) {
  const int threads = at::get_num_threads();
  {
    const ProcessSettings settings(parse_spec("cpu,recipe=tuned,precision=tf32,deterministic=on"),
                                   threads + 1, nullptr);
    std::mutex mutex;
    std::set<std::thread::id> flushing;
    on_every_thread([&] {
      const std::scoped_lock lock(mutex);
      if (flushes_denormals()) flushing.insert(std::this_thread::get_id());
    });
    EXPECT_EQ(std::ssize(flushing), at::get_num_threads());
    EXPECT_TRUE(at::globalContext().deterministicCuDNN());
  }
  EXPECT_FALSE(flushes_denormals());
  EXPECT_EQ(at::get_num_threads(), threads);
  EXPECT_FALSE(at::globalContext().deterministicCuDNN());
  EXPECT_FALSE(at::globalContext().allowTF32CuDNN());
}

TEST(CpuMemory, KeepsFreedBlocksAndCountsThePeak) {
  CpuMemory memory(true);
  void* first = memory.take(1'000'000);
  memory.give_back(first, 1'000'000);
  void* other = memory.take(500'000);
  EXPECT_EQ(memory.take(1'000'000), first);
  EXPECT_EQ(memory.peak_bytes(), 1'500'000U);
  memory.give_back(first, 1'000'000);
  memory.give_back(other, 500'000);
}

TEST(Trainer, TheCnnLearnsTheDigitsAndWaitingForDataIsAPhaseOfItsOwn) {
  Control control;
  const auto trainer = make_torch_trainer();
  trainer->prepare(small_job("cpu,workers=2", {{"workload", "cnn"}, {"samples", "3000"}}), control);
  trainer->run(190, control);
  const Profile profile = trainer->profile(control);
  const Evaluation evaluation = trainer->evaluate(control);
  EXPECT_TRUE(evaluation.held_out);
  EXPECT_GT(evaluation.accuracy, 0.9);
  EXPECT_GT(profile.phases.at(Phase::data), 0);
  EXPECT_FALSE(profile.phases.contains(Phase::exchange));
  EXPECT_GT(profile.peak_bytes, 4 * 4 * 20'490);
}

}  // namespace
}  // namespace breakeven::testing
