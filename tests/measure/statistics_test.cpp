#include <gtest/gtest.h>

#include <numeric>
#include <random>
#include "core/basics/statistics.h"
#include "core/measure/judge/verdict.h"
#include "core/measure/race/round_plan.h"

namespace breakeven::testing {
namespace {

std::vector<double> one_to(int count) {
  std::vector<double> values(count);
  std::iota(values.begin(), values.end(), 1);
  return values;
}

TEST(Interval, ItsRanksAreThoseOfTheSignTestsTable) {
  EXPECT_FALSE(median_interval(one_to(5)));
  for (const auto& [count, low] : {std::pair(6, 1), {9, 2}, {12, 3}, {24, 7}, {100, 40}, {5000, 2431}}) {
    const Interval interval = median_interval(one_to(count)).value_or(Interval{});
    EXPECT_EQ(interval.low, low);
    EXPECT_EQ(interval.high, count + 1 - low);
  }
}

TEST(Interval, HoldsTheTrueMedianOfASkewedDistributionNineteenTimesInTwenty) {
  std::mt19937 random(1);
  std::lognormal_distribution<double> skewed(0, 1);
  int held = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    std::vector<double> values(6 + (random() % 60));
    std::ranges::generate(values, [&] { return skewed(random); });
    const Interval interval = median_interval(values).value_or(Interval{});
    ASSERT_LE(interval.low, median(values));
    ASSERT_GE(interval.high, median(values));
    held += interval.low <= 1 && interval.high >= 1 ? 1 : 0;
  }
  EXPECT_GE(held, 1900);
  EXPECT_LT(held, 2000);
}

Verdict judge_ratios(const std::vector<double>& ratios) {
  return judge_pairs(1, {ratios, std::vector(ratios.size(), 1.0)});
}

TEST(Verdict, TheCallFollowsTheInterval) {
  const auto call = [](double low, double high) {
    return judge_ratios({low, low, low, high, high, high}).call;
  };
  EXPECT_EQ(call(1.031, 3), Call::faster);
  EXPECT_EQ(call(0.2, 0.969), Call::slower);
  EXPECT_EQ(call(1.02, 1.09), Call::tie);
  EXPECT_EQ(call(1.02, 1.11), Call::unclear);
  EXPECT_EQ(call(0.89, 1), Call::unclear);
  EXPECT_EQ(judge_ratios({9, 9, 9, 9, 9}).call, Call::none);
}

TEST(Verdict, SwappingTheContendersInvertsItAndTheOrderOfRoundsIsNothingToIt) {
  std::mt19937 random(2);
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<double> ratios(7 + (2 * (random() % 20)));
    std::ranges::generate(ratios, [&] { return std::lognormal_distribution<double>(0.3, 0.3)(random); });
    const Verdict verdict = judge_ratios(ratios);
    std::ranges::shuffle(ratios, random);
    EXPECT_EQ(judge_ratios(ratios), verdict);
    for (double& ratio : ratios) ratio = 1 / ratio;
    EXPECT_NEAR(judge_ratios(ratios).speedup.value_or(0) * verdict.speedup.value_or(0), 1, 1e-12);
    EXPECT_NEAR(judge_ratios(ratios).low.value_or(0) * verdict.high.value_or(0), 1, 1e-12);
  }
}

TEST(RoundPlan, CoversEveryStepWithEnoughRoundsAndNeverCutsAcrossPartOfAnEpoch) {
  std::mt19937 random(3);
  for (int trial = 0; trial < 500; ++trial) {
    const auto epoch = static_cast<std::int64_t>(1 + (random() % 300));
    const auto epochs = static_cast<std::int64_t>(1 + (random() % 50));
    const RoundPlan plan({epoch, epochs, {std::pow(10, -static_cast<double>(random() % 6))}});
    std::int64_t done = 0;
    std::int64_t rounds = 0;
    for (std::int64_t steps = 0; (steps = plan.steps_after(done)) > 0; done += steps, ++rounds) {
      ASSERT_TRUE((done % epoch) + steps <= epoch || (done % epoch == 0 && steps % epoch == 0));
    }
    ASSERT_EQ(done, epoch * epochs);
    ASSERT_GE(rounds, std::min(done, wanted_rounds));
  }
}

}  // namespace
}  // namespace breakeven::testing
