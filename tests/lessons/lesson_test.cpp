#include <gtest/gtest.h>

#include "core/lab/lab.h"
#include "core/lessons/kept_runs.h"
#include "core/lessons/lesson_run.h"
#include "tests/support/scratch.h"
#include "tests/support/scripted.h"

namespace breakeven::testing {
namespace {

constexpr std::size_t lessons_of_races = 11;

class Lessons : public ::testing::Test {
 protected:
  Lessons() {
    world.scripts["cpu"].profile.matrix_gflops = world.scripts["cuda:0"].profile.matrix_gflops = 1e5;
  }

  LessonRun run(std::size_t number) {
    return run_lesson(lab, builtin_lessons().at(number - 1), false, control, [](const LessonRun&, double) {});
  }
  static Note answer(const LessonRun& run) {
    return run.staging.choices.at(findings_of(run).answer.value_or(99));
  }

  Scratch scratch;
  ScriptedWorld world;
  Lab lab{scripted_backend(world)};
  Control control;
};

TEST_F(Lessons, EachRunsWithAGpuAndWithoutAndTakesAboutAMinuteAtMost) {
  ASSERT_EQ(builtin_lessons().size(), lessons_of_races + 1);
  for (const bool gpu : {true, false}) {
    if (!gpu) world.devices.devices.pop_back();
    for (std::size_t number = 1; number <= lessons_of_races; ++number) {
      const double start = world.now;
      const LessonRun done = run(number);
      EXPECT_LE(world.now - start, 68) << number;
      EXPECT_EQ(findings_of(done).answer.has_value(), number != 7 || gpu) << number << " " << gpu;
      EXPECT_LE(world.now - start, 1.25 * lesson_seconds(done.lesson, done.staging)) << number;
      EXPECT_EQ(done.staging.cast.note.empty(), number == 4 || (gpu && number != 5)) << number;
    }
  }
}

TEST_F(Lessons, EachEndsInTimeOnASlowComputerAndOnOneThatSlowsDown) {
  for (const double start_up : {0.5, 3.0}) {
    for (const char* device : {"cpu", "cuda:0"}) {
      world.scripts[device].prepare_seconds = start_up;
      world.scripts[device].seconds = [](const Moment& m) {
        return m.step > 20 && m.job.experiment.sample_seconds ? 0.4 : 0.04;
      };
    }
    for (std::size_t number = 1; number <= lessons_of_races; ++number) {
      const double start = world.now;
      EXPECT_FALSE(run(number).rows.at(0).runs.empty()) << number;
      EXPECT_LE(world.now - start, 75) << number;
    }
  }
}

TEST_F(Lessons, TheRacesWithDdpAllTrainInPythonAndStartItOnlyOnce) {
  const LessonRun done = run(5);
  ASSERT_EQ(done.rows.size(), 3U);
  EXPECT_EQ(done.rows.back().runs.size(), 1U);
  EXPECT_EQ(std::ranges::count(world.trainers_made, EngineKind::python, &Plan::engine), 3);
}

TEST_F(Lessons, TheIdleGpuLessonTunesItsOwnScriptWithoutAskingAndNamesTheKindOfMove) {
  world.users_script.moves["sliced-batches"] = [] { return 0.25; };
  world.users_script.moves["fused-optimizer"] = [] { return 0.8; };
  const LessonRun done = run(12);
  EXPECT_HAS(answer(done), "how it gets its data");
  EXPECT_EQ(findings_of(done).headline, "The patch makes each step 5.0× faster");
  EXPECT_EQ(findings_of(done).patch, "+sliced-batches fused-optimizer\n");
  world.users_script.moves.erase("sliced-batches");
  EXPECT_HAS(answer(run(12)), "how it computes");
  world.users_script.moves.clear();
  EXPECT_HAS(answer(run(12)), "Nothing helps");
}

TEST_F(Lessons, AShorterEpochIsNotSoonerThere) {
  world.scripts["cuda:0"].seconds = [](const Moment& m) {
    return 0.01 + (1e-5 * static_cast<double>(m.job.experiment.batch.value_or(0)));
  };
  // Every step learns the same, but the smallest batch learns a quarter as much from each.
  world.scripts["cuda:0"].loss = world.scripts["cpu"].loss = [](const Moment& m) {
    return 1 / (1 + ((m.job.experiment.batch == 32 ? 0.005F : 0.02F) * static_cast<float>(m.step)));
  };
  const LessonRun done = run(9);
  EXPECT_LT(done.rows[2].epoch_seconds(0), done.rows[1].epoch_seconds(0));
  EXPECT_EQ(findings_of(done).headline, "“Batch 256” gets there first");
  const Descents descents = descents_of(done);
  EXPECT_NEAR(descents.races[2].arrival.value_or(0) / descents.races[1].arrival.value_or(1),
              0.03048 / 0.01256, 0.1);
}

TEST_F(Lessons, TheAnswerComesFromTheMeasurement) {
  world.scripts["cpu"].seconds = [](const Moment& m) {
    return 1e-5 * static_cast<double>(m.job.experiment.batch.value_or(0));
  };
  world.scripts["cuda:0"] = steady(0.004);
  EXPECT_EQ(answer(run(1)), "Batch 1024");
  world.scripts["cuda:0"] = steady(0.04);
  EXPECT_EQ(answer(run(1)), "None of them");
}

TEST_F(Lessons, AWinAfterAnUnclearRaceIsOnlyTheFirstClearOne) {
  world.scripts["cuda:0"].seconds = [](const Moment& m) {
    return m.job.experiment.batch != 32 ? 0.002 : m.step / 100 % 2 == 0 ? 0.005 : 0.02;
  };
  const LessonRun done = run(1);
  ASSERT_EQ(done.rows[0].verdict(1).call, Call::unclear);
  EXPECT_EQ(answer(done), "Batch 256");
  EXPECT_HAS(findings_of(done).sentences.at(0), "the lead may change sooner");
}

TEST_F(Lessons, ASettingThatRunsTwiceMustWinTwice) {
  world.scripts["cuda:0,recipe=tuned,cudnn-benchmark=on"] = steady(0.005);
  LessonRun done = run(6);
  EXPECT_HAS(answer(done), "cudnn-benchmark");
  done.rows[0].runs[0].contenders[1].rounds = done.rows[0].runs[0].contenders[0].rounds;
  done.rows[0].runs[0].contenders[1].epochs = done.rows[0].runs[0].contenders[0].epochs;
  EXPECT_EQ(answer(done), "No clear winner");
}

TEST_F(Lessons, ASurpriseIsCalledOne) {
  world.scripts["cuda:0,workers=2"] = steady(0.002);
  const LessonRun done = run(3);
  EXPECT_EQ(answer(done), "GPU (CUDA, 2 workers)");
  EXPECT_HAS(findings_of(done).surprise, "the lesson expected “resident data”");
  EXPECT_EQ(findings_of(done).takeaway, "");
  world.scripts["cuda:0,pin=on"].fails_at = 3;
  EXPECT_FALSE(findings_of(run(3)).answer);
  EXPECT_EQ(findings_of(last_run(done.lesson)).headline, findings_of(done).headline);
}

TEST_F(Lessons, WhatWouldTakeTooLongIsLeftOutWithTheReasonBeforeItStarts) {
  world.scripts["cpu"].seconds = [](const Moment& m) {
    return 1e-7 * static_cast<double>(m.job.experiment.width * m.job.experiment.width);
  };
  world.scripts["cpu"].profile.matrix_gflops = 10;
  const LessonRun done = run(2);
  EXPECT_TRUE(done.rows.at(3).left_out.empty());
  EXPECT_FALSE(done.rows.at(4).left_out.empty());
  EXPECT_EQ(std::ranges::count(world.calls, "cpu prepare"), 4);
}

TEST_F(Lessons, ARaceThatProvesTooSlowOrAContenderThatFailsLeavesTheQuestionOpen) {
  world.scripts["cpu"] = steady(100);
  EXPECT_HAS(findings_of(run(1)).headline, "The question stays open");
  EXPECT_TRUE(Library(home_folder()).list().empty());
  world.scripts = {{"cuda:0", {.fails_at = 3}}};
  EXPECT_FALSE(findings_of(run(4)).answer);
}

TEST_F(Lessons, EqualContendersTie) {
  const Lesson lesson = parse_lesson(
      R"({"title": "t", "question": "q", "contenders": ["cpu", "cpu"], "races": [{"title": "r", "experiment": {}}]})");
  EXPECT_HAS(
      all_of(findings_of(run_lesson(lab, lesson, false, control, [](const LessonRun&, double) {})).sentences),
      "ties with");
}

TEST_F(Lessons, WrongTimingsStandBesideTheHonestOneAndGetNoVerdict) {
  world.scripts["cuda:0"].first_step_extra = 1;
  const LessonRun done = run(7);
  EXPECT_HAS(answer(done), "no warm up");
  EXPECT_HAS(all_of(findings_of(done).sentences), "Timed honestly");
  for (const Verdict& verdict : done.rows[0].runs[0].verdicts) EXPECT_FALSE(verdict.speedup);
}

TEST_F(Lessons, AMistakeThatShowsOnlyInALaterRaceIsFound) {
  world.scripts["cuda:0,data=device,mistake=no-wait"].seconds = [](const Moment& m) {
    return m.job.experiment.width > 1000 ? 0.002 : 0.01;
  };
  const LessonRun done = run(7);
  EXPECT_HAS(answer(done), "no wait");
  EXPECT_HAS(findings_of(done).sentences.at(1), "5.0× too little");
}

TEST_F(Lessons, PublishedFiguresAreLabelled) {
  const Table table = lesson_table(run(8));
  EXPECT_EQ(table.header.back(), "M1 GPU (published)");
  EXPECT_EQ(text_of(table.rows.at(0).back()), "96 s");
  EXPECT_HAS(text_of(table.rows.at(0).at(1)), "(estimated)");
}

TEST_F(Lessons, ATeachersMistakeIsNamed) {
  EXPECT_REFUSED(parse_lesson(R"({"title": "t", "qestion": "q"})"), "Did you mean 'question'?");
  EXPECT_REFUSED(
      parse_lesson(
          R"({"title": "t", "question": "q", "contenders": ["cpu"], "races": [{"title": "r", "experiment": {"widht": 9}}]})"),
      "'widht' in races[0].experiment");
}

}  // namespace
}  // namespace breakeven::testing
