#include <gtest/gtest.h>

#include "core/basics/stored.h"
#include "core/basics/wording.h"
#include "core/experiment/models/model_notes.h"
#include "core/files/forms.h"
#include "core/reports/differences.h"

namespace breakeven {
namespace {

Experiment with_tried_model(const SettingValues& values) {
  Experiment experiment = with_settings(with_settings(default_experiment(), {{"model", "net.py"}}), values);
  experiment.own = OwnModel{.name = "net.py",
                            .call = "Net()",
                            .digest = "abc",
                            .optimizer = OwnModel::Optimizer{"SGD", "momentum=0.9", 0.02},
                            .batch = 24,
                            .input = "3x8x8",
                            .reads_settings = true};
  return with_settings_of_model(experiment);
}

TEST(ModelSettings, TheFilesHoldWhereTheUserNamesNone) {
  const Experiment experiment = with_tried_model({});
  EXPECT_EQ(experiment.batch, 24);
  EXPECT_EQ(experiment.input, "3x8x8");
  EXPECT_EQ(learning_rate_of(experiment), 0.02);
  EXPECT_EQ(shown_value(find_setting(experiment_settings(), "algorithm"), experiment), "SGD (momentum=0.9)");
}

TEST(ModelSettings, TheUsersComeFirstEvenWhereTheyAreTheUsualOnes) {
  const Experiment experiment = with_tried_model({{"batch", "64"}, {"input", "5"}, {"algorithm", "adam"}});
  EXPECT_EQ(experiment.batch, 64);
  EXPECT_EQ(experiment.input, "5");
  EXPECT_EQ(optimizer_title(experiment), "Adam");
  EXPECT_EQ(learning_rate_of(experiment), 0.001);
  EXPECT_EQ(with_settings(experiment, {{"model", "other.py"}}).batch, 64);
}

TEST(ModelSettings, AStoredBatchKeepsItsMeaning) {
  const auto read = [](const std::string& more) {
    return from_value<Experiment>(parse_json(R"({"model": "net.py")" + more + "}"));
  };
  EXPECT_TRUE(read("").batch_from_model);
  EXPECT_EQ(from_value<Experiment>(to_value(read(""))), read(""));
  EXPECT_FALSE(read(R"(, "batch": 64)").batch_from_model);
  EXPECT_EQ(read(R"(, "batch": null)").batch, std::nullopt);
  EXPECT_EQ(with_settings(read(""), {{"workload", "cnn"}}), default_experiment(Workload::cnn));
}

TEST(ModelSettings, AnotherSiblingMakesAnotherModel) {
  Experiment edited = with_tried_model({});
  edited.own->parts_digest = "def";
  EXPECT_NE(model_identity(edited), model_identity(with_tried_model({})));
}

TEST(ModelSettings, WhatWasAssumedAndTakenIsStoredAndStandsInTheNotes) {
  Experiment experiment = with_tried_model({});
  experiment.own->taken = {coded("model:taken-batch", 24)};
  experiment.own->assumed = {coded("model:assumed-optimizer", "net.py")};
  experiment.own = from_value<OwnModel>(to_value(*experiment.own));
  const Names sentences = worded(model_notes(experiment));
  ASSERT_EQ(sentences.size(), 3);
  EXPECT_TRUE(sentences[0].starts_with("Adam is assumed"));
  EXPECT_EQ(sentences[1], "Taken from net.py: the batch size 24.");
  EXPECT_EQ(worded(brief_model_notes(experiment)), (Names{sentences[2], "Assumed: the optimizer."}));
}

}  // namespace
}  // namespace breakeven
