#pragma once

#include "core/measure/setup.h"

namespace breakeven {

// Measures each contender alone, after the timing: rivals take turns too quickly for any meter.
class EnergyPasses {
 public:
  EnergyPasses(const Host& host, Control& control)
      : host_(host), control_(control), meters_(host.energy_meters()) {}

  void measure(const Result& result, std::size_t contender, Trainer& trainer);
  // Sums the same meters for all, or says why none will do.
  void write_into(Result& result) const;

 private:
  // Of each meter. Nothing where it updated too seldom to tell.
  using Watts = std::vector<std::optional<double>>;

  struct Pass {
    Watts idle_before;
    Watts working;
    Watts idle_after;
    double step_seconds = 0;
  };

  Watts watch(double seconds, double longest, const std::function<void()>& a_moment);
  Watts idle();
  [[nodiscard]] std::vector<std::size_t> boundary(const Result& result, Names& still) const;

  const Host& host_;
  Control& control_;
  std::vector<EnergyMeter> meters_;
  std::map<std::size_t, Pass> passes_;
  std::optional<std::pair<double, Watts>> last_idle_;  // when it ended
};

}  // namespace breakeven
