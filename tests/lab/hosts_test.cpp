#include <gtest/gtest.h>

#include "core/basics/stored.h"
#include "core/explain/observations.h"
#include "core/explain/verdict_sentences.h"
#include "core/files/documents.h"
#include "core/lab/consent.h"
#include "core/lab/lab.h"
#include "core/reports/ranking.h"
#include "core/reports/report.h"
#include "tests/support/scratch.h"
#include "tests/support/scripted.h"

namespace breakeven::testing {
namespace {

TEST(Sites, ASpecKeepsItsHostsAndKeysWordForWord) {
  for (const char* spec : {"cuda:0@lab", "cpu@me@example.org:2222", "gpu@[::1]:22", "cpu@实验室",
                           "cpu+cpu,parallel=ddp", "cuda:0@a+cuda:0@b,parallel=ddp,python=~/my env/python",
                           "cuda:1@lab,threads=2,folder=a=b,launch=srun --gres=gpu:1 -w n1,,n2"})
    EXPECT_EQ(to_spec(parse_spec(spec)), spec);
  const Site site = parse_site("me@lab:22,launch=srun -w 'a,,b c' \"\"");
  EXPECT_EQ(site.name(), "lab");
  EXPECT_EQ(split_command(site.launch), (Names{"srun", "-w", "a,b c", ""}));
  EXPECT_EQ(parse_site("fe80::1").name(), "fe80::1");
}

TEST(Sites, NoHostCanBeAnOptionOrMeanSomethingToAShell) {
  for (const std::string host : {"", "-oProxyCommand=x", "-v", "me@-v", "@lab", "me@", ":22", "a b", "a;b",
                                 "$(x)", "`x`", "a'b", "%h", "a\nb", "a/b", "a|b"})
    EXPECT_REFUSED(parse_spec("cpu@" + host), "is no name of a computer");
  EXPECT_REFUSED(parse_spec("cpu@lab,launch=a\nb"), "one line");
  EXPECT_REFUSED(parse_spec("cpu@lab,launch=srun 'a"), "not closed");
  EXPECT_REFUSED(parse_spec("cpu,python=/bin/sh"), "is for another computer");
}

TEST(Sites, OnlyDdpJoinsComputersOrProcessesOnACpu) {
  EXPECT_REFUSED(parse_spec("cuda:0@a+cuda:0@b"), "only with parallel=ddp");
  EXPECT_REFUSED(parse_spec("cpu+cpu"), "add parallel=ddp");
  EXPECT_REFUSED(parse_spec("cuda:0+cuda:0,parallel=ddp"), "named twice");
  EXPECT_REFUSED(parse_spec("opencl:0+opencl:1,parallel=ddp"), "works on cpu and cuda");
}

class FarRace : public ::testing::Test {
 protected:
  Result race(const Names& specs, const std::string& label = "") {
    const Experiment experiment = experiment_on(specs, {{"trials", "1"}, {"label", label}});
    trust_sites_of(experiment.contenders);
    return lab.race(experiment, control);
  }

  Names engines_of(const Names& specs) {
    Names engines;
    for (const ContenderResult& contender : race(specs).contenders)
      engines.push_back(name_of(contender.plan.engine));
    return engines;
  }

  Scratch scratch;
  ScriptedWorld world;
  Lab lab{scripted_backend(world)};
  Control control;
};

TEST_F(FarRace, ConsentIsForTheWholeSiteAndComesBeforeAnyLogin) {
  trust(parse_site("allowed"));
  EXPECT_REFUSED(lab.race(experiment_on({"cpu@allowed", "cpu@allowed,launch=other"}), control),
                 "allowed,launch=other");
  EXPECT_TRUE(world.calls.empty());
}

TEST_F(FarRace, NamesTheFarMachineAndIsStoredWhole) {
  world.devices.devices.pop_back();
  world.scripts["cuda:0@me@lab:22,launch=srun"] = steady(0.001);
  const Result result = race({"cpu", "gpu@me@lab:22,launch=srun"});
  EXPECT_HAS(headline(result)[0], "GPU on lab (CUDA, Python) is 10.0× faster than CPU (Python)");
  EXPECT_FALSE(has_code(result.warnings, "host:other-engine"));
  EXPECT_EQ(hardware_of(result), "Scripted processor; Scripted card on lab");
  EXPECT_EQ(machine_of(result, result.contenders[0]).cores, 4);
  EXPECT_EQ(machine_of(result, result.contenders[1]).cores, 32);
  EXPECT_HAS(devices_line(result), "lab: Far processor, 32 cores · CUDA: Scripted card");
  EXPECT_EQ(std::get<Result>(parse_document(print_document(result))), result);
}

TEST_F(FarRace, BesideAnotherComputerOrDdpAllTrainInPythonUnlessOneNamesItsEngine) {
  EXPECT_EQ(engines_of({"cpu", "gpu", "cpu@lab"}), Names(3, "python"));
  EXPECT_EQ(engines_of({"cpu", "cpu+cpu,parallel=ddp"}), Names(2, "python"));
  EXPECT_EQ(engines_of({"cpu", "gpu"}), Names(2, "libtorch"));
  EXPECT_EQ(engines_of({"cpu,engine=libtorch", "gpu", "cpu@lab"}), (Names{"libtorch", "libtorch", "python"}));
}

TEST_F(FarRace, WithoutAPyTorchForEveryDeviceHereAllStayInLibTorchAndTheResultSaysSo) {
  world.pytorch_devices = DeviceList{{world.devices.devices.front()}};
  EXPECT_EQ(engines_of({"cpu", "gpu", "cpu@lab"}), (Names{"libtorch", "libtorch", "python"}));
  world.pytorch_devices = DeviceList{};
  EXPECT_HAS(race({"cpu", "cpu@lab"}).warnings.at(0),
             "CPU on lab (Python) trained in Python and CPU in LibTorch");
  const Result ranks = race({"cpu,threads=1", "cpu+cpu,threads=1,parallel=ddp"});
  EXPECT_TRUE(has_code(ranks.warnings, "host:other-engine"));
  EXPECT_HAS(observations(ranks).at(0), "no single device in the same engine");
}

TEST_F(FarRace, AContenderIsNeverNamedAfterAnEngineThatItDidNotTrainIn) {
  const ContenderResult on_lab = race({"cpu@lab,engine=libtorch"}).contenders.at(0);
  EXPECT_EQ(worded(on_lab.name), "CPU on lab");
  EXPECT_HAS(on_lab.warnings.at(0), "engine=libtorch was not applied");
}

TEST_F(FarRace, AMapKeepsItsOneEngineForWhenItIsResumed) {
  const Experiment experiment = experiment_on({"cpu", "cpu@lab"});
  trust_sites_of(experiment.contenders);
  const MapResult map = lab.map(experiment, {.batches = {10}, .widths = {16}, .budget_seconds = 2}, control,
                                [](const MapResult&, double) {});
  EXPECT_EQ(to_spec(map.experiment.contenders.at(0)), "cpu,engine=python");
}

TEST_F(FarRace, EveryComputerOfAResultIsRankedUnderItsOwnName) {
  world.scripts["cuda:0@lab"] = steady(0.001);
  world.scripts["cuda:0@cloud"] = steady(0.0005);
  const Result first = race({"cpu", "cpu@lab", "cuda:0@lab"}, "laptop");
  EXPECT_TRUE(ranking_of(compare({first})).empty());  // it has a verdict
  const Comparison both = compare({first, race({"cuda:0@cloud", "cpu@lab"}, "rented")});
  Names titles;
  for (const Standing& standing : ranking_of(both)) titles.push_back(standing.title);
  EXPECT_EQ(titles, (Names{"cloud", "lab (in laptop)", "laptop", "lab (in rented)"}));
  EXPECT_EQ(worded(comparison_sentences(compare({first, race({"cuda:0@cloud"})})).at(0)),
            "cloud is 20× faster than laptop");
}

TEST_F(FarRace, TheSlowestRankIsTheOneWithTheMostWorkOfItsOwn) {
  Script ranks = steady(0.008);
  ranks.profile.ranks = {{0.004, 0.004}, {0.004, 0.004}, {0.006, 0.002}};
  world.scripts["cpu@a+cpu@b+cpu@a,threads=1,parallel=ddp"] = ranks;
  const Result result = race({"cpu@a,threads=1", "cpu@a+cpu@b+cpu@a,threads=1,parallel=ddp"});
  EXPECT_HAS(observations(result).at(0),
             "42% of perfect scaling. Exchanging takes 25% of each step. The slowest is rank 2");
  EXPECT_HAS(to_text(ranks_table(result)), "2 (cpu@b), 6.00 ms");
  EXPECT_NEAR(samples_per_second(result, result.contenders[1]).value_or(0), 1250, 1e-6);
}

}  // namespace
}  // namespace breakeven::testing
