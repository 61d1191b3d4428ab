#include "core/measure/map/between_cells.h"

#include <gtest/gtest.h>

#include "core/basics/wording.h"
#include "core/explain/map_sentences.h"
#include "tests/support/scripted.h"

namespace breakeven::testing {
namespace {

// The GPU breaks even where batch times width is 76,800.
double true_speedup(std::int64_t batch, std::int64_t width) {
  return std::sqrt(static_cast<double>(batch * width) / 76'800);
}

MapResult drawn() {
  ScriptedWorld world;
  world.scripts["cpu"].seconds = [](const Moment& m) {
    return 0.01 * true_speedup(m.job.experiment.batch.value_or(0), m.job.experiment.width);
  };
  world.scripts["cpu"].prepare_seconds = world.scripts["cuda:0"].prepare_seconds = 0.01;
  return world.map(experiment_on({"cpu", "cuda:0"}, {{"samples", "60000"}}),
                   {{8, 32, 128, 512, 2048}, {16, 256, 1024}});
}

TEST(BetweenCells, TheBreakEvenIsANumberWithAnIntervalAndOnlyWhereItWasCrossed) {
  MapResult map = drawn();
  for (Cell& cell : map.cells) {
    Verdict& verdict = cell.verdicts.at(0);
    std::tie(verdict.low, verdict.high) =
        std::pair(verdict.speedup.value_or(0) / 1.1, verdict.speedup.value_or(0) * 1.1);
  }
  const std::vector<BreakEven> points = break_even_points(map);
  ASSERT_EQ(points.size(), 2U);
  EXPECT_EQ(
      in_english(break_even_sentence(map, points[0])),
      "Interpolated between the cells of width 256, the two speeds are equal near batch 300 (180 to 430).");
  EXPECT_EQ(points[1].batch, 75);

  for (Cell& cell : map.cells) {
    const Verdict was = cell.verdicts[0];
    cell.verdicts[0] = {1, 1 / was.speedup.value_or(1), 1 / was.high.value_or(1), 1 / was.low.value_or(1),
                        Call::slower};
  }
  EXPECT_EQ(break_even_points(map).at(0).batch, points[0].batch);
  EXPECT_EQ(break_even_points(map).at(0).winner, 0);
}

// The GPU's step takes 10 ms up to batch 128, and grows from there: no straight line joins the cells.
TEST(BetweenCells, TheIntervalHoldsABreakEvenThatInterpolatingMisses) {
  ScriptedWorld world;
  const auto batch = [](const Moment& m) { return static_cast<double>(m.job.experiment.batch.value_or(0)); };
  world.scripts["cpu"].seconds = [&](const Moment& m) { return 1e-4 * batch(m); };
  world.scripts["cuda:0"].seconds = [&](const Moment& m) { return 0.01 * std::max(batch(m) / 128, 1.0); };
  const MapResult map =
      world.map(experiment_on({"cpu", "cuda:0"}, {{"samples", "600000"}}), {{32, 512}, {16}});
  const BreakEven point = break_even_points(map).at(0);
  EXPECT_GT(point.batch, 300);
  EXPECT_EQ(point.low, 100);
}

TEST(BetweenCells, CellsAreFilledInBetweenMeasuredOnesAndNeverBeyond) {
  MapResult map = drawn();
  const std::vector<std::size_t> order = coarse_first(map.grid);
  for (const std::size_t index : std::span(order).subspan(4)) map.cells[index].status = CellStatus::pending;
  for (std::size_t i = 0; i < map.cells.size(); ++i)
    EXPECT_NEAR(filled_speedup(map, i, 1).value_or(0), true_speedup(map.cells[i].batch, map.cells[i].width),
                1e-6);
  map.cells.back().status = CellStatus::pending;
  EXPECT_FALSE(filled_speedup(map, 7, 1));
  EXPECT_TRUE(filled_speedup(map, 2, 1));
}

}  // namespace
}  // namespace breakeven::testing
