#include "core/basics/format.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/basics/wording.h"

namespace breakeven {

std::string format_count(std::int64_t count) {
  std::string text = std::to_string(count);
  const std::size_t sign = count < 0 ? 1 : 0;
  for (std::size_t at = text.size(); at > sign + 3;) text.insert(at -= 3, ",");
  return text;
}

std::string format_rough_count(std::int64_t count) {
  const auto value = static_cast<double>(count);
  if (value >= 1e9) return fmt::format("{:.1f} billion", value / 1e9);
  if (value >= 1e6) return fmt::format("{:.1f} million", value / 1e6);
  return format_count(count);
}

std::string count_of(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", format_count(count), noun, count == 1 ? "" : "s");
}

std::string format_figure(double value) {
  const double size = std::abs(value);
  if (!std::isfinite(value)) return worded("not a number");
  if (size == 0) return "0";
  if (size < 1e-4 || size >= 1e9) return fmt::format("{:.2e}", value);
  if (size >= 999.5) return format_count(std::llround(value));
  const int decimals = std::max(0, 2 - static_cast<int>(std::floor(std::log10(size * 1.0005))));
  return fmt::format("{:.{}f}", value, decimals);
}

std::string format_seconds(double seconds) {
  if (seconds == 0) return "0 s";
  if (seconds < 0.9995e-3) return format_figure(seconds * 1e6) + " µs";
  if (seconds < 0.9995) return format_figure(seconds * 1e3) + " ms";
  if (!(seconds >= 120 && seconds < 1e12)) return format_figure(seconds) + " s";
  const auto whole = std::llround(seconds);
  if (whole < 7200) return fmt::format("{} min {} s", whole / 60, whole % 60);
  return fmt::format("{} h {} min", whole / 3600, whole % 3600 / 60);
}

std::string format_time_left(double seconds) {
  if (seconds < 90) return worded("about {seconds:.0f} s left", std::max(1.0, seconds));
  if (seconds < 5400) return worded("about {minutes:.0f} min left", seconds / 60);
  return worded("about {hours:.1f} h left", seconds / 3600);
}

std::string format_bytes(double bytes) {
  if (bytes < 999.5e3) return fmt::format("{:.0f} kB", std::ceil(bytes / 1e3));
  if (bytes < 999.5e6) return fmt::format("{:.0f} MB", bytes / 1e6);
  if (bytes < 999.95e9) return fmt::format("{:.1f} GB", bytes / 1e9);
  return fmt::format("{:.1f} TB", bytes / 1e12);
}

std::string format_ratio(double ratio) {
  if (ratio < 0.1) return fmt::format("{:.2g}", ratio);
  return fmt::format("{:.{}f}", ratio, ratio < 1.995 ? 2 : ratio < 19.95 ? 1 : 0);
}

std::string format_percent(double fraction) { return fmt::format("{:.0f}%", fraction * 100); }

}  // namespace breakeven
