#include <gtest/gtest.h>

#include <ATen/Context.h>
#include <ATen/Parallel.h>
#include <ATen/ops/_nnpack_available.h>
#include <set>
#include <thread>

#include "core/measure/judge/agreement.h"
#include "core/training/planned/team.h"
#include "core/training/process_settings.h"
#include "core/training/training.h"
#include "tests/support/jobs.h"

#ifdef __linux__
// Stands in for Accelerate's, which is found by name and holds for the calling thread.
static thread_local unsigned accelerate_threading = 99;
extern "C" int BLASSetThreading(unsigned threading) {
  accelerate_threading = threading;
  return 0;
}
#endif

namespace breakeven::testing {
namespace {

std::vector<float> losses(const std::string& spec, const SettingValues& settings = {}, bool warm_up = true) {
  return losses_of(*make_trainer(make_torch_engine()), small_job(spec, settings), warm_up);
}

// A processor without half precision takes long over convolutions in it.
SettingValues quick(const std::string& workload) {
  if (workload != "resnet" && workload != "transformer") return {{"workload", workload}};
  return {
      {"workload", workload}, {"width", "4"}, {"samples", "20"}, {"batch", "6"}, {"learning-rate", "0.001"}};
}

TEST(Trainer, WarmingUpLeavesWeightsAndOptimizerExactlyAsTheyWere) {
  for (const std::string& workload : builtin_workloads()) {
    for (const char* spec : {"cpu", "cpu,optimizer=fused,data=device", "cpu,precision=fp16"}) {
      EXPECT_EQ(losses(spec, quick(workload)), losses(spec, quick(workload), false)) << workload << spec;
    }
  }
}

// The lead-ins cross the ends of epochs, and so shuffle.
TEST(Trainer, ALeadInChangesNoLoss) {
  for (const std::string& workload : builtin_workloads()) {
    for (const char* spec :
         {"cpu", "cpu,recipe=tuned,threads=1", "cpu,recipe=fastest,threads=1", "cpu,precision=fp16"}) {
      Control control;
      const auto trainer = make_trainer(make_torch_engine());
      trainer->prepare(small_job(spec, quick(workload)), control);
      trainer->warm_up(control);
      std::vector<float> interrupted;
      for (const std::int64_t steps : {3, 2, 15}) {
        trainer->lead_in(7, control);
        std::ranges::copy(trainer->run(steps, control).losses, std::back_inserter(interrupted));
      }
      EXPECT_EQ(interrupted, losses(spec, quick(workload))) << workload << spec;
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
  for (const std::string& workload : builtin_workloads()) {
    const auto plain = losses("cpu", quick(workload));
    EXPECT_LT(largest_difference(losses("cpu,recipe=tuned", quick(workload)), plain), 1e-4) << workload;
    for (const char* spec :
         {"cpu,precision=bf16", "cpu,precision=fp16", "cpu,precision=fp16,optimizer=fused"}) {
      const double difference = largest_difference(losses(spec, quick(workload)), plain);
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
    const ProcessSettings settings(
        small_job("cuda:0,recipe=tuned,precision=tf32,deterministic=on", {{"workload", "cnn"}}).plan,
        threads + 1, nullptr);
    std::mutex mutex;
    std::set<std::thread::id> flushing;
    planned::Team(at::get_num_threads()).run([&](std::size_t) {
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

#ifdef __linux__
TEST(Trainer, OneThreadHoldsForAccelerateTooUntilTheCallEnds) {
  {
    const ProcessSettings settings(small_job("cpu,threads=1").plan, 1, nullptr);
    EXPECT_EQ(accelerate_threading, 1U);
  }
  const ProcessSettings settings({}, 2, nullptr);
  planned::Team(2).run([](std::size_t) { EXPECT_EQ(accelerate_threading, 0U); });
}
#endif

// Without oneDNN, LibTorch chooses as it does on Apple silicon.
TEST(Trainer, OnlyThePlainRecipeConvolvesWithNnpackAndSaysSo) {
  at::globalContext().setUserEnabledMkldnn(false);
  const auto says_nnpack = [](const char* spec, const char* batch = "48") {
    Control control;
    const Job job = small_job(spec, {{"workload", "cnn"}, {"batch", batch}});
    return make_trainer(make_torch_engine())->prepare(job, control).facts.contains("convolution");
  };
  EXPECT_EQ(says_nnpack("cpu"), at::_nnpack_available());
  EXPECT_FALSE(says_nnpack("cpu", "8") || says_nnpack("cpu,recipe=tuned") || says_nnpack("cpu,threads=1"));
  at::globalContext().setUserEnabledMkldnn(true);
}

TEST(Trainer, EachWorkloadsEstimateCountsTheParametersOfItsModel) {
  for (const std::string& workload : builtin_workloads()) {
    Control control;
    const Job job = small_job("cpu", {{"workload", workload}, {"width", "21"}});
    EXPECT_EQ(make_torch_engine()->prepare(work_for(job), control).parameters,
              model_size(job.experiment, job.data->shape()).parameters);
  }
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
  const auto trainer = make_trainer(make_torch_engine());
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
