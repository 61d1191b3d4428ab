#include <gtest/gtest.h>

#include "core/measure/judge/agreement.h"
#include "core/opencl/drivers.h"
#include "core/opencl/opencl.h"
#include "core/training/loop.h"
#include "core/training/training.h"
#include "tests/support/jobs.h"
#include "tests/support/scratch.h"

#define NEED_DEVICES(count)                                                             \
  if (opencl::device_count() < (count))                                                 \
  GTEST_SKIP() << "This needs " << (count) << " OpenCL devices, and the drivers offer " \
               << opencl::device_count()

namespace breakeven::testing {
namespace {

const at::Device first(at::kPrivateUse1, 0);
const at::Device second(at::kPrivateUse1, 1);

void expect_close(const at::Tensor& on_device, const at::Tensor& expected) {
  EXPECT_TRUE(on_device.is_privateuseone());
  EXPECT_TRUE(on_device.cpu().allclose(expected, 1e-4, 1e-4));
}

TEST(Operators, ViewsOfAnyStrideCopyAndComputeAsOnTheCpu) {
  NEED_DEVICES(2);
  const at::Tensor host = at::randn({6, 8});
  const at::Tensor there = host.to(first);
  const auto view = [](const at::Tensor& t) { return t.t().slice(0, 1, 7, 2); };
  expect_close(view(there) * view(there)[0] + 2, view(host) * view(host)[0] + 2);
  expect_close(view(there).sum(0), view(host).sum(0));
  expect_close(there.view({2, 3, 8}).sum({0, 2}), host.view({2, 3, 8}).sum({0, 2}));
  expect_close(view(there).to(second), view(host));
  view(there).copy_(at::ones({6}));
  view(host).fill_(1);
  expect_close(there, host);
  EXPECT_EQ(there.slice(0, 0, 0).cpu().numel(), 0);
  EXPECT_EQ(at::full({1}, 16'777'217, there.options().dtype(at::kLong)).item<std::int64_t>(), 16'777'217);
  EXPECT_THROW(there.narrow(0, 0, 5).copy_(there.narrow(0, 1, 5)), c10::Error);
}

TEST(Operators, ProductsOfEveryShapeMatchTheCpu) {
  NEED_DEVICES(1);
  for (const auto& [m, k, n] :
       {std::array<std::int64_t, 3>{33, 17, 65}, {1, 700, 3}, {300, 1, 10}, {9, 9000, 4100}}) {
    const at::Tensor a = at::rand({k, m});
    const at::Tensor b = at::rand({k, n});
    const at::Tensor bias = at::rand({n});
    expect_close(at::addmm(bias.to(first), a.to(first).t(), b.to(first)), at::addmm(bias, a.t(), b));
  }
}

TEST(Operators, AMissingOneFailsByNameAndABatchLeftOnTheCpuIsRefused) {
  NEED_DEVICES(2);
  const at::Tensor there = at::ones({16, 16}, first);
  EXPECT_HAS(complaint<c10::Error>([&] { there.cumsum(0); }), "aten::cumsum");
  EXPECT_HAS(complaint<c10::Error>([&] { at::linear(at::ones({16, 16}), there); }), "cpu");
  EXPECT_HAS(complaint<c10::Error>([&] { there + there.to(second); }), "opencl:1");
  EXPECT_TRUE(
      there.index_select(0, at::tensor({std::int64_t{16}}).to(first)).cpu().isnan().all().item<bool>());
}

TEST(Allocator, HoldsToItsBudgetAndWorksOnAfterwards) {
  NEED_DEVICES(1);
  const at::Tensor held = at::empty({100'000'000}, first);
  EXPECT_HAS(complaint<Failure>([] { at::empty({100'000'000}, first); }), "opencl:0 is out of memory");
  expect_close(at::ones({1000}, first), at::ones({1000}));
}

TEST(Training, EveryWorkloadAgreesWithTheCpuOnOneDeviceAndOnTwo) {
  NEED_DEVICES(2);
  for (const SettingValues& settings : std::vector<SettingValues>{
           {{"width", "64"}}, {{"workload", "regression"}}, {{"workload", "cnn"}, {"vary-size", "on"}}}) {
    const auto expected = losses_of(*make_trainer(make_torch_engine()), small_job("cpu", settings));
    for (const char* spec :
         {"opencl:0", "opencl:1,recipe=tuned", "opencl:0+opencl:1", "opencl:1+opencl:0,recipe=tuned"}) {
      EXPECT_LT(largest_difference(losses_of(*make_trainer(make_torch_engine()), small_job(spec, settings)),
                                   expected),
                1e-4)
          << spec << settings[0].second;
    }
  }
}

TEST(Training, TheResNetAndTheTransformerAgreeWithTheCpu) {
  NEED_DEVICES(1);
  for (const char* workload : {"resnet", "transformer"}) {
    const SettingValues settings{{"workload", workload},
                                 {"width", "8"},
                                 {"samples", "40"},
                                 {"batch", "12"},
                                 {"learning-rate", "0.002"}};
    EXPECT_LT(
        largest_difference(losses_of(*make_trainer(make_torch_engine()), small_job("opencl:0", settings)),
                           losses_of(*make_trainer(make_torch_engine()), small_job("cpu", settings))),
        1e-3)
        << workload;
  }
}

TEST(Training, ThePlannedStepAgreesWithTheCpu) {
  NEED_DEVICES(1);
  for (const SettingValues& settings :
       std::vector<SettingValues>{{{"width", "157"}, {"batch", "37"}, {"learning-rate", "0.003"}},
                                  {{"width", "40"}, {"augment", "on"}, {"algorithm", "sgd"}},
                                  {{"workload", "regression"}, {"batch", "full"}}}) {
    const Job job = small_job("opencl:0,recipe=fastest", settings);
    ASSERT_EQ(job.plan.step, Step::planned);
    EXPECT_LT(largest_difference(losses_of(*make_trainer(make_torch_engine()), job),
                                 losses_of(*make_trainer(make_torch_engine()), small_job("cpu", settings))),
              1e-3)
        << settings[0].second;
  }
}

TEST(Training, EachReplicaAndEachShareOfAnUnevenBatchIsOnItsOwnDevice) {
  NEED_DEVICES(2);
  for (const char* spec : {"opencl:0+opencl:1", "opencl:0+opencl:1,data=device"}) {
    Loop loop(work_for(small_job(spec, {{"batch", "199"}})));
    const auto feeder = make_feeder(loop.work(), loop.samples(), loop.devices());
    feeder->fetch();
    const std::vector<Batch> shares = feeder->place();
    loop.step(true);
    loop.step(true);  // a batch of one, which leaves the second device without work
    const Tensors outputs = loop.infer(at::zeros({5, 1, 28, 28}));
    for (int i = 0; i < 2; ++i) {
      EXPECT_EQ(shares[i].inputs.get_device(), i);
      EXPECT_EQ(shares[i].inputs.size(0), 100 - i);
      EXPECT_EQ(outputs[i].get_device(), i);
      for (const at::Tensor& parameter : loop.replicas()[i]) EXPECT_EQ(parameter.get_device(), i);
    }
    EXPECT_TRUE(loop.replicas()[0][0].cpu().equal(loop.replicas()[1][0].cpu()));
  }
}

// PoCL returns from a launch at once, so without the wait the queue would still be busy when the clock stops.
TEST(Timing, TheClockStopsOnlyWhenTheQueueIsEmpty) {
  NEED_DEVICES(1);
  Loop loop(work_for(small_job("opencl:0", {{"samples", "2000"}, {"batch", "2000"}, {"width", "512"}})));
  cl::Event done;
  time_steps(loop.timer(), 1, Control(), Mistake::none, [&](std::int64_t) {
    loop.step(true);
    opencl::device(0).queue.enqueueMarkerWithWaitList(nullptr, &done);
  });
  EXPECT_EQ(done.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>(), CL_COMPLETE);
}

}  // namespace
}  // namespace breakeven::testing

// Leaves as the helper does, without destructors, in which drivers may crash.
int main(int argc, char** argv) {
  ::testing::InitGoogleTest(&argc, argv);
  breakeven::testing::set_variable("BREAKEVEN_OPENCL_MEMORY_MB", "700");
  breakeven::opencl::register_backend();
  const int status = RUN_ALL_TESTS();
  std::fflush(nullptr);
  std::_Exit(status);
}
