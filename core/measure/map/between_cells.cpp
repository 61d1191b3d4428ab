#include "core/measure/map/between_cells.h"
#include "core/basics/statistics.h"
#include "core/experiment/subject.h"
#include "core/measure/judge/verdict.h"

#include <cmath>

namespace breakeven {
namespace {

const Verdict* judged(const Cell& cell, std::size_t contender) {
  const Verdict* verdict = cell.verdict(contender);
  return verdict != nullptr && verdict->call != Call::none ? verdict : nullptr;
}

double log_of(std::int64_t size) { return std::log(static_cast<double>(size)); }

using Curve = std::vector<std::pair<std::int64_t, const Verdict*>>;

// Where a figure of the verdicts last passes a level, to two digits.
std::optional<std::int64_t> crossing(const Curve& curve, std::optional<double> Verdict::* figure,
                                     double level) {
  const double sign = curve.back().second->call == Call::faster ? 1 : -1;
  const auto height = [&](std::size_t i) {
    return sign * std::log((curve[i].second->*figure).value_or(1) / level);
  };
  std::size_t above = curve.size();
  while (above > 0 && height(above - 1) > 0) --above;
  if (above == 0 || above == curve.size()) return std::nullopt;
  const double batch = std::exp(std::lerp(log_of(curve[above - 1].first), log_of(curve[above].first),
                                          height(above - 1) / (height(above - 1) - height(above))));
  return std::llround(to_two_digits(batch));
}

// A larger batch makes no step shorter and no epoch longer, so a speed-up changes by no more than the batch
// does. Whatever the curve between two cells, the break-even batch therefore lies within these bounds.
void allow_for_interpolating(BreakEven& point, const Curve& curve) {
  const bool rises = curve.back().second->call == Call::faster;
  double lowest = 0;
  double highest = HUGE_VAL;
  for (const auto& [batch, verdict] : curve) {
    // The winner's lead, as far as it is sure.
    const double least = rises ? verdict->low.value_or(1) : 1 / verdict->high.value_or(1);
    const double most = rises ? verdict->high.value_or(1) : 1 / verdict->low.value_or(1);
    if (batch <= point.batch && most < 1) lowest = std::max(lowest, static_cast<double>(batch) / most);
    if (batch >= point.batch && least > 1) highest = std::min(highest, static_cast<double>(batch) / least);
  }
  if (point.low && lowest > 0)
    point.low = std::min<std::int64_t>(*point.low, std::llround(to_two_digits(lowest)));
  if (point.high && std::isfinite(highest))
    point.high = std::max<std::int64_t>(*point.high, std::llround(to_two_digits(highest)));
}

// The pairs of indexes around one, itself twice among them.
std::vector<std::pair<std::size_t, std::size_t>> spans_around(std::size_t index, std::size_t count) {
  std::vector spans{std::pair(index, index)};
  for (std::size_t low = 0; low < index; ++low) {
    for (std::size_t high = index + 1; high < count; ++high) spans.emplace_back(low, high);
  }
  return spans;
}

double share_between(const std::vector<std::int64_t>& axis, std::size_t low, std::size_t index,
                     std::size_t high) {
  return low == high ? 0
                     : (log_of(axis[index]) - log_of(axis[low])) / (log_of(axis[high]) - log_of(axis[low]));
}

}  // namespace

std::vector<BreakEven> break_even_points(const MapResult& map) {
  std::vector<BreakEven> points;
  for (std::size_t contender = 1; contender < map.contenders.size(); ++contender) {
    for (const std::int64_t width : map.grid.widths) {
      Curve curve;
      for (const Cell& cell : map.cells) {
        if (cell.width == width && judged(cell, contender) != nullptr)
          curve.emplace_back(cell.batch, judged(cell, contender));
      }
      const Call last = curve.empty() ? Call::none : curve.back().second->call;
      const auto batch =
          last == Call::faster || last == Call::slower ? crossing(curve, &Verdict::speedup, 1) : std::nullopt;
      if (!batch) continue;
      const auto index = static_cast<std::int64_t>(contender);
      BreakEven& point = points.emplace_back(BreakEven{index, last == Call::faster ? index : 0, width, *batch,
                                                       crossing(curve, &Verdict::high, slower_from),
                                                       crossing(curve, &Verdict::low, faster_from)});
      if (last == Call::slower) std::swap(point.low, point.high);
      allow_for_interpolating(point, curve);
    }
  }
  return points;
}

std::optional<double> filled_speedup(const MapResult& map, std::size_t cell, std::size_t contender) {
  const std::size_t column = cell % map.grid.batches.size();
  const std::size_t row = cell / map.grid.batches.size();
  const auto at = [&](std::size_t width, std::size_t batch) {
    const Verdict* verdict = judged(map.cell(width, batch), contender);
    return verdict != nullptr ? std::log(verdict->speedup.value_or(1)) : NAN;
  };
  std::optional<double> filled;
  std::size_t smallest = SIZE_MAX;
  const auto columns = spans_around(column, map.grid.batches.size());
  for (const auto& [bottom, top] : spans_around(row, map.grid.widths.size())) {
    for (const auto& [left, right] : columns) {
      if (top - bottom + right - left >= smallest || std::isnan(at(bottom, left))) continue;
      const double across = share_between(map.grid.batches, left, column, right);
      const double lower = at(bottom, left) + (across * (at(bottom, right) - at(bottom, left)));
      const double upper = at(top, left) + (across * (at(top, right) - at(top, left)));
      if (std::isnan(lower + upper)) continue;
      filled = std::exp(std::lerp(lower, upper, share_between(map.grid.widths, bottom, row, top)));
      smallest = top - bottom + right - left;
    }
  }
  return filled;
}

}  // namespace breakeven
