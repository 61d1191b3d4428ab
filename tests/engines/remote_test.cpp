#include <gtest/gtest.h>

#include "core/data/digits.h"
#include "core/engines/remote_engine.h"
#include "core/platform/system.h"
#include "tests/support/jobs.h"
#include "tests/support/scratch.h"

namespace breakeven::testing {
namespace {

EngineCommand helper(const std::string& fault) {
  const std::filesystem::path self = os::executable();
  EngineCommand command{
      foreign("The helper"),
      {utf8((self.parent_path() / "scripted-helper").replace_extension(self.extension())), fault}};
  if (fault == "hang") command.patience.round = 0.2;
  if (fault == "freeze") command.patience.silence = 2;
  return command;
}

Result race_against(const EngineCommand& command, Control& control) {
  ScriptedWorld world;
  Host host = world.host();
  const auto data = std::make_shared<Dataset>(builtin_digits(1000));
  TrainerPool pool([&](const Plan& c) {
    return c.type() == DeviceType::cpu ? world.make_trainer()
                                       : make_trainer(make_remote_engine(process_of(command)));
  });
  return run_race(set_up_race(experiment_on({"cpu", "cuda:0"}), summarize(*data), host), data, host, pool,
                  control);
}

TEST(Remote, TheHelpersOwnTimesCrossThePipeAndItsPrintingDoesNoHarm) {
  Control control;
  const Result result = race_against(helper(""), control);
  EXPECT_EQ(result.contenders[1].losses, result.contenders[0].losses);
  EXPECT_NEAR(result.verdicts[0].speedup.value_or(0), 1, 1e-9);
  EXPECT_NEAR(result.contenders[1].profile.value_or(Profile{}).matrix_gflops, 100, 1e-6);
  EXPECT_EQ(probe_remote_devices(process_of(helper("")), EngineKind::libtorch, "native", control).devices,
            ScriptedWorld::cpu_and_gpu().devices);
}

TEST(Remote, AHelperThatMisbehavesFailsItsContenderAndTheRaceGoesOn) {
  for (const auto& [fault, cause] :
       {std::pair("crash", "ended with status 3. It last wrote: The driver's last words"),
        {"hang", "hung"},
        {"freeze", "was ended"},
        {"rubbish", "no reply: 'Welcome to the driver!'"},
        {"error", "Out of memory. Try a smaller"}}) {
    Control control;
    const Result result = race_against(helper(fault), control);
    EXPECT_HAS(result.contenders[1].error, cause);
    EXPECT_EQ(result.contenders[0].epochs.size(), 5U);
  }
}

TEST(Remote, ADriverThatReadsStandardInputFindsItEmpty) {
  Control control;
  EXPECT_EQ(race_against(helper("reads"), control).status, Status::finished);
}

TEST(Remote, EveryKindOfEndingIsNamed) {
  EXPECT_HAS(ending_of(foreign("It"), static_cast<int>(0xC0000005U)), "access violation (0xC0000005)");
  EXPECT_EQ(ending_of(foreign("It"), static_cast<int>(0xC0000409U)), "It crashed (0xC0000409).");
  EXPECT_HAS(ending_of(foreign("It"), 128 + 9), "signal 9");
  EXPECT_HAS(ending_of(foreign("It"), static_cast<int>(0xC0E90002U)), "Smart App Control");
  EXPECT_HAS(why_not_started(foreign("Python"), "python.exe", {4551, std::system_category()}),
             "Python (python.exe) is not signed, and Smart App Control");
  EXPECT_EQ(ending_of(foreign("It"), -110), "It closed its output.");
  Control control;
  EXPECT_HAS(race_against(helper("missing library"), control).contenders[1].error,
             os::is_windows ? "a library (DLL) is missing" : "status 53");
}

TEST(Remote, AStopEndsEvenAHelperThatHangs) {
  Control control([&](const Stage& stage) { stage.text == "step 30" ? control.request_stop() : void(); });
  EngineCommand command = helper("hang");
  command.patience.round = 600;
  EXPECT_EQ(race_against(command, control).status, Status::stopped);
}

TEST(Remote, AMissingHelperCostsOnlyItsDevices) {
  Control control;
  EXPECT_HAS(all_of(probe_remote_devices(process_of({foreign("The helper"), {"/no/such/helper"}}),
                                         EngineKind::libtorch, "native", control)
                        .notes),
             "could not be started");
}

TEST(Remote, ContendersThatShareAHelperAllHearWhyItEndedAndTheNextOneStartsAnother) {
  Control control;
  const ProcessSource shared = process_of(helper("crash"));
  const std::array engines{make_remote_engine(shared), make_remote_engine(shared)};
  const Work work = work_for(small_job("cpu"));
  for (const auto& engine : engines) engine->prepare(work, control);
  for (const auto& engine : engines)
    EXPECT_HAS(complaint<Failure>([&] { engine->steps({.burst = 40, .learn = true}, control); }),
               "ended with status 3");
  engines[1]->prepare(work, control);
  EXPECT_EQ(engines[1]->steps({.burst = 5, .learn = true}, control).losses.size(), 5U);
}

TEST(Protocol, TheWorkArrivesWhole) {
  const Work work =
      work_for(small_job("opencl:1,workers=2,recipe=tuned,pin=on", {{"augment", "on"}, {"samples", "21"}}));
  const Work arrived = work_from(prepare_request(work, true), {});
  EXPECT_EQ(arrived.plan, work.plan);
  EXPECT_EQ(arrived.data.shape, work.data.shape);
  EXPECT_EQ(prepare_request(arrived, true).message, prepare_request(work, true).message);
  EXPECT_TRUE(
      std::ranges::equal(arrived.data.held_out.at("targets").bytes, work.data.held_out.at("targets").bytes));
  EXPECT_TRUE(std::ranges::equal(arrived.data.train.at("inputs").bytes, work.data.train.at("inputs").bytes));
}

}  // namespace
}  // namespace breakeven::testing
