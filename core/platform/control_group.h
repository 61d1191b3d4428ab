#pragma once

#include <filesystem>
#include <optional>

// What a Linux container, or a job of a cluster, may use of the processor. Other systems have no such files.
namespace breakeven {

// In cores: the smallest quota of this process's control group and those above it. `root` is for tests.
std::optional<double> cpu_quota(const std::filesystem::path& root = "/");
// No more threads than can run at once without being throttled, but at least one.
int within_cpu_quota(int threads, std::optional<double> quota = cpu_quota());

}  // namespace breakeven
