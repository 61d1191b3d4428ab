#include "core/basics/statistics.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace breakeven {

double quantile(std::vector<double> values, double fraction) {
  std::ranges::sort(values);
  const double position = fraction * static_cast<double>(values.size() - 1);
  const auto below = static_cast<std::size_t>(position);
  return std::lerp(values[below], values[std::min(below + 1, values.size() - 1)],
                   position - std::floor(position));
}

double median(std::vector<double> values) { return quantile(std::move(values), 0.5); }

double mean(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double to_two_digits(double value) {
  const double unit = std::pow(10.0, std::floor(std::log10(value)) - 1);
  return std::round(value / unit) * unit;
}

// The number of values below the true median is binomial(n, ½). `outside` values may lie beyond each end.
std::optional<Interval> median_interval(std::vector<double> values) {
  const auto n = static_cast<double>(values.size());
  double log_term = -n * std::numbers::ln2;
  double tail = std::exp(log_term);
  if (tail > 0.025) return std::nullopt;
  std::size_t outside = 0;
  for (;; ++outside) {
    const auto k = static_cast<double>(outside);
    log_term += std::log((n - k) / (k + 1));
    tail += std::exp(log_term);
    if (tail > 0.025) break;
  }
  std::ranges::sort(values);
  return Interval{values[outside], values[values.size() - 1 - outside]};
}

}  // namespace breakeven
