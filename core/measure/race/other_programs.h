#pragma once

#include "core/basics/stored.h"
#include "core/measure/setup.h"

namespace breakeven {

// Adds up what other programs take of the processor while rounds run.
class OtherPrograms {
 public:
  explicit OtherPrograms(const Host& host) : host_(host) {}

  Steps watch(std::size_t index, const Plan& plan, const std::function<Steps()>& round) {
    const double start = host_.now();
    const double busy = host_.others_busy_seconds();
    Steps steps = round();
    if (plan.is_far()) {
      for (const auto& [name, cores] : steps.other_load) far_[{index, name}] = cores;
      return steps;
    }
    // A DataLoader's workers are processes that nobody counts as ours.
    if (plan.restarts_workers || !steps.helper_seconds) return steps;
    busy_ += host_.others_busy_seconds() - busy - *steps.helper_seconds;
    seconds_ += host_.now() - start;
    return steps;
  }

  void write_into(Result& result) const {
    if (seconds_ >= 1 && is_noticeable(busy_ / seconds_, host_.machine))
      result.warnings.push_back(coded("race:other-program", busy_ / seconds_));
    for (const auto& [where, cores] : far_) {
      ContenderResult& contender = result.contenders.at(where.first);
      const auto computer = std::ranges::find(contender.computers, where.second, &FarComputer::host);
      computer->other_load = cores;
      if (is_noticeable(cores, computer->machine))
        contender.warnings.push_back(coded("host:other-program", cores, Site{computer->host}.name()));
    }
  }

 private:
  // Systems count in ticks of 10 to 16 ms, and drawing a window takes a little too.
  static bool is_noticeable(double cores, const Machine& machine) {
    return cores >= std::max(0.25, 0.06 * machine.threads);
  }

  const Host& host_;
  double busy_ = 0;
  double seconds_ = 0;
  std::map<std::pair<std::size_t, std::string>, double> far_;  // by contender and host
};

}  // namespace breakeven
