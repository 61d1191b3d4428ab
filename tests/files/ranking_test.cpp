#include <gtest/gtest.h>

#include "core/reports/ranking.h"
#include "tests/support/scratch.h"
#include "tests/support/scripted.h"

namespace breakeven::testing {
namespace {

// An epoch has 100 steps.
Result race_on(const std::string& computer, double cpu_step, double gpu_step,
               const SettingValues& more = {}) {
  ScriptedWorld world;
  world.machine.cpu = computer + "'s processor";
  world.scripts["cpu"] = steady(cpu_step);
  world.scripts["cuda:0"] = steady(gpu_step);
  SettingValues settings = more;
  settings.emplace_back("label", computer);
  return world.race(experiment_on({"cpu", "cuda:0"}, settings));
}

TEST(Ranking, ComputersThatDidTheSameWorkAreRankedByTheirFastestContenders) {
  const Comparison two =
      compare({race_on("laptop", 0.13, 0.2), race_on("lab", 0.02, 0.01, {{"seed", "7"}, {"epochs", "2"}})});
  const Notes said = comparison_sentences(two);
  EXPECT_EQ(worded(said.at(0)), "lab is 13.0× faster than laptop");
  EXPECT_EQ(worded(said.at(1)), "100 epochs take 100 s on lab, and 21 min 40 s on laptop.");
  EXPECT_HAS(said.at(2), "did not take turns");
  EXPECT_HAS(comparison_sentences(compare({race_on("a", 0.1, 0.011), race_on("b", 0.1, 0.01)})).at(0),
             "about as fast");
}

TEST(Ranking, OtherWorkAndOneComputerAreNotRanked) {
  for (const auto& change :
       SettingValues{{"batch", "20"}, {"width", "64"}, {"algorithm", "sgd"}, {"augment", "on"}})
    EXPECT_TRUE(
        ranking_of(compare({race_on("laptop", 0.1, 0.2), race_on("lab", 0.02, 0.01, {change})})).empty())
        << change.first;
  EXPECT_TRUE(ranking_of(compare({race_on("lab", 0.1, 0.2), race_on("lab", 0.02, 0.01)})).empty());
  const Comparison three =
      compare({race_on("a", 0.1, 0.2), race_on("b", 0.1, 0.05), race_on("c", 0.1, 0.001, {{"width", "64"}})});
  EXPECT_EQ(worded(comparison_sentences(three).front()), "b is 2.0× faster than a");
  EXPECT_HAS(comparison_sentences(three).back(), "Not ranked");
}

TEST(Ranking, AClassKeepsItsOwnHeadline) {
  std::vector<Result> results;
  for (int i = 1; i <= 5; ++i) results.push_back(race_on(std::to_string(i), 0.1, 0.01 * i));
  const Notes said = comparison_sentences(compare(results));
  EXPECT_EQ(worded(said.at(0)), "The GPU is faster in all 5 results");
  EXPECT_EQ(worded(said.at(1)), "1 is 5.0× faster than 5.");
}

}  // namespace
}  // namespace breakeven::testing
