#include "core/experiment/memory.h"

#include "core/basics/stored.h"
#include "core/experiment/placement.h"
#include "core/experiment/planning.h"

namespace breakeven {
namespace {

constexpr double helper_process_bytes = 350e6;

// Bytes by the device whose memory they take: a CPU's, or a card's own.
using Needs = std::map<DeviceId, double>;

void add_needs(Needs& needs, const Experiment& experiment, const Plan& plan, const DataShape& data,
               const DeviceList& devices) {
  const auto bytes = [](std::int64_t floats) { return 4 * static_cast<double>(floats); };
  const ModelSize model = model_size(experiment, data);
  const auto batch = static_cast<double>(batch_of(experiment, data));
  const auto replicas = static_cast<double>(plan.devices.size());
  const double largest_input =
      experiment.vary_size
          ? bytes((data.height + size_variations) * (data.width + size_variations)) / bytes(data.pixels())
          : 1;
  // Weights and gradients, Adam's two moments, and the standard optimizer's temporaries.
  double state = bytes(model.parameters) * (algorithm_of(experiment) == Algorithm::adam ? 4 : 2);
  if (!plan.fused || plan.keep_freed) state += 2 * bytes(model.largest_tensor);
  // Each output is held before and after its activation, and has a gradient. OpenCL also unfolds
  // the input of a convolution.
  // A graph keeps its memory while a short last batch takes more.
  const double copies = model.convolves && plan.kind().unfolds_inputs ? 7 : plan.step == Step::graph ? 6 : 3;
  const double activations =
      batch / replicas * largest_input * ((copies * bytes(model.activations)) + (2 * bytes(data.pixels())));
  const double whole_set = static_cast<double>(data.count) * (bytes(data.pixels()) + 16);
  const bool loader = plan.feed == Feed::loader;

  for (const DeviceId& id : plan.devices) {
    const DeviceInfo* device = devices.find(id);
    const bool own = device != nullptr && !device->shares_memory;
    needs[own ? id : id.cpu()] += state + activations + (loader ? 0 : whole_set);
    if (plan.parallel == Parallel::ddp)
      needs[own ? id : id.cpu()] += bytes(model.parameters);  // the buckets of its exchange
  }
  const DeviceId host = plan.devices.front().cpu();
  if (loader) needs[host] += batch * bytes(data.pixels()) * 2 * static_cast<double>(1 + plan.workers);
  if (plan.type() != DeviceType::cpu) needs[host] += bytes(model.parameters);
}

// Each helper holds the data, and while one is being sent it, two more copies are on their way.
Needs needs_of(const Experiment& experiment, const DataShape& data, const DeviceList& devices,
               bool engine_apart) {
  Needs needs;
  double helpers = 0;
  bool shared = false;
  const double set = info_of(experiment.workload).takes != Takes::points
                         ? static_cast<double>(data.count) * static_cast<double>(data.pixels())
                         : 0;
  for (const Contender& contender : experiment.contenders) {
    const Plan plan = make_plan(contender, experiment, data, devices);
    add_needs(needs, experiment, plan, data, devices);
    const EnginePlace place = place_of(plan, engine_apart);
    if (place == EnginePlace::own_helper || place == EnginePlace::python) ++helpers;
    for (const DeviceId& id : plan.devices) {
      if (place == EnginePlace::agent) needs[id.cpu()] += helper_process_bytes + (2 * set);
    }
    shared |= place == EnginePlace::shared_helper;
  }
  const double copies = helpers + (shared ? 1 : 0);
  if (copies > 0) needs[DeviceId{}] += (helpers * helper_process_bytes) + ((copies + 2) * set);
  return needs;
}

struct Shortage {
  DeviceId place;
  double needed = 0;
  double free = 0;
};

// The largest value below `current` for which `fits` holds, if any does.
std::optional<std::int64_t> largest_fitting(std::int64_t lowest, std::int64_t current,
                                            const std::function<bool(std::int64_t)>& fits) {
  for (std::int64_t value = current * 9 / 10; value >= lowest; value = value * 9 / 10) {
    if (fits(value)) return value > 1000 ? value / 100 * 100 : value;
  }
  return std::nullopt;
}

}  // namespace

double memory_estimate(const Experiment& experiment, const DataShape& data, const DeviceList& devices) {
  double total = 0;
  for (const auto& [place, bytes] : needs_of(experiment, data, devices, false)) total += bytes;
  return total;
}

bool fits_together(const Experiment& experiment, const DataShape& data, const DeviceList& devices,
                   const HostMemory& memory) {
  for (const Contender& contender : experiment.contenders) {
    // LibTorch keeps two teams of that size, and their buffers take as much again as their stacks.
    const std::int64_t bytes =
        memory.thread_bytes * ((2 * contender.threads.value_or(0)) + contender.workers);
    if (memory.free_bytes && !contender.is_far() && bytes > *memory.free_bytes / 2) {
      refuse(coded("memory:threads-need-about", to_spec(contender), 2 * bytes, *memory.free_bytes));
    }
  }
  const auto shortage = [&](const Experiment& job) -> std::optional<Shortage> {
    for (const auto& [place, bytes] : needs_of(job, data, devices, memory.engine_apart)) {
      const auto free = place == DeviceId{} ? memory.free_bytes : devices.find(place)->memory_bytes;
      if (free && bytes > static_cast<double>(*free))
        return Shortage{place, bytes, static_cast<double>(*free)};
    }
    return std::nullopt;
  };
  for (const Contender& contender : experiment.contenders) {
    Experiment alone = experiment;
    alone.contenders = {contender};
    const auto missing = shortage(alone);
    if (!missing) continue;
    const auto fits_with = [&](const char* key) {
      return [&, key](std::int64_t value) {
        return !shortage(with_settings(alone, {{key, std::to_string(value)}}));
      };
    };
    const std::int64_t batch = batch_of(experiment, data);
    Notes remedies;
    if (const auto fit =
            largest_fitting(info_of(alone.workload).min_width, alone.width, fits_with("width"))) {
      remedies.push_back(coded("memory:width", *fit));
    }
    if (const auto fit = largest_fitting(1, batch, fits_with("batch")))
      remedies.push_back(coded("memory:batch", *fit));
    refuse(coded("memory:not-enough", alone.width, batch, missing->needed,
                 missing->place == DeviceId{} ? coded("memory:computer") : foreign(to_string(missing->place)),
                 missing->free,
                 remedies.empty() ? coded("memory:smaller-width-batch") : coded("list:or", remedies)));
  }
  return !shortage(experiment);
}

}  // namespace breakeven
