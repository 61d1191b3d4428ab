#include <gtest/gtest.h>

#include <thread>

#include "core/explain/answer.h"
#include "core/explain/map_sentences.h"
#include "tests/support/scratch.h"
#include "tests/support/scripted.h"

namespace breakeven::testing {
namespace {

// The GPU has ten times the rate and forty times the overhead, so it wins where batch × width exceeds 21,667.
class Map : public ::testing::Test {
 protected:
  Map() { world.scripts = {{"cpu", costing(0.0001, 2e-7)}, {"cuda:0", costing(0.004, 2e-8)}}; }
  static Script costing(double fixed, double each) {
    return {.seconds =
                [=](const Moment& m) {
                  return fixed + (each * static_cast<double>(m.job.experiment.batch.value_or(0) *
                                                             m.job.experiment.width));
                },
            .prepare_seconds = 0.02};
  }

  ScriptedWorld world;
  Experiment experiment = experiment_on({"cpu", "cuda:0"}, {{"samples", "60000"}});
  MapGrid plan{{16, 64, 256, 1024}, {64, 256, 2048}, {}, 45};
};

TEST_F(Map, FindsTheLineAndReadsItInASentence) {
  const MapResult map = world.map(experiment, plan);
  EXPECT_EQ(map_sentence(map, 1),
            "GPU (CUDA) wins from batch 1024 at width 64, from batch 256 at width 256, and at every batch "
            "from width 2048 (7.9 million parameters).");
  EXPECT_NEAR(map.cell(0, 0).epoch_seconds[1].value_or(0), 3750 * (0.004 + (2e-8 * 1024)), 1e-6);
}

TEST_F(Map, ARivalThatWinsOnlySmallJobsDoesNotStartToWin) {
  world.scripts = {{"cpu", costing(0.004, 2e-7)}, {"cuda:0", costing(0.002, 2e-7)}};
  plan.widths = {2048};
  const MapResult map = world.map(experiment, plan);
  EXPECT_HAS(map_sentence(map, 1), "wins up to batch 64");
  EXPECT_EQ(map_headline(map, 1), "The GPU wins in only part of this map");
}

TEST_F(Map, NamesAnotherProgramOnce) {
  world.others_busy = [](double now) { return now * (0.8 + (0.01 * now)); };
  EXPECT_EQ(std::ranges::count(world.map(experiment, plan).warnings, "race:other-program", &Note::code), 1);
}

TEST_F(Map, KeepsItsBudgetAndSpendsWhatIsSpareNearTheLine) {
  const MapResult map = world.map(experiment, plan);
  EXPECT_NEAR(world.now, 45, 4.5);
  EXPECT_GT(map.cell(0, 2).verdicts[0].rounds, map.cell(0, 0).verdicts[0].rounds);
}

TEST_F(Map, CornersComeFirst) {
  const auto order = coarse_first(plan);
  EXPECT_EQ(std::vector(order.begin(), order.begin() + 4), (std::vector<std::size_t>{0, 8, 3, 11}));
}

TEST_F(Map, SaysSoWhenThereIsNoBreakEvenAndATieIsNoWin) {
  world.scripts["cuda:0"] = world.scripts["cpu"];
  EXPECT_EQ(map_sentence(world.map(experiment, plan), 1),
            "There is no break-even in this range: GPU (CUDA) ties with CPU in every cell.");
}

TEST_F(Map, ACellTooLargeForMemoryOrTheBudgetIsSkippedWithItsReason) {
  world.free_memory = 5'000'000'000;
  const MapResult map = world.map(experiment, {{16, 8192, 100'000}, {64, 4096, 100'000}, {}, 10});
  EXPECT_EQ(map.cell(0, 0).status, CellStatus::measured);
  EXPECT_HAS(map.cell(0, 2).reason, "larger than the data set");
  EXPECT_HAS(map.cell(1, 1).reason, "time budget");
  EXPECT_HAS(map.cell(2, 0).reason, "of memory");
  EXPECT_LT(world.now, 11);
}

TEST_F(Map, AStopKeepsWhatWasMeasuredAndItCanBeResumed) {
  world.on_step = [](const Moment& m, Control& control) { m.now > 10 ? control.request_stop() : void(); };
  const MapResult stopped = world.map(experiment, plan);
  EXPECT_EQ(stopped.status, Status::stopped);
  EXPECT_EQ(stopped.cells[0].status, CellStatus::measured);
  EXPECT_GT(std::ranges::count(stopped.cells, CellStatus::pending, &Cell::status), 4);
  world.on_step = [](const Moment&, Control&) {};
  const MapResult whole = world.resume(stopped);
  EXPECT_EQ(std::ranges::count(whole.cells, CellStatus::measured, &Cell::status), 12);
  EXPECT_NEAR(whole.seconds, 45, 4.5);
}

TEST_F(Map, ClaimsNothingAboutCellsThatWereNotMeasured) {
  world.on_step = [](const Moment& m, Control& control) {
    m.job.experiment.width > 64 ? control.request_stop() : void();
  };
  EXPECT_HAS(map_sentence(world.map(experiment, plan), 1), "No break-even was found in 1 of 12 cells");
}

TEST_F(Map, APauseIsNotChargedToTheBudget) {
  Control control;
  std::thread user;
  world.on_step = [&](const Moment&, Control&) {
    if (user.joinable()) return;
    control.request_pause(true);
    user = std::thread([&] {
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
      control.request_pause(false);
    });
  };

  Host host = world.host();
  host.now = [&] { return world.now + control.seconds_paused(); };

  MapResult map = set_up_map(experiment, plan, {.shape = generated_shape(experiment)}, host);
  const auto data = std::make_shared<Dataset>(Dataset{.train = {60'000, 28, 28}});
  map = run_map(map, [&](const Experiment&) { return data; }, host, control, [](const MapResult&, double) {});
  user.join();
  EXPECT_NEAR(map.seconds + map.startup_seconds, world.now, 1e-6);
}

TEST_F(Map, KeepsItsBudgetWhenTheFasterContenderRunsFirstAndAlone) {
  world.scripts = {{"cpu", costing(0.02, 0)}, {"cuda:0", costing(0.0002, 0)}};
  const MapResult map = world.map(experiment_on({"cuda:0", "cpu,workers=2"}, {{"samples", "60000"}}), plan);
  EXPECT_TRUE(map.sequential);
  EXPECT_EQ(std::ranges::count(map.cells, CellStatus::measured, &Cell::status), 12);
  EXPECT_LT(world.now, 49.5);
}

TEST_F(Map, KeepsATrainersWarningAndMeasuresAFailedCellAgain) {
  world.scripts["cuda:0"].startup.warnings = {foreign("Tuning was skipped.")};
  world.scripts["cuda:0"].fails_at = 3;
  const MapResult failed = world.map(experiment, plan);
  EXPECT_EQ(failed.status, Status::failed);
  EXPECT_HAS(all_of(failed.warnings), "GPU (CUDA): Tuning was skipped.");
  world.scripts["cuda:0"].fails_at.reset();
  EXPECT_EQ(world.resume(failed).status, Status::finished);
}

TEST_F(Map, AFailedRevisitKeepsTheGoodVisits) {
  const MapResult good = world.map(experiment, {{16}, {64}, {}, 2});
  world.scripts["cuda:0"].fails_at = 3;
  const MapResult crashed = world.resume(good);
  EXPECT_TRUE(crashed.cells == good.cells);
  EXPECT_EQ(crashed.status, Status::failed);
  EXPECT_HAS(all_of(grave_warnings(crashed)), "A further visit to batch 16 and width 64 failed");
  world.scripts["cuda:0"].fails_at.reset();
  EXPECT_EQ(world.resume(crashed).status, Status::finished);

  world.scripts["cuda:0"].loss = [](const Moment&) { return 7.0F; };
  const Cell wrong = world.resume(good).cells[0];
  EXPECT_TRUE(wrong.visits == good.cells[0].visits);
  EXPECT_EQ(wrong.verdicts[0].call, Call::none);
}

TEST_F(Map, ShowsWhetherTimePerSampleHolds) {
  plan.sample_counts = {200'000, 400'000, 800'000};
  EXPECT_HAS(scaling_sentence(world.map(experiment, plan)), "holds from 200,000 to 800,000 samples");
  world.scripts["cuda:0"].seconds = [](const Moment& m) {
    return m.job.data->train.count == 400'000 ? 0.008 : 0.004;
  };
  EXPECT_HAS(scaling_sentence(world.map(experiment, plan)), "on GPU (CUDA) it grows 2.0×");
}

TEST_F(Map, APlanPastTheLimitsIsRefused) {
  std::vector<std::int64_t> many(30);
  std::ranges::generate(many, [next = 8]() mutable { return next++; });
  EXPECT_REFUSED(checked({many, many}, experiment), "900 cells, past the limit of 400");
  EXPECT_REFUSED(checked({{1}, {4}}, experiment), "at least 8");
  EXPECT_REFUSED(parse_axis("32,x", "batch"), "not 'x'");
}

TEST_F(Map, ASuspensionIsNotChargedToTheBudget) {
  world.on_step = [&](const Moment& m, Control&) {
    if (m.now > 3 && world.suspended == 0) world.now += world.suspended = 100;
  };
  const MapResult map = world.map(experiment, plan);
  EXPECT_NEAR(map.seconds, 45, 4.5);
  EXPECT_HAS(all_of(map.warnings), "suspended");
}

TEST_F(Map, EachVisitIsATrial) {
  plan = {{16}, {64}, {}, 1};
  world.scripts = {{"cpu", steady(0.02)}, {"cuda:0", steady(0.01)}};
  const MapResult first = world.map(experiment, plan);
  ASSERT_EQ(first.cells[0].verdicts[0].call, Call::faster);
  world.scripts["cuda:0"] = steady(0.04);
  const Cell cell = world.resume(first).cells[0];
  EXPECT_EQ(cell.verdicts[0].trials, std::ssize(cell.visits));
  EXPECT_LE(cell.verdicts[0].low, 0.501);
  EXPECT_GE(cell.verdicts[0].high, 1.999);
}

}  // namespace
}  // namespace breakeven::testing
