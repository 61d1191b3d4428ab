// Figures that need the core's own classes: bench-core harness|apart|memory|library, or peer WIDTH BATCH
// STEPS
#include <spdlog/spdlog.h>
#include <torch/nn/modules/activation.h>
#include <torch/nn/modules/container/sequential.h>
#include <torch/utils.h>

#include <fstream>
#include <iostream>

#include "app/backend/backend.h"
#include "core/engines/engine_table.h"
#include "core/lab/lab.h"
#include "core/measure/judge/verdict.h"
#include "core/training/libtorch.h"
#include "core/training/training.h"
#include "tests/support/jobs.h"
#include "tests/support/scratch.h"

namespace breakeven::testing {
namespace {

// The autoencoder on resident data as one would write it by hand, with no harness around it.
class BareLoop {
 public:
  BareLoop(const Images& images, std::int64_t batch) : batch_(batch) {
    const std::array sizes{784, 256, 128, 32, 128, 256, 784};
    torch::manual_seed(0);
    for (std::size_t i = 1; i < sizes.size(); ++i) {
      model_->push_back(torch::nn::Linear(sizes[i - 1], sizes[i]));
      i + 1 < sizes.size() ? model_->push_back(torch::nn::ReLU()) : model_->push_back(torch::nn::Sigmoid());
    }
    optimizer_ = std::make_unique<torch::optim::Adam>(model_->parameters(), 1e-4);
    data_ = at::tensor(images.pixels).view({-1, 784}).to(at::kFloat).div(255);
  }

  void step() {
    if (next_ == 0) order_ = at::randperm(data_.size(0), shuffler_, at::kLong);
    const at::Tensor x = data_.index_select(0, order_.slice(0, next_, next_ + batch_));
    next_ = next_ + batch_ < data_.size(0) ? next_ + batch_ : 0;
    optimizer_->zero_grad();
    at::mse_loss(model_->forward(x), x).backward();
    optimizer_->step();
  }

 private:
  std::int64_t batch_;
  std::int64_t next_ = 0;
  torch::nn::Sequential model_;
  std::unique_ptr<torch::optim::Adam> optimizer_;
  at::Generator shuffler_ = at::detail::createCPUGenerator(0);
  at::Tensor data_;
  at::Tensor order_;
};

// The harness is timed from outside, so its settings and its reading of the losses count against it.
void harness() {
  for (const auto& [batch, steps] : {std::pair(32, 32), {1024, 4}}) {
    const Experiment experiment = with_settings(default_experiment(), {{"batch", std::to_string(batch)}});
    Control control;
    const Job job =
        make_job(experiment, parse_spec("cpu,data=device"), DataCache().get(experiment, control), {});
    const auto trainer = make_trainer(make_torch_engine());
    trainer->prepare(job, control);
    BareLoop bare(job.data->train, batch);
    std::vector<double> ratios;
    for (int round = 0; round < 40; ++round) {
      std::array<double, 2> seconds{};
      for (const int side : {round % 2, 1 - (round % 2)}) {
        const double start = steady_seconds();
        if (side == 1) trainer->run(steps, control);
        for (int i = 0; side == 0 && i < steps; ++i) bare.step();
        seconds.at(side) = steady_seconds() - start;
      }
      ratios.push_back(seconds[1] / seconds[0]);
    }
    const Verdict v = judge_pairs(1, {ratios, std::vector(ratios.size(), 1.0)});
    fmt::print("harness over bare loop, batch {}: {:.3f} ({:.3f} to {:.3f})\n", batch, *v.speedup, *v.low,
               *v.high);
  }
}

// The same steps on this thread and in the helper take turns, and both are timed from outside.
void apart() {
  for (const auto& [batch, steps] : {std::pair(32, 64), {1024, 4}}) {
    const Experiment experiment = with_settings(default_experiment(), {{"batch", std::to_string(batch)}});
    Control control;
    const Job job = make_job(experiment, parse_spec("cpu,recipe=tuned,threads=2"),
                             DataCache().get(experiment, control), {});
    const std::array trainers{make_trainer(make_torch_engine()),
                              make_trainer(EngineTable(std::nullopt, {}).make_engine(job.plan))};
    for (const auto& trainer : trainers) trainer->prepare(job, control);
    std::vector<double> ratios;
    for (int round = 0; round < 100; ++round) {
      std::array<double, 2> seconds{};
      for (const int side : {round % 2, 1 - (round % 2)}) {
        const double start = steady_seconds();
        trainers.at(side)->run(steps, control);
        seconds.at(side) = steady_seconds() - start;
      }
      ratios.push_back(seconds[1] / seconds[0]);
    }
    const Verdict v = judge_pairs(1, {ratios, std::vector(ratios.size(), 1.0)});
    fmt::print("helper over thread, batch {}: {:.3f} ({:.3f} to {:.3f})\n", batch, *v.speedup, *v.low,
               *v.high);
  }
}

// Our side of peers.py.
void peer(const Names& sizes) {
  const Experiment experiment = with_settings(
      default_experiment(), {{"samples", "8192"}, {"width", sizes.at(0)}, {"batch", sizes.at(1)}});
  const std::int64_t steps = parse_integer(sizes.at(2)).value_or(1);
  Control control;
  const auto trainer = make_trainer(make_torch_engine());
  trainer->prepare(
      make_job(experiment, parse_spec("cpu,recipe=fastest"), DataCache().get(experiment, control), {}),
      control);
  trainer->warm_up(control);
  fmt::print("ready\n");
  for (std::string line; std::getline(std::cin, line);)
    fmt::print("{}\n", trainer->run(steps, control).seconds / static_cast<double>(steps));
}

void memory() {
  Lab lab(make_real_backend());
  for (int race = 1; race <= 200; ++race) {
    Control control;
    lab.race(
        experiment_on({"cpu", "cpu,recipe=tuned"}, {{"samples", "240"}, {"batch", "40"}, {"epochs", "1"}}),
        control, {}, {.profile = race % 20 == 1});
    double pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    if (race == 20 || race % 100 == 0)
      fmt::print("resident after {} races: {:.0f} MB\n", race, pages * 4096 / 1e6);
  }
}

void library() {
  Library stored(home_folder());
  Result result = ScriptedWorld().race(experiment_on({"cpu", "cuda:0"}, {{"epochs", "1"}}));
  for (int i = 0; i < 10'000; ++i) {
    result.id = std::to_string(i);
    stored.store(result);
  }
  const double start = steady_seconds();
  const std::size_t count = Library(home_folder()).list().size();
  fmt::print("opening and listing {} results: {:.0f} ms\n", count, (steady_seconds() - start) * 1e3);
}

}  // namespace
}  // namespace breakeven::testing

int main(int argc, char** argv) {
  using namespace breakeven::testing;
  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  const Scratch scratch;
  spdlog::set_level(spdlog::level::off);
  const std::map<std::string, std::function<void()>> benchmarks{
      {"peer", [&] { peer({argv + 2, argv + argc}); }},
      {"harness", harness},
      {"apart", apart},
      {"memory", memory},
      {"library", library}};
  benchmarks.at(argc > 1 ? argv[1] : "")();
}
