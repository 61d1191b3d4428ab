#include "core/platform/control_group.h"

#include <gtest/gtest.h>

#include "tests/support/scratch.h"

namespace breakeven::testing {
namespace {

TEST(ControlGroup, TheSmallestQuotaAboveTheProcessCounts) {
  const Scratch root;
  EXPECT_FALSE(cpu_quota(root / ""));
  root.write("proc/self/cgroup", "0::/jobs/7\n");
  root.write("sys/fs/cgroup/jobs/7/cpu.max", "max 100000\n");
  EXPECT_FALSE(cpu_quota(root / ""));
  root.write("sys/fs/cgroup/cpu.max", "800000 100000\n");
  root.write("sys/fs/cgroup/jobs/cpu.max", "250000 100000\n");
  EXPECT_EQ(cpu_quota(root / ""), 2.5);
}

TEST(ControlGroup, AContainerOfVersionOneFindsItsOwnGroupAtTheTop) {
  const Scratch root;
  root.write("proc/self/cgroup", "5:cpuset:/docker/a\n4:cpu,cpuacct:/docker/a\n");
  root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
  EXPECT_FALSE(cpu_quota(root / ""));
  root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000\n");
  EXPECT_EQ(cpu_quota(root / ""), 0.5);
}

TEST(ControlGroup, ThreadsStayWithinTheQuota) {
  EXPECT_EQ(within_cpu_quota(64, 2.5), 2);
  EXPECT_EQ(within_cpu_quota(64, 0.5), 1);
  EXPECT_EQ(within_cpu_quota(2, 8), 2);
  EXPECT_EQ(within_cpu_quota(64, std::nullopt), 64);
}

}  // namespace
}  // namespace breakeven::testing
