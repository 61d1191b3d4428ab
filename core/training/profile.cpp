#include "core/measure/statistics.h"
#include "core/training/inspection.h"

namespace breakeven {
namespace {

constexpr double pass_seconds = 0.5;

// Split steps take turns with unsplit ones, so that the two can be compared whatever the machine is doing.
// The unsplit ones run several at a time, because a device overlaps one step with the next.
void measure_phases(Loop& loop, const Control& control, Profile& profile) {
  const Timer& timer = loop.timer();
  const DataShape shape = loop.job().data->shape();
  const std::int64_t full_steps = shape.count / batch_of(loop.job().experiment, shape);
  std::map<Phase, std::vector<double>> phases;
  std::vector<double> whole;
  std::int64_t burst = 1;
  std::int64_t steps_left = 0;
  const auto run = [&](const Loop::PhaseEnded& ended) {
    loop.step(false, ended);
    --steps_left;
  };
  // Only full batches are timed. An epoch's first step also shuffles, and is left out if there are enough
  // others.
  const auto make_room = [&] {
    if (steps_left < burst) {
      loop.rewind();
      steps_left = full_steps;
      if (full_steps > burst) run(nullptr);
    }
    timer.wait();
  };
  for (const double start = timer.now(); whole.empty() ||
                                         (timer.now() - start < pass_seconds && whole.size() < 40) ||
                                         (whole.size() < 3 && timer.now() - start < 4 * pass_seconds);) {
    control.throw_if_stopping();
    make_room();
    const TimedSteps timed =
        time_steps(timer, burst, control, Mistake::none, [&](std::int64_t) { run(nullptr); });
    control.throw_if_stopping();
    whole.push_back(timed.seconds / static_cast<double>(burst));
    make_room();
    std::map<Phase, double> split;
    double last = timer.now();
    for (std::int64_t i = 0; i < burst; ++i) {
      run([&](Phase phase) {
        timer.wait();
        const double now = timer.now();
        split[phase] += now - std::exchange(last, now);
      });
    }
    for (const auto& [phase, seconds] : split) phases[phase].push_back(seconds / static_cast<double>(burst));
    burst = std::clamp<std::int64_t>(std::llround(0.02 / whole.back()), 1,
                                     std::min<std::int64_t>(full_steps, 50));
  }
  profile.step_seconds = median(whole);
  for (const auto& [phase, seconds] : phases) profile.phases[phase] = median(seconds);
}

// The same operations on the smallest model and one sample for each device: all that is left is overhead.
double fixed_cost(Job job, const Control& control) {
  const std::int64_t rows = std::ssize(job.contender.devices);
  const std::int64_t side = info_of(job.experiment.workload).uses_images ? 4 : 1;
  const std::int64_t count = info_of(job.experiment.workload).uses_images ? 64 * rows : rows;
  job.data = std::make_shared<Dataset>(
      Dataset{.train = {count, side, side, std::vector<std::uint8_t>(count * side * side, 128),
                        std::vector<std::uint16_t>(count)},
              .classes = 2});
  job.experiment.batch = rows;
  job.experiment.width = info_of(job.experiment.workload).min_width;
  job.experiment.augment = job.experiment.vary_size = false;
  job.contender.data = DataPlace::device;
  Loop loop(job);
  loop.step(false);
  constexpr int burst = 4;
  return typical_seconds(loop.timer(), 0.05, 3, control,
                         [&] {
                           for (int i = 0; i < burst; ++i) loop.step(false);
                         }) /
         burst;
}

// Doubles the matrices while a product takes under 6 ms, and keeps the best rate seen.
double matrix_peak(const std::vector<at::Device>& devices, const Timer& timer, Precision precision,
                   const Control& control) {
  const auto type = precision == Precision::bf16   ? at::kBFloat16
                    : precision == Precision::fp16 ? at::kHalf
                                                   : at::kFloat;
  double best = 0;
  for (std::int64_t size = 256; size <= 8192; size *= 2) {
    Tensors inputs;
    Tensors outputs;
    for (const at::Device device : devices) {
      inputs.push_back(at::full({size, size}, 0.5, at::TensorOptions(device).dtype(type)));
      outputs.push_back(at::empty_like(inputs.back()));
    }
    double fastest = HUGE_VAL;
    for (int repeat = 0; repeat < (fastest > 0.05 ? 2 : fastest > 0.015 ? 4 : 10); ++repeat) {
      control.throw_if_stopping();
      fastest = std::min(fastest, timer.time([&] {
        for (std::size_t i = 0; i < inputs.size(); ++i) at::mm_out(outputs[i], inputs[i], inputs[i]);
      }));
    }
    best = std::max(best, 2 * std::pow(static_cast<double>(size), 3) * static_cast<double>(devices.size()) /
                              fastest / 1e9);
    if (fastest > 0.006) break;
  }
  return best;
}

}  // namespace

Profile profile_loop(Loop& loop, const Control& control) {
  const Job& job = loop.job();
  const std::vector<at::Device>& devices = loop.devices();
  const Timer& timer = loop.timer();
  Profile profile;
  measure_phases(loop, control, profile);
  loop.rewind();  // which ends the loader's workers
  profile.fixed_seconds = fixed_cost(job, control);
  profile.matrix_gflops = matrix_peak(devices, timer, job.contender.precision, control);
  constexpr std::int64_t million = 1'000'000;
  profile.copy_tensor_seconds =
      typical_seconds(timer, 0.02, 5, control, [&] { at::ones({million}).to(devices.front()); });
  profile.make_tensor_seconds =
      typical_seconds(timer, 0.02, 5, control, [&] { at::ones({million}, devices.front()); });
  return profile;
}

}  // namespace breakeven
