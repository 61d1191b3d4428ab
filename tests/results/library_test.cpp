#include <gtest/gtest.h>

#include <SQLiteCpp/SQLiteCpp.h>
#include "core/lab/lab.h"
#include "core/lessons/lesson.h"
#include "core/results/library_schema.h"
#include "tests/support/scratch.h"
#include "tests/support/scripted.h"

namespace breakeven::testing {
namespace {

class Stored : public ::testing::Test {
 protected:
  Scratch scratch;
  ScriptedWorld world;
  Lab lab{scripted_backend(world)};
  Library library{home_folder()};
  Control control;
  Experiment experiment = experiment_on({"cpu", "cuda:0"});
};

TEST_F(Stored, ARaceIsKeptAndCanBeFoundRenamedAnnotatedDeletedAndRestored) {
  const Result result = lab.race(experiment, control);
  EXPECT_EQ(std::get<Result>(library.open(result.id)), result);
  library.rename(result.id, "Tuesday's 100%");
  library.annotate(result.id, "fan was loud");
  EXPECT_EQ(library.list("TUESDAY loud cuda").at(0).epochs_done, 5);
  EXPECT_TRUE(library.list("1%0").empty());
  library.set_deleted(result.id, true);
  EXPECT_TRUE(library.list().empty());
  library.set_deleted(result.id, false);
  EXPECT_EQ(library.list().at(0).title, "Tuesday's 100%");
}

TEST_F(Stored, AnotherProgramSeesEveryFinishedEpochWhileTheRaceRuns) {
  Result seen;
  world.on_step = [&](const Moment& m, Control&) {
    if (m.step != 250) return;
    EXPECT_TRUE(library.others_running());
    seen = std::get<Result>(library.open(library.list().at(0).id));
  };
  const Result result = lab.race(experiment, control);
  EXPECT_EQ(seen.status, Status::running);
  EXPECT_EQ(seen.contenders[0].epochs,
            std::vector(result.contenders[0].epochs.begin(), result.contenders[0].epochs.begin() + 2));
  EXPECT_FALSE(library.others_running());
}

TEST_F(Stored, ARaceWarnsOfAnotherOneAndIsInterruptedOnceItsProgramIsGone) {
  Result other = world.race(experiment);
  other.status = Status::running;
  auto owner = std::make_unique<Library>(home_folder());
  owner->store(other);
  EXPECT_HAS(all_of(lab.race(experiment, control).warnings), "Another race ran at the same time");
  owner.reset();
  EXPECT_EQ(record_of(library.open(other.id)).status, Status::interrupted);
}

TEST_F(Stored, ADamagedLibraryIsSetAsideAndNeverOverwritten) {
  const std::string rubbish(5000, 'x');
  scratch.write("home/library.sqlite", rubbish);
  lab.race(experiment, control);
  EXPECT_HAS(all_of(lab.take_notices()), "set aside");
  EXPECT_EQ(library.list().size(), 1U);
  const auto kept = [&](const auto& entry) {
    return contains(utf8(entry.path()), "damaged") && read_file(entry.path(), 9000) == rubbish;
  };
  EXPECT_EQ(std::count_if(std::filesystem::directory_iterator(home_folder()), {}, kept), 1);
}

#ifndef _WIN32
TEST_F(Stored, ARaceIsKeptWhenAnotherConnectionSetsTheLibraryAsideUnderIt) {
  world.on_step = [&](const Moment& m, Control&) {
    if (m.step != 250 || m.job.contender.type() != DeviceType::cpu) return;
    for (const std::string suffix : {"", "-wal", "-shm"})
      std::filesystem::rename(home_folder() / ("library.sqlite" + suffix),
                              home_folder() / ("aside" + suffix));
  };
  const Result result = lab.race(experiment, control);
  EXPECT_EQ(std::get<Result>(library.open(result.id)), result);
  EXPECT_FALSE(library.others_running());
  EXPECT_EQ(lab.take_notices(), Names());
}
#endif

TEST_F(Stored, ANewerLibraryIsLeftAloneAndTheRaceStillRuns) {
  make_folder(home_folder());
  SQLite::Database(utf8(home_folder() / "library.sqlite"), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE)
      .exec("PRAGMA user_version = 99");
  const std::string before = read_file(home_folder() / "library.sqlite", 100'000);
  EXPECT_EQ(lab.race(experiment, control).status, Status::finished);
  EXPECT_HAS(all_of(lab.take_notices()), "from a newer Breakeven");
  EXPECT_EQ(read_file(home_folder() / "library.sqlite", 100'000), before);
}

TEST(Migrations, OnlyTheMissingStepsRunAndAFailureChangesNothing) {
  SQLite::Database database(":memory:", SQLite::OPEN_READWRITE);
  const std::array steps{"CREATE TABLE t (a); INSERT INTO t VALUES (1)", "UPDATE t SET a = a + 1",
                         "nonsense"};
  migrate(database, std::span(steps).first(1));
  EXPECT_THROW(migrate(database, steps), SQLite::Exception);
  migrate(database, std::span(steps).first(2));
  EXPECT_EQ(database.execAndGet("SELECT a FROM t").getInt(), 2);
}

// These files were written by format version 1, and every later release must open them whole.
TEST_F(Stored, TheFilesOfVersionOneOpen) {
  const std::filesystem::path folder = path_from(FIXTURES) / "version-1";
  const auto result = std::get<Result>(open_document(folder / "result.json"));
  EXPECT_EQ(result.contenders.at(1).losses.size(), 24U);
  EXPECT_EQ(result.contenders.at(1).evaluation.value_or(Evaluation{}).examples.size(), 10U);
  const auto map = std::get<MapResult>(open_document(folder / "map.json"));
  EXPECT_EQ(map.cell(1, 1).status, CellStatus::measured);
  EXPECT_EQ(open_experiment(folder / "experiment.json").contenders,
            experiment_on({"cpu", "gpu,recipe=tuned"}).contenders);
  EXPECT_EQ(open_lesson(folder / "lesson.json").races.size(), 3U);
  scratch.write("home/library.sqlite", read_file(folder / "library.sqlite", 1'000'000));
  EXPECT_EQ(library.list().size(), 2U);
  EXPECT_EQ(std::get<Result>(library.open(result.id)), result);
  EXPECT_EQ(std::get<MapResult>(library.open(map.id)), map);
}

}  // namespace
}  // namespace breakeven::testing
