#include <gtest/gtest.h>

#include <cmath>
#include <fstream>
#include <random>
#include "core/basics/limits.h"
#include "core/basics/stored.h"
#include "core/explain/replay.h"
#include "core/files/forms.h"
#include "core/lab/lab.h"
#include "core/platform/system.h"
#include "core/reports/comparison.h"
#include "core/reports/report.h"
#include "tests/support/scratch.h"
#include "tests/support/scripted.h"

namespace breakeven::testing {
namespace {

void randomize(auto& owner, const auto& settings, std::mt19937& random) {
  for (const auto& setting : settings) {
    const Names fixed{"workload",    "vary-size", "encoding", "model",  "input",
                      "model-input", "loss",      "python",   "folder", "launch"};
    if (random() % 2 == 0 || std::ranges::count(fixed, setting.key) > 0) continue;
    const std::string number = setting.kind == SettingKind::real
                                   ? fmt::format("{}", 0.1 + (static_cast<double>(random()) / 1e10))
                                   : std::to_string(8 + (random() % 50));
    setting.set(owner, !setting.choices.empty() ? setting.choices[random() % setting.choices.size()]
                       : setting.kind == SettingKind::text ? "é \"<\\\n" + number
                                                           : number);
  }
}

TEST(Documents, RandomExperimentsRacesAndMapsSurviveARoundTrip) {
  std::mt19937 random(5);
  ScriptedWorld world;
  world.scripts["cuda:0"].seconds = [&](const Moment&) {
    return 0.001 + (static_cast<double>(random()) / 1e12);
  };
  for (int trial = 0; trial < 40; ++trial) {
    Experiment experiment = experiment_on({"cpu", "cuda:0", "cuda:0"});
    randomize(experiment, experiment_settings(), random);
    for (Contender& contender : experiment.contenders) randomize(contender, contender_settings(), random);
    EXPECT_EQ(parse_experiment(print_json(to_value(experiment))), experiment);
    const Document document = trial % 4 > 0
                                  ? Document(world.race(experiment))
                                  : Document(world.map(experiment, {{4, 8, 900}, {16, 32}, {9, 12}, 5}));
    EXPECT_TRUE(parse_document(print_document(document)) == document) << trial;
  }
}

TEST(Documents, ALossThatDivergedIsWrittenAsNullAndReadBack) {
  ScriptedWorld world;
  world.scripts["cpu"].loss = [](const Moment&) { return INFINITY; };
  const std::string text = print_document(world.race(experiment_on({"cpu"})));
  EXPECT_TRUE(std::isnan(std::get<Result>(parse_document(text)).contenders[0].epochs[0].loss));
}

TEST(Documents, AnExperimentEditedByHandOpens) {
  const Scratch scratch;
  const std::string text =
      "// for Tuesday\r\n{\"workload\": \"CNN\", \"batch\": \"64\", \"epochs\": 1e1, \"learning-rate\": "
      "0.01, \"_note\": 1, \"label\": null,\r\n \"contenders\": [\"gpu\"]}";
  std::string wide = "\xFF\xFE";
  for (const char c : text) wide += {c, '\0'};
  Experiment expected = with_settings(default_experiment(Workload::cnn),
                                      {{"batch", "64"}, {"epochs", "10"}, {"learning-rate", "0.01"}});
  expected.contenders = {parse_spec("gpu")};
  for (const std::string& bytes : {text, "\xEF\xBB\xBF" + text, wide})
    EXPECT_EQ(open_experiment(scratch.write("e.json", bytes)), expected);
  Notes notes;
  const auto chinese = scratch.write("e.json", "{\n\"label\": \"\xB9\xB7\"}");
  EXPECT_EQ(open_experiment(chinese, {"gbk"}).label, "狗");
  EXPECT_EQ(open_experiment(chinese, {.warn = [&](const auto& note) { notes.push_back(note); }}).label,
            "%XB9%XB7");
  EXPECT_HAS(all_of(notes), "line 2: the text is not UTF-8");
}

TEST(Documents, MistakesAreNamed) {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {R"({"bacth": 3})", "There is no key 'bacth'. Did you mean 'batch'?"},
           {R"({"version": 2, "unknown": 1})", "format version 2, from a newer Breakeven"},
           {R"({"batch": 1, "batch": 2})", "given twice"},
           {"{\n\"batch\": 1,\n}", "line 3"},
           {"{\n\"batch\": 1,\n}", "Remove the comma after the last entry"},
           {R"({"data": "C:\Users"})", "In a path, write /"},
           {R"({"contenders": "cpu"})", "contenders must be a list"},
           {R"({"width": 2.5})", "whole number"},
           {R"({"format": "breakeven-lesson"})", "where 'breakeven-experiment' is needed"},
           {"{\"a\": " + std::string(1'000'000, '[') + std::string(1'000'000, ']') + ", \"b\": 1}",
            "nested more than 32"},
           {"", "empty"}}) {
    EXPECT_HAS(complaint([&] { parse_experiment(text); }), cause);
  }
}

TEST(Documents, AResultThatContradictsItselfIsRefused) {
  const Json good = to_value(ScriptedWorld().race(experiment_on({"cpu", "cuda:0"})));
  for (const auto& [place, value] : {std::pair("/verdicts/0/contender", Json(7)),
                                     {"/contenders/0/rounds/0/steps", 11},
                                     {"/data/count", 0},
                                     {"/contenders/1/evaluation/examples/0/input", "00"},
                                     {"/contenders/0/epochs/0/seconds", -1}}) {
    Json bad = good;
    bad[Json::json_pointer(place)] = value;
    EXPECT_REFUSED(parse_document(bad.dump()), "The file is damaged");
  }
}

TEST(Documents, ASavedResultHoldsNoPath) {
  const Scratch scratch;
  Result result = ScriptedWorld().race(experiment_on({"cpu"}, {{"data", utf8(scratch / "shapes")}}));
  result.contenders[0].error = foreign("No module in " + utf8(os::user_home() / "lib"));
  save_document(scratch / "r.json", result);
  EXPECT_HAS(read_file(scratch / "r.json", 1'000'000), "No module in ~");
  EXPECT_FALSE(contains(read_file(scratch / "r.json", 1'000'000), "用户"));
  EXPECT_EQ(path_from(open_experiment(scratch / "r.json").data), scratch / "shapes");
}

TEST(Comparison, DuplicatesCountOnceDamagedFilesAreNamedAndDifferencesAreMarked) {
  const Scratch scratch;
  make_folder(scratch / "class");
  for (int student = 0; student < 6; ++student) {
    ScriptedWorld world;
    world.scripts["cpu"] = steady(0.02 + (student * 0.001));
    world.machine.low_power = student == 1;
    if (student == 2) world.machine.libtorch = "3";
    const Result result = world.race(
        experiment_on({"cpu", student == 3 ? "cpu" : "cuda:0"}, {{"width", student == 4 ? "64" : "256"}}));
    for (const char* copy : {"", " (1)"})
      save_document(scratch / fmt::format("class/{}{}.json", student, copy), result);
  }
  scratch.write("class/broken.json", "{");
  const Comparison comparison = compare_files({scratch / "class"}, Control());
  EXPECT_EQ(comparison.marks,
            (std::vector<Names>{
                {}, {"low-power mode"}, {"LibTorch 3"}, {"routes CPU and CPU"}, {"Model width 64"}, {}}));
  EXPECT_HAS(all_of(comparison.skipped), "broken.json");
  EXPECT_EQ(comparison_sentences(comparison),
            (Names{"The GPU is faster in 5 of 6 results", "Wins — The GPU: 5; no clear winner: 1.",
                   "6 duplicates counted once."}));
  EXPECT_HAS(to_csv(figures_table(comparison)), ",width 64,");
  EXPECT_EQ(figures_table(comparison).rows.size(), 12U);
}

TEST(Comparison, AnExperimentInTheFolderIsTheReferenceAndAFileLendsItsName) {
  const Scratch scratch;
  const Experiment handout = experiment_on({"cpu", "cuda:0"});
  for (const char* folder : {"class/anna", "class/bo"}) make_folder(scratch / folder);
  save_experiment(scratch / "class/handout.json", handout);
  save_document(scratch / "class/anna/result.json",
                ScriptedWorld().race(with_settings(handout, {{"batch", "20"}})));
  save_document(scratch / "class/bo/result.json", ScriptedWorld().race(handout));
  save_document(scratch / "class/chen.json",
                ScriptedWorld().race(with_settings(handout, {{"batch", "20"}, {"epochs", "4"}})));
  const Comparison comparison = compare_files({scratch / "class"}, Control());
  EXPECT_EQ(comparison.titles, (Names{"anna", "bo", "chen"}));
  EXPECT_EQ(comparison.marks, (std::vector<Names>{{"Batch size 20"}, {}, {"Batch size 20", "Epochs 4"}}));
  EXPECT_TRUE(comparison.skipped.empty());
}

TEST(Comparison, TheReferenceSettlesWhoseDataDiffersAndAllThreadsAreOneContender) {
  const Experiment handout = experiment_on({"cpu", "cpu,threads=1"});
  std::vector<Result> results;
  for (const std::int64_t threads : {6, 8}) {
    ScriptedWorld world;
    world.devices.devices[0].threads = threads;
    world.scripts["cpu,threads=1"] = steady(0.03);
    results.push_back(world.race(with_settings(handout, {{"samples", threads == 6 ? "900" : "1000"}})));
  }
  const Comparison comparison = compare(results, {.reference = handout});
  EXPECT_HAS(all_of(comparison.marks[0]), "other data");
  EXPECT_EQ(comparison.marks[1], Names());
  EXPECT_EQ(comparison_sentences(comparison).front(), "The CPU with all threads is faster in all 2 results");
}

TEST(Documents, GlimpsesAreStoredAndReplayedAndSpoiltOnesRefused) {
  const Scratch scratch;
  ScriptedWorld world;
  Lab lab(scripted_backend(world));
  Control control;
  const Result result = lab.race(experiment_on({"cpu"}), control, {}, {.glimpses = true});
  EXPECT_GE(result.contenders[0].glimpses.size(), 8U);
  Replay replay = replay_of(std::get<Result>(parse_document(print_document(result))));
  for (const RoundDone& round : replay.rounds) add_round(replay.start, round);
  EXPECT_TRUE(replay.start.contenders[0].glimpses == result.contenders[0].glimpses);
  Json json = to_value(result);
  json["contenders"][0]["glimpses"][0]["examples"][0]["input"] = "";
  EXPECT_REFUSED(parse_document(json.dump()), "a picture of the wrong size");
}

TEST(Comparison, TheTypicalResultIsChosenByItsSettingsAndEachRowNamesItsGpu) {
  std::vector<Result> results;
  for (int student = 0; student < 3; ++student) {
    ScriptedWorld world;
    world.scripts["cpu"] = steady(0.02 + (student * 0.001));
    world.machine.on_battery = student > 0;
    results.push_back(world.race(experiment_on({"cpu", "cuda:0"}, {{"width", student > 0 ? "256" : "64"}})));
  }
  const Comparison comparison = compare(results);
  EXPECT_EQ(comparison.typical, 1U);
  EXPECT_EQ(text_of(summary_table(comparison).rows.at(0).at(1)), "Scripted processor with Scripted card");
}

TEST(Exports, UsersTextStaysTextAndAMixedContenderIsMarkedInEach) {
  ScriptedWorld world;
  world.scripts["cuda:0"].startup.mixed = true;
  const Result result =
      world.race(experiment_on({"cpu", "cuda:0"}, {{"label", "=HYPERLINK(\"x\"), <script>"}}));
  const std::string csv = to_csv(figures_table(compare({result})));
  const std::string html = to_html(report_of(result));
  EXPECT_HAS(csv, "\n\"'=HYPERLINK(\"\"x\"\"), <script>\",");
  EXPECT_FALSE(contains(html, "<script>"));
  for (const std::string& text : {csv, html, to_csv(figures_table(Document(result))), print_document(result)})
    EXPECT_HAS(text, "[mixed with CPU]");
}

TEST(Comparison, AnEditedVerdictStandsAndIsMarked) {
  Result result = ScriptedWorld().race(experiment_on({"cpu", "cuda:0"}));
  result.verdicts[0] = {1, 100, 99, 101, Call::faster};
  EXPECT_HAS(to_text(summary_table(compare({result}))), "100× faster");
  EXPECT_HAS(to_text(summary_table(compare({result}))), "its rounds contradict its verdict");
  EXPECT_HAS(to_html(report_of(result)), "which give a speed-up of 1.00×");
}

TEST(Comparison, TheLimitOnFilesHoldsForAllFoldersTogether) {
  const Scratch scratch;
  make_folder(scratch / "class");
  for (int i = 0; i < 51; ++i) std::ofstream(scratch / fmt::format("class/{}.json", i)) << "{";
  EXPECT_REFUSED(compare_files(std::vector(100, scratch / "class"), Control()), "more than 5,000 files");
}

TEST(Exports, ColumnsLineUpWithChinese) {
  EXPECT_EQ(to_text({{"Name", "N"}, {{"张三丰", 1.0}}}), "Name    N\n张三丰  1\n");
}

TEST(Documents, WhatANewerBreakevenAddedIsSkippedOrShownButNotRun) {
  Json json = to_value(ScriptedWorld().race(experiment_on({"cpu", "cuda:0,pin=on,data=device"})));
  for (const char* place : {"/carbon", "/experiment/_teacher", "/contenders/1/plan/graph",
                            "/contenders/1/profile/phases/compile"})
    json[Json::json_pointer(place)] = 1;
  json["contenders"][1]["notes"][0] = {{"code", "carbon:no-meter"}, {"args", {true}}};
  json["contenders"][1]["warnings"][0] = "There is no meter.";
  json["contenders"][1]["spec"] = json["experiment"]["contenders"][1] = "cuda:0,recipe=future";
  const Result result = std::get<Result>(parse_document(json.dump()));
  EXPECT_EQ(result.contenders[1].warnings, Names{"There is no meter."});
  EXPECT_EQ(to_value(result)["contenders"][1]["spec"], "cuda:0,recipe=future");
  EXPECT_REFUSED(validate(result.experiment), "'future'");
  json["experiment"]["workload"] = "diffusion";
  const Document unknown = parse_document(print_document(parse_document(json.dump())));
  EXPECT_HAS(to_html(report_of(unknown)), "diffusion, width 256");
  EXPECT_REFUSED(validate(record_of(unknown).experiment), "'diffusion' is of a newer Breakeven");
}

TEST(Documents, AnUnknownSettingOrValueIsShownAndKeptButNotRun) {
  const Result plain = ScriptedWorld().race(experiment_on({"cpu", "cuda:0"}));
  for (const auto& [key, value] :
       {std::pair("mode", "inference"), {"algorithm", "lion"}, {"batch", "largest"}}) {
    Json json = to_value(plain);
    json["experiment"][key] = value;
    const Result result = std::get<Result>(parse_document(print_document(parse_document(json.dump()))));
    EXPECT_EQ(to_value(result)["experiment"][key], value);
    EXPECT_HAS(settings_line(result), value);
    EXPECT_EQ(contains(settings_line(result), "Adam"), std::string_view(key) != "algorithm");
    EXPECT_REFUSED(validate(result.experiment), "is from a newer Breakeven");
    const auto rerun = [](double step) {
      ScriptedWorld world;
      world.scripts["cpu"] = steady(step);
      return world.race(experiment_on({"cpu", "cuda:0"}));
    };
    std::string marks;
    for (const Names& own : compare({rerun(0.02), rerun(0.03), result}).marks) marks += all_of(own);
    EXPECT_HAS(marks, value);
  }
}

TEST(Documents, AnUnknownChoiceIsDamageUnlessTheFileIsNewer) {
  Json json = to_value(ScriptedWorld().race(experiment_on({"cpu", "cuda:0"})));
  json["verdicts"][0]["call"] = "dead heat";
  EXPECT_REFUSED(parse_document(json.dump()), "dead heat");
  json["revision"] = format_revision + 1;
  EXPECT_EQ(std::get<Result>(parse_document(json.dump())).verdicts[0].call, Call::none);
}

TEST(Documents, LossesDoNotCountTowardsTheLimitOnValuesAndALongListIsWrittenCompactly) {
  const std::string commas(limits::document_values + 1, ',');
  EXPECT_REFUSED(parse_json("{\"other\": [" + commas), "more values than the limit");
  EXPECT_REFUSED(parse_json("{\"losses\": [" + commas), "not valid JSON");
  EXPECT_LT(print_json({{"losses", std::vector(200'000, 0.5)}}).size(), 810'000U);
}

TEST(Documents, AnEarlierRaceOnTheFirstSamplesOfASortedFileIsRunAgainOnThose) {
  Result result = ScriptedWorld().race(experiment_on({"cpu"}));
  result.warnings = {coded("data:sorted", "d.csv", 10, 1, 3)};
  Json json = to_value(result);
  json["revision"] = 5;
  EXPECT_EQ(parse_experiment(json.dump()).pick, Pick::first);
}

TEST(Documents, ThePlansOfTheFirstReleaseAreThoseThatItRan) {
  Json json = parse_json(read_file(path_from(FIXTURES) / "version-1/gpu.json", 1'000'000));
  const auto plan = [&](const char* spec) {
    json["contenders"][1]["spec"] = json["experiment"]["contenders"][1] = spec;
    return std::get<Result>(parse_document(json.dump())).contenders[1].plan;
  };
  EXPECT_EQ(plan("cpu"), Plan{});
  EXPECT_EQ(plan("cpu,recipe=tuned"), (Plan{.feed = Feed::resident,
                                            .fused = true,
                                            .search_threads = true,
                                            .in_place = true,
                                            .flush_denormals = true,
                                            .keep_freed = true,
                                            .nnpack = false}));
  const Plan card = plan("cuda:0,recipe=tuned,workers=2,cudnn-benchmark=on,precision=tf32");
  EXPECT_TRUE(card.inline_backward && !card.search_threads && !card.own_process);
  EXPECT_EQ(card.precision, Precision::tf32);
  EXPECT_EQ(card.workers, 0);
  EXPECT_EQ(card.dropped.size(), 2U);
  EXPECT_TRUE(plan("cpu,engine=python,workers=2").restarts_workers);
}

TEST(Documents, AResultOfVersionOneGetsItsPlanAndTheCodesThatLogicKnows) {
  Json json = parse_json(read_file(path_from(FIXTURES) / "version-1/sampled.json", 1'000'000));
  json["warnings"] = {"Another race ran at the same time, so the timings of both suffer."};
  const Result result = std::get<Result>(parse_document(json.dump()));
  const Plan& plan = result.contenders[0].plan;
  EXPECT_TRUE(plan.fused && plan.feed == Feed::loader && !plan.pin);
  EXPECT_GT(result.model.flops, 0);
  EXPECT_EQ(compare({result}).marks[0], Names{"beside another race"});
}

TEST(Documents, AResumedMapOfAnEarlierRevisionRepeatsNoWarning) {
  ScriptedWorld world;
  MapResult map =
      world.map(experiment_on({"cpu,pin=on", "cuda:0"}, {{"schedule", "sequential"}}), {{16}, {64}, {}, 5});
  const Notes today = map.warnings;
  ASSERT_EQ(today.size(), 2U);
  map.warnings[0] = coded("race:sequential", coded("race:asked"));
  map.warnings[1].code = "name:leading";
  Json json = parse_json(print_document(map));
  json["revision"] = 5;
  EXPECT_EQ(world.resume(std::get<MapResult>(parse_document(json.dump()))).warnings, today);
}

TEST(Wording, ATranslatorGetsWholeTemplatesAndFilesStayEnglish) {
  const Result stored =
      std::get<Result>(parse_document(print_document(ScriptedWorld().race(experiment_on({"cpu,pin=on"})))));
  set_translator([](TextKind, const std::string& english) -> std::string {
    return english.starts_with("{key}={value} was not") ? "未应用 {value}（{key}）" : english;
  });
  EXPECT_EQ(worded(stored.contenders[0].warnings.at(0)), "未应用 on（pin）");
  EXPECT_HAS(print_document(stored), "pin=on was not applied");
  set_translator(nullptr);
}

TEST(Wording, AStoredNoteWithoutACodeKeepsItsSentenceAndValues) {
  const Note note("{file} has {images:#image}.", "a.csv", 1200);
  EXPECT_EQ(from_value<Note>(to_value(note)), note);
  EXPECT_EQ(from_value<Note>(to_value(note)), "a.csv has 1,200 images.");
}

TEST(Wording, ASentenceFromAFileCannotGrowWithoutEnd) {
  Json note{{"code", "foreign"}, {"args", {"x"}}};
  std::string many;
  for (int i = 0; i < 1000; ++i) many += "{a}";
  for (int depth = 0; depth < 6; ++depth)
    note = {{"code", "text"}, {"text", many}, {"args", Json::array({Json::array({note})})}};
  EXPECT_EQ(from_value<Note>(note), "text");
  EXPECT_EQ(from_value<Note>({{"code", "text"}, {"text", "{a:.999999999f}"}, {"args", {0.5}}}), "0.5");
}

}  // namespace
}  // namespace breakeven::testing
