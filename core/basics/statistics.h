#pragma once

#include <optional>
#include <span>
#include <vector>

namespace breakeven {

struct Interval {
  double low = 0;
  double high = 0;
};

// These need at least one value. The quantile interpolates between neighbours.
double quantile(std::vector<double> values, double fraction);
double median(std::vector<double> values);
double mean(std::span<const double> values);

// 347 gives 350. For values above zero.
double to_two_digits(double value);

// The narrowest pair of order statistics that holds the true median with at least 95% probability,
// whatever the distribution. Fewer than six values have none.
std::optional<Interval> median_interval(std::vector<double> values);

}  // namespace breakeven
