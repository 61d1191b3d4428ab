#include "core/measure/race/lead_in.h"

#include "core/measure/race/round_plan.h"

namespace breakeven {

bool can_lead_in(const Result& result, const ContenderResult& contender, const DeviceList& devices) {
  constexpr double state_bytes = 8;  // for each parameter
  constexpr std::int64_t usual_memory = 4'000'000'000;
  const Plan& plan = contender.plan;
  if (plan.workers > 0 || plan.mistake == Mistake::no_warm_up) return false;
  const auto memory =
      static_cast<double>(devices.find(plan.devices.front())->memory_bytes.value_or(usual_memory));
  return state_bytes * static_cast<double>(result.model.parameters) < memory / 10;
}

// A race with more rounds than the budget pays for has rounds that are nearly long enough by themselves.
double lead_in_seconds(double rounds) {
  constexpr double budget = 3;
  constexpr double shortest = 0.02;
  return std::clamp(budget / rounds, shortest, round_seconds);
}

std::int64_t lead_in_steps(DeviceType type, double step_seconds, std::int64_t round_steps, double rounds) {
  constexpr double cpu_lead_in = 0.003;
  constexpr double long_cpu_round = 0.02;
  constexpr double long_gpu_round = 0.5;
  constexpr double shortest_step = 1e-6;
  const bool cpu = type == DeviceType::cpu;
  if (static_cast<double>(round_steps) * step_seconds >= (cpu ? long_cpu_round : long_gpu_round)) return 0;
  return std::llround((cpu ? cpu_lead_in : lead_in_seconds(rounds)) / std::max(step_seconds, shortest_step));
}

}  // namespace breakeven
