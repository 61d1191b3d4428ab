#include <gtest/gtest.h>

#include <random>

#include "core/basics/stored.h"
#include "core/measure/judge/agreement.h"
#include "core/training/loop.h"
#include "core/training/process_settings.h"
#include "core/training/training.h"
#include "tests/support/jobs.h"

namespace breakeven::testing {
namespace {

Job job_on_noise(const std::string& spec, const SettingValues& settings, const DataShape& shape,
                 std::mt19937& random) {
  Job job = small_job(spec, settings);
  if (job.experiment.workload == Workload::regression) return job;
  Dataset data{.train = {shape.count, shape.height, shape.width}, .classes = shape.classes};
  data.train.channels = shape.channels;
  for (std::int64_t i = 0; i < shape.count * shape.pixels(); ++i)
    data.train.pixels.push_back(static_cast<std::uint8_t>(random()));
  for (std::int64_t i = 0; i < shape.count; ++i)
    data.train.labels.push_back(static_cast<std::uint16_t>(random() % shape.classes));
  return make_job(job.experiment, parse_spec(spec), std::make_shared<Dataset>(data), {});
}

// One step of SGD moves each weight by its gradient times the rate.
TEST(Planned, GradientsAreAutogradsForAnyShapeAndThreadCount) {
  std::mt19937 random(
      15);  // NOLINT(cert-msc32-c,cert-msc51-cpp,bugprone-random-generator-seed): a seeded test
  const auto between = [&](std::int64_t low, std::int64_t high) {
    return low + static_cast<std::int64_t>(random() % (high - low + 1));
  };
  for (int round = 0; round < 60; ++round) {
    const std::string workload = Names{"autoencoder", "cnn", "regression"}[round % 3];
    const DataShape shape{between(1, 300), between(4, 21), between(4, 21), between(2, 19),
                          1 + (2 * between(0, 1))};
    const std::int64_t batch = between(1, round % 2 == 0 ? 9 : shape.count);
    const std::int64_t width = workload == "cnn" ? between(1, 20) : between(8, 400);
    const auto threads = static_cast<int>(between(1, 4));
    SCOPED_TRACE(fmt::format("{} of width {}, batch {}, {} threads", workload, width, batch, threads));
    const SettingValues settings{{"workload", workload},
                                 {"width", std::to_string(width)},
                                 {"batch", std::to_string(batch)},
                                 {"samples", std::to_string(shape.count)},
                                 {"algorithm", "sgd"},
                                 {"learning-rate", "4096"}};
    const Work fast = work_for(job_on_noise("cpu,recipe=fastest", settings, shape, random));
    ASSERT_EQ(fast.plan.step, Step::planned);
    Work plain = fast;
    plain.plan.step = Step::autograd;
    const ProcessSettings process(fast.plan, threads, nullptr);
    Loop planned(fast);
    Loop reference(plain);
    const std::int64_t step = round % 4 < 2 ? 0 : (shape.count - 1) / fast.batch;  // the last may be short
    planned.rewind(step);
    reference.rewind(step);
    const auto loss = reference.step(false).item<double>();
    EXPECT_NEAR(planned.step(true).item<double>(), loss, 1e-5 * loss);
    for (std::size_t i = 0; i < reference.replicas()[0].size(); ++i) {
      const at::Tensor& weights = reference.replicas()[0][i];
      const at::Tensor gradient = (weights.detach() - planned.replicas()[0][i]) / 4096;
      EXPECT_LE((gradient - weights.grad()).norm().item<double>(),
                (1e-3 * weights.grad().norm().item<double>()) + 1e-9)
          << "parameter " << i;
    }
  }
}

TEST(Planned, EveryWorkloadThatSaysItCanBePlannedDescribesItsLayers) {
  for (const std::string& name : builtin_workloads()) {
    const auto workload = parse_name<Workload>(name, "");
    EXPECT_EQ(info_of(workload).plannable, !model_of(workload).layers.empty()) << name;
  }
}

TEST(Planned, TheFastestRecipeLearnsTheSameFromAnyFeedAndWarmsUpWithoutATrace) {
  const auto losses = [](const char* spec, const SettingValues& settings, bool warm_up) {
    return losses_of(*make_trainer(make_torch_engine()), small_job(spec, settings), warm_up);
  };
  for (const std::string& workload : builtin_workloads()) {
    const SettingValues settings{{"workload", workload},
                                 {"width", workload == "autoencoder" ? "100" : "16"},
                                 {"samples", "20"},
                                 {"batch", "6"}};
    const auto fast = losses("cpu,recipe=fastest,threads=2", settings, true);
    EXPECT_EQ(fast, losses("cpu,recipe=fastest,threads=2", settings, false)) << workload;
    EXPECT_EQ(fast, losses("cpu,recipe=fastest,threads=2,data=host,workers=1", settings, true)) << workload;
    EXPECT_LT(largest_difference(fast, losses("cpu", settings, true),
                                 info_of(parse_name<Workload>(workload, "")).compared_steps),
              workload == "resnet" ? 2e-3 : 1e-4)
        << workload;
  }
}

TEST(Planned, ItTakesLessMemoryThanTheTunedRecipe) {
  for (const SettingValues& settings :
       std::vector<SettingValues>{{{"width", "512"}, {"batch", "100"}},
                                  {{"workload", "cnn"}},
                                  {{"workload", "regression"}, {"samples", "100000"}, {"batch", "full"}}}) {
    const auto peak = [&](const char* spec) {
      Control control;
      const auto trainer = make_trainer(make_torch_engine());
      trainer->prepare(small_job(spec, settings), control);
      return trainer->warm_up(control).peak_bytes.value_or(0);
    };
    EXPECT_LT(peak("cpu,recipe=fastest,threads=2"), peak("cpu,recipe=tuned,threads=2")) << settings[0].second;
  }
}

// As on a Mac, where Accelerate has the products.
TEST(Planned, LibTorchsOwnBlasGivesTheSameProducts) {
  using planned::Finish;
  const at::Tensor a = at::randn({37, 48}).narrow(1, 0, 41);
  const at::Tensor b = at::randn({19, 48}).narrow(1, 0, 41).t();
  const at::Tensor start = at::randn({37, 32});
  const at::Tensor product = a.mm(b);
  for (const auto& [finish, expected] :
       std::map<Finish, at::Tensor>{{Finish::store, product},
                                    {Finish::add, product + start.narrow(1, 0, 19)},
                                    {Finish::relu, product.relu()},
                                    {Finish::sigmoid, product.sigmoid()}}) {
    const at::Tensor out = start.clone();
    planned::blas_product(a, b, out.narrow(1, 0, 19), finish, [&] { return out.data_ptr(); })();
    EXPECT_TRUE(out.narrow(1, 0, 19).allclose(expected, 1e-4, 1e-5));
    EXPECT_TRUE(out.slice(1, 19).equal(start.slice(1, 19)));
  }
}

// A graph sees nothing but its fixed tensors. This recorder holds the step to that on the CPU, by being given
// nothing else.
TEST(Recorded, AStepThatReadsOnlyItsFixedTensorsLearnsTheSame) {
  int replays = 0;
  const Recorder recorder = [&](at::Device, const std::function<void()>& work) -> std::function<void()> {
    for (int i = 0; i < 3; ++i) work();
    return [&replays, work] {
      ++replays;
      work();
    };
  };
  for (const std::string& workload : builtin_workloads()) {
    Work work = work_for(small_job("cpu,recipe=tuned", {{"workload", workload}, {"width", "8"}}));
    Loop plain(work);
    work.plan.step = Step::graph;
    Loop recorded(work, recorder);
    recorded.step(false);
    recorded.rewind();
    replays = 0;
    for (int step = 0; step < 6; ++step) {
      const auto loss = plain.step(true).item<double>();
      EXPECT_NEAR(recorded.step(true).item<double>(), loss, 1e-3 * loss) << workload << step;
    }
    EXPECT_EQ(replays, 5) << "all but the short batch";
    recorded.step(false);
    const at::Tensor inputs = plain.samples().upload(at::kCPU).inputs.narrow(0, 0, 4);
    EXPECT_TRUE(recorded.infer(inputs)[0].allclose(plain.infer(inputs)[0], 1e-2, 1e-3)) << workload;
  }
}

TEST(Recorded, WithoutGraphsItTrainsAsTunedAndSaysSo) {
  Job job = small_job("cpu,recipe=tuned,threads=1");
  const auto tuned = losses_of(*make_trainer(make_torch_engine()), job);
  job.plan.step = Step::graph;
  Control control;
  const Startup startup = make_trainer(make_torch_engine())->prepare(job, control);
  EXPECT_TRUE(startup.fell_back);
  EXPECT_EQ(startup.warnings, Notes{coded("plan:as-tuned", coded("plan:no-graphs"))});
  EXPECT_LT(largest_difference(losses_of(*make_trainer(make_torch_engine()), job), tuned), 1e-5);
}

}  // namespace
}  // namespace breakeven::testing
