#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// How every figure is written for people. None of it depends on the locale.
namespace breakeven {

std::string format_count(std::int64_t count);                     // 476,720
std::string format_rough_count(std::int64_t count);               // 7.9 million
std::string count_of(std::int64_t count, std::string_view noun);  // 1 epoch, 5 epochs
std::string format_figure(double value);                          // three digits: 0.0812, 1.40, 153
std::string format_seconds(double seconds);                       // 12.0 µs, 3.40 ms, 1.42 s, 2 min 5 s
std::string format_time_left(double seconds);                     // about 20 s left
std::string format_bytes(double bytes);                           // 210 MB, 5.2 GB
std::string format_ratio(double ratio);                           // 1.04, 2.6, 45
std::string format_percent(double fraction);                      // 71%

}  // namespace breakeven
