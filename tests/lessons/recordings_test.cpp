#include <gtest/gtest.h>

#include "core/explain/answer.h"
#include "core/lab/lab.h"
#include "core/lessons/kept_runs.h"
#include "core/measure/map/cell_race.h"
#include "tests/support/scratch.h"
#include "tests/support/scripted.h"

namespace breakeven::testing {
namespace {

Experiment sized(const std::string& batch, const std::string& width) {
  return experiment_on({"cpu", "cuda:0"}, {{"batch", batch}, {"width", width}});
}

TEST(Recordings, EveryCellOfTheRecordedMapIsARaceWhoseTimesDivideToItsVerdict) {
  const auto map = std::get<MapResult>(recorded_example("2-map"));
  for (const Cell& cell : map.cells) {
    const Result race = race_of_cell(map, cell);
    const Times times = typical_times(race);
    EXPECT_NEAR(times.at(0).value_or(0) / times.at(1).value_or(1), cell.verdicts.at(0).speedup.value_or(0),
                1e-9);
    EXPECT_NEAR(times[0].value_or(0) * times[1].value_or(0) / cell.epoch_seconds[0].value_or(1) /
                    cell.epoch_seconds[1].value_or(1),
                1, 0.05);
    EXPECT_TRUE(race.contenders[1].gpu && race.contenders[1].losses.empty());
    EXPECT_EQ(race.contenders[1].device, "NVIDIA H200");
  }
}

TEST(Recordings, TheNearestIsByRatiosAndARecordedGridTakesTheMapsPlace) {
  const auto batch_near = [](const Experiment& experiment, const Recordings& recordings) {
    return nearest_recorded_race(experiment, recordings).value_or(RecordedRace{}).race.experiment.batch;
  };
  Recordings recordings{{"2-map", shipped_recordings().at("2-map")}};
  EXPECT_EQ(batch_near(sized("100", "256"), recordings), 256);
  EXPECT_EQ(batch_near(sized("512", "256"), recordings), 256);
  EXPECT_EQ(batch_near(sized("full", "256"), recordings), 1024);
  EXPECT_FALSE(nearest_recorded_race(default_experiment(Workload::cnn), recordings));
  const std::string small = print_document(ScriptedWorld().race(sized("500", "64")));
  const std::string large = print_document(ScriptedWorld().race(sized("4096", "64")));
  recordings.insert({{"grid-500-64", small}, {"grid-4096-64", large}});
  EXPECT_EQ(batch_near(sized("1024", "256"), recordings), 500);
  EXPECT_EQ(batch_near(sized("2048", "256"), recordings), 4096);
}

TEST(Recordings, ALessonIsSettledByItsOwnRecordingOrByRacesOfItsVerySizes) {
  Recordings recordings{{"2-map", shipped_recordings().at("2-map")}};
  const std::vector<Lesson>& lessons = builtin_lessons();
  EXPECT_EQ(findings_of(recorded_run(lessons[0], recordings).value_or(LessonRun{})).headline,
            "The GPU first wins at “Batch 1024”");
  Lesson other_sizes = lessons[0];
  other_sizes.races[0].experiment.batch = 16;
  EXPECT_FALSE(recorded_run(other_sizes, recordings));
  EXPECT_FALSE(recorded_run(lessons[2], recordings));

  const Scratch scratch;
  ScriptedWorld world;
  world.users_script.moves["sliced-batches"] = [] { return 0.25; };
  Lab lab(scripted_backend(world));
  Control control;
  for (const std::size_t number : {3, 7, 9, 12}) {
    const LessonRun run =
        run_lesson(lab, lessons[number - 1], false, control, [](const LessonRun&, double) {});
    const std::string file = print_lesson_run(run);
    recordings[fmt::format("lesson-{}", number)] = file;
    const Findings recorded =
        findings_of(recorded_run(lessons[number - 1], recordings).value_or(LessonRun{}));
    EXPECT_EQ(recorded.headline, findings_of(run).headline);
    EXPECT_EQ(recorded.sentences, findings_of(run).sentences);
    EXPECT_EQ(findings_of(last_run(lessons[number - 1])).headline, recorded.headline);
    EXPECT_THROW(parse_lesson_run(replace_all(file, "\"runs\"", "\"left_out\": \"\", \"none\"")), InputError);
  }
}

TEST(Recordings, AGpuThatWaitsForTheLoaderIsAdvisedOnItsData) {
  const Answer answer = answer_of(
      std::get<Result>(parse_document(read_file(path_from(FIXTURES) / "version-1/gpu.json", 1'000'000))));
  EXPECT_HAS(answer.cause, "both wait for the data loader");
  EXPECT_EQ(to_spec(answer.explanation.try_this.value_or(Contender{})), "cuda:0,data=device");
}

}  // namespace
}  // namespace breakeven::testing
