#include <gtest/gtest.h>

#include <SQLiteCpp/SQLiteCpp.h>
#include "core/lab/lab.h"
#include "core/lessons/lesson.h"
#include "core/library/schema.h"
#include "core/protocol/wire/json.h"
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

TEST_F(Stored, WhatCanBeReadOfADamagedLibraryIsCarriedOver) {
  std::vector<Result> results;
  {
    Library first(home_folder());
    for (int i = 0; i < 4; ++i) {
      results.push_back(world.race(experiment));
      results.back().contenders[0].device = std::string(30'000, static_cast<char>('A' + i));
      first.store(results.back());
    }
    first.annotate(results[3].id, "fan was loud");
  }
  std::string bytes = read_file(home_folder() / "library.sqlite", 10'000'000);
  bytes.replace(bytes.find(std::string(4000, 'B')) / 4096 * 4096, 8192, 8192, '\xFF');
  scratch.write("home/library.sqlite", bytes);
  EXPECT_REFUSED(library.open(results[1].id), "no entry");
  EXPECT_HAS(library.take_notice(), "carried over into a new one: 3; known to be lost: 1");
  EXPECT_EQ(library.list("loud").size(), 1U);
  for (const int i : {0, 2, 3}) EXPECT_EQ(std::get<Result>(library.open(results[i].id)), results[i]);
}

TEST_F(Stored, ARowWithAnUnknownStatusIsListedWithTheOthers) {
  lab.race(experiment, control);
  lab.race(experiment, control);
  SQLite::Database(utf8(home_folder() / "library.sqlite"), SQLite::OPEN_READWRITE)
      .exec("UPDATE entries SET status = 'queued' WHERE rowid = 1");
  EXPECT_EQ(library.list().at(1).status, "queued");
}

TEST_F(Stored, AnOlderStateOfAMapNeverReplacesANewerOne) {
  const auto ignore = [](const MapResult&, double) {};
  const MapResult old = lab.map(experiment, {{10, 20}, {16, 32}, {}, 1}, control, ignore);
  const MapResult newer = lab.resume(old, control, ignore);
  EXPECT_EQ(newer.id, old.id);
  const MapResult branch = lab.resume(old, control, ignore);
  EXPECT_EQ(std::get<MapResult>(library.open(old.id)), newer);
  EXPECT_EQ(std::get<MapResult>(library.open(branch.id)), branch);
  EXPECT_HAS(all_of(lab.take_notices()), "a later state of this map");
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

// tests/programs/test_version_1.py holds every field of the results, the maps and the library.
TEST(VersionOne, ExperimentsAndLessonsOpenWhole) {
  const std::filesystem::path folder = path_from(FIXTURES) / "version-1";
  const Scratch scratch;
  for (const char* name : {"experiment.json", "unusual-experiment.json"}) {
    save_experiment(scratch / name, open_experiment(folder / name));
    const Json saved = parse_json(read_file(scratch / name, 9000));
    const Json before = parse_json(read_file(folder / name, 9000));
    for (const auto& item : before.items()) EXPECT_EQ(saved.at(item.key()), item.value());
  }
  const Lesson lesson = open_lesson(folder / "unusual-lesson.json");
  EXPECT_EQ(
      std::tuple(lesson.title, lesson.ask, lesson.needs, lesson.repeats, lesson.tensor_cost, lesson.source),
      std::tuple("Title", Ask::most_misleading, Need::two_gpus, 2, true, "Source"));
  const auto fields = [](const Cast& c) {
    return Names{c.question, all_of(c.contenders), c.explanation, c.expect.value_or(""), c.note};
  };
  EXPECT_EQ(fields(lesson.cast), (Names{"Q1", "gpus and every,mistake=no-wait", "E1", "X1", "N1"}));
  EXPECT_EQ(fields(lesson.instead.value_or(Cast{})),
            (Names{"Q2", "cpu and cpu,threads=1", "E2", "X2", "N2"}));
  EXPECT_EQ(std::tuple(lesson.races.at(0).title, lesson.races[0].experiment.width,
                       lesson.races[0].published.at("Card")),
            std::tuple("Race", 9, 1.5));
  EXPECT_EQ(open_lesson(folder / "lesson.json").races.size(), 3U);
}

}  // namespace
}  // namespace breakeven::testing
