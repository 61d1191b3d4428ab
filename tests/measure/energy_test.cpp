#include "core/measure/race/energy.h"

#include <gtest/gtest.h>

#include "core/basics/stored.h"
#include "core/basics/wording.h"
#include "core/explain/answer.h"
#include "core/files/forms.h"
#include "tests/support/scratch.h"
#include "tests/support/scripted.h"

namespace breakeven::testing {
namespace {

using Covers = EnergyMeter::Covers;

// It idles at 5 W. An epoch takes the CPU 1 s at 25 W, and the GPU half a second at 85 W.
struct MeteredWorld : ScriptedWorld {
  MeteredWorld() {
    scripts = {{"cpu", steady(0.01)}, {"cuda:0", steady(0.005)}};
    scripts["cpu"].watts = 20;
    scripts["cuda:0"].watts = 80;
  }

  [[nodiscard]] double used() const { return joules + (5 * now); }
  EnergyMeter counter(const char* name, Covers covers, double share = 1) {
    return {name, covers, [this, share] { return share * used(); }};
  }
  Result measured(const char* schedule = "interleaved") {
    return race(experiment_on({"cpu", "cuda:0"}, {{"energy", "on"}, {"schedule", schedule}}));
  }
};

void expect_true_figures(const Result& result, const std::string& meter) {
  const Energy cpu = result.contenders[0].energy.value_or(Energy{});
  const Energy gpu = result.contenders[1].energy.value_or(Energy{});
  EXPECT_NEAR(cpu.joules_per_epoch, 25, 0.5);
  EXPECT_NEAR(cpu.joules_above_idle(), 20, 0.5);
  EXPECT_NEAR(gpu.joules_per_epoch, 42.5, 1);
  EXPECT_EQ(cpu.meter, meter);
  EXPECT_EQ(gpu.meter, meter);
}

TEST(Energy, TheSameMetersAreSummedForAllAndGiveASecondVerdict) {
  for (const char* schedule : {"interleaved", "sequential"}) {
    MeteredWorld world;
    world.meters = {world.counter("package", Covers::processor, 0.6),
                    world.counter("card", Covers::card, 0.4), world.counter("all", Covers::computer, 2)};
    const Result result = world.measured(schedule);
    expect_true_figures(result, "package + card");
    EXPECT_TRUE(in_english(answer_of(result).energy)
                    .starts_with("CPU takes 1.70× less energy for an epoch than GPU (CUDA) (25 J against 4"));
    EXPECT_EQ(from_value<Result>(to_value(result)).contenders[1].energy, result.contenders[1].energy);
  }
}

TEST(Energy, ACounterThatWrapsOrUpdatesInBatchesGivesTheSameFigures) {
  MeteredWorld world;
  world.meters = {{"wraps", Covers::computer, [&] { return std::fmod(world.used(), 65); }, false, 65}};
  expect_true_figures(world.measured(), "wraps");
  for (const double period : {0.7, 2.0, 3.3}) {
    double batch = 0;
    double shown = 0;
    world.meters = {{"batches", Covers::computer, [&] {
                       if (std::exchange(batch, std::floor(world.now / period)) !=
                           std::floor(world.now / period))
                         shown = world.used();
                       return shown;
                     }}};
    expect_true_figures(world.measured(), "batches");
  }
}

TEST(Energy, AStillCounterIsUnknownAndTheWholeComputersPowerStandsInForAll) {
  MeteredWorld world;
  world.meters = {{"still", Covers::processor, [] { return 7.0; }}};
  Result result = world.measured();
  EXPECT_FALSE(result.contenders[0].energy || result.contenders[1].energy);
  EXPECT_EQ(in_english(answer_of(result).energy),
            "Energy was not measured: still did not update often enough.");

  std::pair<double, double> last;
  world.meters.push_back({"power", Covers::computer,
                          [&] {
                            const auto before = std::exchange(last, {world.now, world.used()});
                            return world.now > before.first ? std::optional((last.second - before.second) /
                                                                            (world.now - before.first))
                                                            : std::nullopt;
                          },
                          true});
  expect_true_figures(world.measured(), "power");
}

TEST(Energy, APartOfTheComputerGivesFiguresButNoVerdict) {
  for (const Covers covers : {Covers::card, Covers::processor}) {
    MeteredWorld world;
    world.meters = {world.counter("part", covers)};
    const Result result = world.measured();
    expect_true_figures(result, "part");
    EXPECT_HAS(answer_of(result).energy, "no verdict on energy");
  }
}

TEST(Energy, ACardThatReadingKeepsAwakeIsReadOnlyIfAGpuRacesAndThenOwnedUpTo) {
  MeteredWorld world;
  int readings = 0;
  world.meters = {world.counter("package", Covers::processor),
                  {.name = "card",
                   .covers = Covers::card,
                   .read =
                       [&] {
                         ++readings;
                         return 20 * world.now;
                       },
                   .wakes_card = true}};
  const Result alone = world.race(experiment_on({"cpu"}, {{"energy", "on"}}));
  EXPECT_EQ(readings, 0);
  EXPECT_NEAR(alone.contenders[0].energy.value_or(Energy{}).joules_per_epoch, 25, 0.5);
  const Result both = world.measured();
  EXPECT_EQ(std::ranges::count(both.contenders[0].warnings, "energy:card-awake", &Note::code), 1);
  EXPECT_EQ(std::ranges::count(both.contenders[1].warnings, "energy:card-awake", &Note::code), 0);
}

TEST(Energy, WithoutAMeterItIsNullAndSaysWhy) {
  const Result result = MeteredWorld().measured();
  EXPECT_TRUE(to_value(result)["contenders"][0].at("energy").is_null());
  EXPECT_EQ(answer_of(result).energy, coded("energy:no-meter"));
  EXPECT_TRUE(answer_of(ScriptedWorld().race(experiment_on({"cpu"}))).energy.empty());
}

TEST(Energy, AChangeOfIdlePowerOrOfPaceIsAWarning) {
  MeteredWorld world;
  world.scripts["cpu"].seconds = [](const Moment& m) { return m.step < 500 ? 0.01 : 0.015; };
  world.meters = {
      {"all", Covers::computer, [&] { return world.used() + (10 * std::max(world.now - 20, 0.0)); }}};
  const Notes warnings = world.measured().contenders[0].warnings;
  for (const char* code : {"energy:idle-changed", "energy:other-pace"})
    EXPECT_EQ(std::ranges::count(warnings, code, &Note::code), 1) << code;
}

#ifdef __linux__
TEST(Energy, LinuxCountsEachPartOnceFromTheKernelsFiles) {
  const Scratch sys;
  const auto write = [&](const std::string& folder, const std::map<std::string, std::string>& files) {
    for (const auto& [name, text] : files)
      sys.write(fmt::format("sys/class/{}/{}", folder, name), text + "\n");
  };
  const auto zone = [&](const std::string& folder, const char* name) {
    write("powercap/" + folder,
          {{"name", name}, {"energy_uj", "2500000"}, {"max_energy_range_uj", "262143328850"}});
  };
  zone("intel-rapl:0", "package-0");
  zone("intel-rapl:0:0", "core");
  zone("intel-rapl:0:1", "dram");
  zone("intel-rapl-mmio:0", "package-0");
  write("powercap/intel-rapl:1", {{"name", "psys"}});  // as if only root could read it
  write("hwmon/hwmon0", {{"name", "amdgpu"}, {"in1_label", "vddnb"}, {"power1_input", "9000000"}});
  write("hwmon/hwmon1", {{"name", "amdgpu"}, {"power1_average", "31000000"}});
  write("hwmon/hwmon2", {{"name", "i915"}, {"energy1_input", "4000000"}});
  write("hwmon/hwmon3", {{"name", "nvme"}, {"power1_input", "1"}});
  Names found;
  for (const EnergyMeter& meter : os::energy_meters(sys / "sys"))
    found.push_back(fmt::format("{} {} {} {:.0f}", meter.name, meter.read().value_or(-1),
                                meter.gives_watts ? "W" : "J", meter.wraps_at));
  EXPECT_EQ(found, (Names{"RAPL package-0 2.5 J 262143", "RAPL dram 2.5 J 262143", "hwmon amdgpu 31 W 0",
                          "hwmon i915 4 J 0"}));
  EXPECT_TRUE(os::energy_meters(sys / "nothing").empty());
}
#endif

}  // namespace
}  // namespace breakeven::testing
