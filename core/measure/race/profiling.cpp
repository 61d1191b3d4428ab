#include <cmath>
#include <numeric>

#include "core/basics/scope_exit.h"
#include "core/basics/statistics.h"
#include "core/experiment/subject.h"
#include "core/measure/race/policy.h"
#include "core/platform/system.h"

namespace breakeven {
namespace {

constexpr double pass_seconds = 0.5;

std::vector<RankTime> medians_of(const std::vector<std::vector<RankTime>>& passes) {
  std::vector<RankTime> ranks(passes.front().size());
  for (std::size_t i = 0; i < ranks.size(); ++i) {
    std::vector<double> own;
    std::vector<double> exchange;
    for (const std::vector<RankTime>& pass : passes) {
      own.push_back(pass.at(i).own_seconds);
      exchange.push_back(pass.at(i).exchange_seconds);
    }
    ranks[i] = {median(own), median(exchange)};
  }
  return ranks;
}

// Split steps take turns with unsplit ones, so that the two can be compared whatever the machine is doing.
// Both run in bursts, because a device overlaps one step with the next.
void measure_phases(Engine& engine, const Job& job, Control& control, Profile& profile) {
  const DataShape shape = job.data->shape();
  const std::int64_t full_steps = shape.count / batch_of(job.experiment, shape);
  const bool splits = engine.greeting().abilities.splits_steps;
  std::map<Phase, std::vector<double>> phases;
  std::vector<std::vector<RankTime>> ranks;
  std::vector<double> whole;
  std::vector<double> starts;
  std::int64_t burst = 1;
  std::int64_t steps_left = 0;
  std::int64_t start_steps = 0;
  // Only full batches are timed. An epoch's first step also shuffles, and is left out if there are enough
  // others.
  const auto time = [&](bool split) {
    if (steps_left < burst) {
      const std::vector<double> first = restart(engine, job, control).seconds;
      if (!first.empty()) starts.push_back(std::reduce(first.begin(), first.end()));
      start_steps = std::ssize(first);
      steps_left = full_steps - start_steps;
      if (first.empty() && full_steps > burst) steps_left -= std::ssize(engine.steps({}, control).seconds);
      burst = std::min(burst, steps_left);
    }
    steps_left -= burst;
    return engine.steps({.burst = burst, .split = split}, control);
  };
  for (double spent = 0;
       whole.empty() || (std::reduce(starts.begin(), starts.end()) < 2 && whole.size() < 40 &&
                         spent < (whole.size() < 3 ? 4 : 1) * pass_seconds);) {
    const double unsplit = time(false).seconds.at(0);
    whole.push_back(unsplit / static_cast<double>(burst));
    spent += unsplit;
    const Timings split = splits ? time(true) : Timings{};
    ranks.push_back(split.ranks);
    for (const auto& [phase, seconds] : split.phases) {
      phases[phase].push_back(seconds / static_cast<double>(burst));
      spent += seconds;
    }
    burst = std::clamp<std::int64_t>(std::llround(std::min(0.02 / whole.back(), 50.0)), 1, full_steps);
  }
  profile.step_seconds = median(whole);
  profile.ranks = medians_of(ranks);
  for (const auto& [phase, seconds] : phases) profile.phases[phase] = median(seconds);
  if (job.plan.restarts_workers && !starts.empty())
    profile.loader_start_seconds =
        std::max(median(starts) - (static_cast<double>(start_steps) * profile.step_seconds), 0.0);
}

// The same operations on the smallest model and one sample for each device: all that is left is overhead.
double fixed_cost(Engine& tiny, Job job, Control& control) {
  const WorkloadInfo& info = info_of(job.experiment.workload);
  const std::int64_t rows = std::ssize(job.plan.devices);
  const std::int64_t side = subject_of(job.experiment).stand_in_side;
  const std::int64_t count = 64 * rows;
  Dataset data{.train = {rows, 1, 1}, .classes = 2};
  if (info.takes == Takes::images)
    data.train = {count, side, side, std::vector<std::uint8_t>(count * side * side, 128),
                  std::vector<std::uint16_t>(count)};
  if (info.takes == Takes::text)
    data.train = {count, 1, side, {}, {}, 1, std::vector<std::uint16_t>((count * side) + 1)};
  job.data = std::make_shared<Dataset>(data);
  job.pass = OwnPass::stand_in;
  if (job.plan.step == Step::compiled) job.plan.step = Step::autograd;  // compiling again takes too long
  job.experiment.batch = rows;
  job.experiment.width = info.min_width;
  job.experiment.augment = job.experiment.vary_size = false;
  job.plan.feed = info.takes == Takes::points ? Feed::whole : Feed::resident;
  const ScopeExit release([&] { tiny.release(); });
  tiny.prepare(work_for(job), control);
  tiny.steps({}, control);
  constexpr int burst = 4;
  return typical_seconds(0.05, 3,
                         [&](std::int64_t times) { return tiny.steps({times, burst}, control).seconds; }) /
         burst;
}

// Doubles the matrices while a product takes under 6 ms, and keeps the best rate seen.
double matrix_peak(Engine& engine, std::size_t devices, Control& control) {
  double best = 0;
  double fastest = 0;
  for (std::int64_t size = 256; size <= 8192 && fastest <= 0.006; size *= 2) {
    fastest = std::ranges::min(engine.matmul(size, 2, control));
    if (fastest <= 0.05)
      fastest = std::min(fastest, std::ranges::min(engine.matmul(size, fastest > 0.015 ? 3 : 9, control)));
    best = std::max(best, 2 * std::pow(static_cast<double>(size), 3) * static_cast<double>(devices) /
                              std::max(fastest, 1e-9) / 1e9);
  }
  return best;
}

}  // namespace

Profile profile_engine(Engine& engine, const Job& job, Control& control) {
  Profile profile;
  measure_phases(engine, job, control, profile);
  engine.rewind(0, control);  // which ends the loader's workers
  profile.fixed_seconds = fixed_cost(*engine.beside(), job, control);
  profile.matrix_gflops = matrix_peak(engine, job.plan.devices.size(), control);
  const bool single = job.plan.precision == Precision::fp32;
  if (job.plan.is_this_cpu() && job.plan.devices.size() == 1 && single)
    profile.hardware_gflops = os::multiply_add_gflops(static_cast<int>(job.plan.threads.value_or(1)));
  const auto tensor_cost = [&](bool copied) {
    return typical_seconds(0.02, 5,
                           [&](std::int64_t count) { return engine.tensor_cost(copied, count, control); });
  };
  profile.copy_tensor_seconds = tensor_cost(true);
  profile.make_tensor_seconds = tensor_cost(false);
  return profile;
}

}  // namespace breakeven
