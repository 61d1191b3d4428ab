#include "core/platform/control_group.h"

#include <algorithm>
#include <fstream>

#include "core/basics/text.h"

namespace breakeven {
namespace {

// Version 2 has "QUOTA PERIOD" or "max PERIOD" in one file. Version 1 has a file for each, and -1 for no
// quota.
std::optional<double> quota_in(const std::filesystem::path& group) {
  double quota = 0;
  double period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  return quota > 0 && period > 0 ? std::optional(quota / period) : std::nullopt;
}

}  // namespace

// A line is "NUMBER:CONTROLLERS:GROUP". A container may see its own group at the top, under a longer name.
std::optional<double> cpu_quota(const std::filesystem::path& root) {
  std::optional<double> smallest;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const std::vector<std::string> parts = split(line, ':');
    if (parts.size() < 3 || (!parts[1].empty() && std::ranges::count(split(parts[1], ','), "cpu") == 0))
      continue;
    std::filesystem::path group = root / "sys/fs/cgroup" / parts[1];
    for (const std::string& name : split(line.substr(line.find(':', line.find(':') + 1) + 1), '/')) {
      group /= name;
      if (const auto quota = quota_in(group)) smallest = std::min(*quota, smallest.value_or(*quota));
    }
  }
  return smallest;
}

int within_cpu_quota(int threads, std::optional<double> quota) {
  return quota && *quota < threads ? std::max(static_cast<int>(*quota), 1) : threads;
}

}  // namespace breakeven
