#include <gtest/gtest.h>

#include <random>

#include "core/basics/stored.h"
#include "core/explain/answer.h"
#include "core/explain/tuning_sentences.h"
#include "core/files/documents.h"
#include "core/lab/consent.h"
#include "core/lab/lab.h"
#include "core/protocol/wire/json.h"
#include "core/reports/tuning_report.h"
#include "tests/support/scratch.h"
#include "tests/support/scripted.h"

namespace breakeven::testing {
namespace {

class Tune : public ::testing::Test {
 protected:
  Result tune(const TuningOrder& order = {}) {
    Experiment experiment = default_experiment(Workload::script);
    scratch.write("train.py", "loss.backward()");
    experiment.script.file = utf8(scratch / "train.py");
    experiment.contenders = contenders;
    trust_code_of(experiment);
    return lab.tune(experiment, order, control, [&](const Result& so_far) { on_change(so_far); });
  }
  void offer(const std::string& move, double factor) {
    script.moves[move] = [factor] { return factor; };
  }
  static TriedMove move_in(const Result& result, const std::string& name) {
    const std::vector<TriedMove> moves = result.tuning.value_or(Tuning{}).moves;
    const auto found = std::ranges::find(moves, name, &TriedMove::name);
    return found == moves.end() ? TriedMove{} : *found;
  }
  static double speedup_of(const Result& result) { return parse_json(print_document(result)).at("speedup"); }

  Scratch scratch;
  ScriptedWorld world;
  PretendScript& script = world.users_script;
  Lab lab{scripted_backend(world)};
  Control control;
  std::vector<Contender> contenders{Contender{}};
  std::function<void(const Result&)> on_change = [](const Result&) {};
};

TEST_F(Tune, TheBestMoveForTheDataAndThoseThatAddToItAreProvenTogether) {
  offer("sliced-batches", 0.25);
  offer("workers=4", 0.5);
  offer("fused-optimizer", 0.8);
  offer("threads=1", 1.2);
  const Result result = tune();
  EXPECT_NEAR(speedup_of(result), 5, 1e-9);
  EXPECT_EQ(what_to_change(result), "+sliced-batches fused-optimizer\n");
  EXPECT_HAS(move_in(result, "workers=4").remark, "Another move did more");
  EXPECT_NEAR(move_in(result, "threads=1").speedup.value_or(0), 1 / 1.2, 1e-9);
  EXPECT_NEAR(result.tuning.value_or(Tuning{}).ceiling.value_or(0), 1 / 0.14, 1e-9);
  EXPECT_TRUE(result.verdicts.at(0).covers_next_run);
  EXPECT_LE(world.now, 130);

  const Result stored = std::get<Result>(lab.library().open(result.id));
  EXPECT_TRUE(stored.tuning == result.tuning);
  EXPECT_HAS(answer_of(stored).headline, "The patch makes each step 5.0× faster");
  EXPECT_EQ(experiment_to_repeat(stored).contenders.size(), 1);
}

TEST_F(Tune, TheLuckOfAShortRaceIsNeverTheFigure) {
  script.moves["sliced-batches"] = [tries = 0]() mutable { return ++tries == 1 ? 0.25 : 0.5; };
  EXPECT_NEAR(speedup_of(tune()), 2, 1e-9);
  script.moves["sliced-batches"] = [tries = 0]() mutable { return ++tries == 1 ? 0.25 : 1; };
  const Result lucky = tune();
  EXPECT_EQ(speedup_of(lucky), 1);
  EXPECT_FALSE(move_in(lucky, "sliced-batches").kept);
  EXPECT_EQ(what_to_change(lucky), "");
  EXPECT_HAS(tuning_lead(lucky), "at train.py, line 24. Without that cost, the script would be 7.1× faster.");
}

TEST_F(Tune, NoisyMovesWithoutAGainAreSeldomClaimed) {
  std::mt19937 random(1);
  std::normal_distribution<double> noise(0, 0.1);
  for (const char* move : {"sliced-batches", "workers=4", "workers=8", "fused-optimizer", "threads=1"})
    script.moves[move] = [&] { return std::exp(noise(random)); };
  int claims = 0;
  for (int i = 0; i < 20; ++i) claims += proven_gain(tune()) ? 1 : 0;
  EXPECT_LE(claims, 1);
}

TEST_F(Tune, AMoveThatFailsIsDroppedWithItsReasonAndTheRestGoOn) {
  script.moves["sliced-batches"] = []() -> double { fail(coded("script:slow-step", "train.py", 12)); };
  offer("workers=4", 0.5);
  const Result result = tune();
  EXPECT_HAS(move_in(result, "sliced-batches").remark, "still here after 12 s");
  EXPECT_NEAR(speedup_of(result), 2, 1e-9);
}

TEST_F(Tune, AMoveThatChangesWhatIsLearnedStaysOutOfThePatch) {
  offer("larger-batch=4", 2);
  const Result result = tune();
  EXPECT_NEAR(move_in(result, "larger-batch=4").speedup.value_or(0), 2, 1e-9);
  EXPECT_TRUE(move_in(result, "larger-batch=4").changes_learning);
  EXPECT_HAS(move_in(result, "larger-batch=4").remark, "After the same samples, the loss was");
  EXPECT_EQ(speedup_of(result), 1);
}

TEST_F(Tune, AScriptIsTunedOnTheDeviceThatItTakesByItself) {
  contenders.clear();
  offer("sliced-batches", 0.25);
  const Result on_gpu = tune();
  EXPECT_TRUE(on_gpu.contenders.at(0).gpu && on_gpu.contenders.at(1).gpu);
  EXPECT_NEAR(speedup_of(on_gpu), 4, 1e-9);
  script.on_start = [](ScriptStart& start) { start.was_moved = start.plan.type() != DeviceType::cpu; };
  script.unplaced = {"device=cuda:0"};
  const Result on_cpu = tune();
  EXPECT_FALSE(on_cpu.contenders.at(1).gpu);
  EXPECT_NEAR(move_in(on_cpu, "device=cuda:0").speedup.value_or(0), 2, 1e-9);
  EXPECT_TRUE(contains(what_to_change(on_cpu), "add this by hand, near train.py, line 9\ndevice = "));
}

TEST_F(Tune, AFasterDeviceIsPatchedInAndTheOtherMovesAreTriedThere) {
  contenders.clear();
  script.gpu_step = 0.03;
  offer("device=cpu", 1);
  offer("threads=1", 0.5);
  const Result result = tune();
  EXPECT_TRUE(result.contenders.at(0).gpu);
  EXPECT_FALSE(result.contenders.at(1).gpu);
  EXPECT_NEAR(speedup_of(result), 6, 1e-9);
  EXPECT_EQ(what_to_change(result), "+device=cpu threads=1\n");
}

TEST_F(Tune, ADevicePatchThatFailsIsDroppedAndTheRestGoOnWhereTheScriptWas) {
  contenders.clear();
  script.gpu_step = 0.03;
  script.moves["device=cpu"] = []() -> double { fail(coded("script:slow-step", "train.py", 12)); };
  offer("sliced-batches", 0.5);
  const Result result = tune();
  EXPECT_HAS(move_in(result, "device=cpu").remark, "still here");
  EXPECT_TRUE(result.contenders.at(1).gpu);
  EXPECT_EQ(what_to_change(result), "+sliced-batches\n");
}

TEST_F(Tune, AMoveWithoutACertainPlaceIsShownWithItsLinesAndNoFigure) {
  script.unplaced = {"fused-optimizer"};
  EXPECT_EQ(what_to_change(tune()),
            "# A fused optimizer (not measured): try this by hand, near train.py, line "
            "9\nAdam(model.parameters(), fused=True)\n");
}

TEST_F(Tune, ATickedLargerBatchIsProvenByTheEpochAndCanBeTakenOutAgain) {
  script.epoch_end = 0.2;
  offer("sliced-batches", 0.5);
  offer("larger-batch=4", 2);
  const Result plain = tune();
  EXPECT_NEAR(speedup_of(plain), 1.2 / 0.7, 1e-9);

  const int starts = script.starts;
  const Result ticked = tune({.ticked = {"larger-batch"}, .earlier = plain});
  EXPECT_LE(script.starts - starts, 1 + (2 * 6));  // the survey and the proof, and no short race
  EXPECT_NEAR(speedup_of(ticked), 1.2 / 0.45, 1e-9);
  EXPECT_EQ(what_to_change(ticked), "+sliced-batches larger-batch=4\n");
  const Result stored = std::get<Result>(parse_document(print_document(ticked)));
  EXPECT_NEAR(epoch_seconds(stored, stored.contenders.at(1)).value_or(0), 0.45, 1e-9);
  EXPECT_HAS(answer_of(stored).headline, "each epoch 2.7× faster");
  EXPECT_HAS(answer_of(stored).cause, "the model learns something else");
  EXPECT_HAS(answer_of(stored).job, "27.5 s on CPU (patched)");

  EXPECT_NEAR(speedup_of(tune({.earlier = stored})), 1.2 / 0.7, 1e-9);
  EXPECT_NEAR(speedup_of(tune({.ticked = {"larger-batch"}})), 1.2 / 0.45, 1e-9);
}

TEST_F(Tune, AStopKeepsThePatchThatWasRacedAndClaimsNothingUnproven) {
  offer("sliced-batches", 0.25);
  offer("fused-optimizer", 0.8);
  offer("threads=1", 0.9);
  on_change = [&](const Result& so_far) {
    if (move_in(so_far, "threads=1").kept) control.request_stop();
  };
  const Result result = tune();
  EXPECT_EQ(result.status, Status::stopped);
  EXPECT_EQ(speedup_of(result), 1);
  EXPECT_HAS(tuning_lead(result),
             "Short races favoured batches sliced from memory and a fused optimizer, but");
  EXPECT_EQ(what_to_change(result), "+sliced-batches fused-optimizer\n");
}

TEST_F(Tune, ABuiltInWorkloadIsTunedByItsContendersKeys) {
  world.scripts["cpu"].profile.phases[Phase::optimizer] = 0.005;
  world.scripts["cpu,optimizer=fused"] = steady(0.005);
  const Result result = lab.tune(experiment_on({"cpu"}), {}, control, on_change);
  EXPECT_NEAR(speedup_of(result), 2, 0.01);
  EXPECT_TRUE(what_to_change(result).starts_with("--on cpu,optimizer=fused\n"));
  EXPECT_GT(move_in(result, "larger-batch=4").speedup.value_or(0), 3);
  EXPECT_THROW(lab.tune(experiment_on({"cpu"}), {.ticked = {"larger-batch"}}, control, on_change),
               InputError);
}

}  // namespace
}  // namespace breakeven::testing
