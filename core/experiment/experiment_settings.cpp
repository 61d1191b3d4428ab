#include "core/basics/limits.h"
#include "core/experiment/experiment.h"

namespace breakeven {

namespace {

// Beside a number and "full" it takes "auto", which leaves it to the workload or to the model's file.
Setting<Experiment> batch_setting() {
  const auto plain = describe_setting<Experiment>(
      &Experiment::batch, {.key = "batch",
                           .label = Note("Batch size"),
                           .help = Note("How many samples the model sees in each training step."),
                           .min = 1,
                           .max = limits::samples,
                           .unset = "full",
                           .for_maps = false});
  Setting<Experiment> setting = plain;
  setting.get = [plain](const Experiment& experiment) {
    return experiment.batch_from_model ? std::string("auto") : plain.get(experiment);
  };
  setting.set = [plain](Experiment& experiment, std::string_view text) {
    const bool automatic = lower(trim(text)) == "auto";
    if (automatic) {
      experiment.batch = info_of(experiment.workload).default_batch;
    } else {
      plain.set(experiment, text);
    }
    experiment.batch_from_model = automatic && experiment.workload == Workload::own;
  };
  return setting;
}

// "auto" leaves them to the workload, or to a script's own loop.
Setting<Experiment> epochs_setting() {
  const auto plain = describe_setting<Experiment>(
      &Experiment::epochs, {.key = "epochs",
                            .label = Note("Epochs"),
                            .help = Note("How many times the training goes through all the samples."),
                            .min = 1,
                            .max = limits::epochs,
                            .for_scripts = true});
  Setting<Experiment> setting = plain;
  setting.get = [plain](const Experiment& experiment) {
    return experiment.epochs_from_script ? std::string("auto") : plain.get(experiment);
  };
  setting.set = [plain](Experiment& experiment, std::string_view text) {
    const bool automatic = lower(trim(text)) == "auto";
    if (automatic) {
      experiment.epochs = info_of(experiment.workload).default_epochs;
    } else {
      plain.set(experiment, text);
    }
    experiment.epochs_from_script = automatic && is_script(experiment);
  };
  return setting;
}

using E = Experiment;
using Settings = std::vector<Setting<Experiment>>;

Settings training_settings() {
  return {
      describe_setting<E>(&E::workload, {.key = "workload",
                                         .label = Note("Workload"),
                                         .help = Note("The model family, with its loss and optimizer."),
                                         .for_scripts = true}),
      describe_setting<E>(&E::data,
                          {.key = "data",
                           .label = Note("Data"),
                           .help = Note("builtin, mnist, fashion-mnist, cifar-10, or a file, folder or "
                                        "archive of images. For the transformer, builtin or a text file.")}),
      describe_setting<E>(
          &E::samples,
          {.key = "samples",
           .label = Note("Samples"),
           .help = Note("How many of a file's samples to take, or of the built-in ones to make."),
           .min = 1,
           .max = limits::samples}),
      batch_setting(),
      describe_setting<E>(&E::width,
                          {.key = "width",
                           .label = Note("Model width"),
                           .help = Note("How large the model is: the units or channels in its first layer."),
                           .min = 1,
                           .max = limits::width,
                           .for_maps = false}),
      epochs_setting(),
      describe_setting<E>(&E::seed, {.key = "seed",
                                     .label = Note("Seed"),
                                     .help = Note("Fixes the first weights and the order of the batches."),
                                     .min = 0,
                                     .max = static_cast<double>(limits::seed),
                                     .for_scripts = true}),
      describe_setting<E>(&E::algorithm, {.key = "algorithm",
                                          .label = Note("Algorithm"),
                                          .help = Note("The update rule, the same for every contender.")}),
      describe_setting<E>(&E::learning_rate, {.key = "learning-rate",
                                              .label = Note("Learning rate"),
                                              .help = Note("The step size, the same for every contender."),
                                              .min = 1e-12,
                                              .max = 1e6}),
  };
}

Settings further_settings() {
  return {
      describe_setting<E>(&E::augment,
                          {.key = "augment",
                           .label = Note("Augment"),
                           .help = Note("Seeded shifts and rotations, which give the loader real work.")}),
      describe_setting<E>(
          &E::vary_size,
          {.key = "vary-size",
           .label = Note("Vary input size"),
           .help = Note("The CNN's input changes size at every step, which defeats cuDNN's autotuning.")}),
      describe_setting<E>(&E::schedule, {.key = "schedule",
                                         .label = Note("Contenders run"),
                                         .help = Note("Taking turns (interleaved) cancels drift. One after "
                                                      "the other (sequential) needs less memory."),
                                         .for_scripts = true}),
      describe_setting<E>(&E::sample_seconds,
                          {.key = "sample-seconds",
                           .label = Note("Time limit (s)"),
                           .help = Note("Ends the training after about this many seconds in all. An epoch "
                                        "that was not finished is estimated."),
                           .min = 0.1,
                           .max = limits::budget_seconds,
                           .unset = "off",
                           .for_maps = false,
                           .for_scripts = true}),
      describe_setting<E>(&E::label, {.key = "label",
                                      .label = Note("Label"),
                                      .help = Note("Your name for this result."),
                                      .changes_the_work = false,
                                      .for_scripts = true}),
      describe_setting<E>(
          &E::encoding,
          {.key = "encoding",
           .label = Note("Text encoding"),
           .help = Note("Of tables and hand-edited files that are not UTF-8, such as gbk or windows-1252."),
           .changes_the_work = false}),
      describe_setting<E>(
          &E::pick,
          {.key = "pick",
           .label = Note("Samples taken"),
           .help =
               Note("Where not all samples are used: the first ones, or ones drawn from the whole file.")}),
  };
}

Settings own_model_settings() {
  return {
      describe_setting<E>(&E::model,
                          {.key = "model",
                           .label = Note("Model"),
                           .help = Note("Your own PyTorch model, as FILE.py, FILE.py:CALL or MODULE:CALL. "
                                        "The word width in CALL stands for the model width.")}),
      describe_setting<E>(
          &E::input, {.key = "input",
                      .label = Note("Input shape"),
                      .help = Note("One sample's shape for your own model, such as 3x32x32. With the "
                                   "built-in data it gives random inputs; other images are scaled to it.")}),
      describe_setting<E>(&E::model_input,
                          {.key = "model-input",
                           .label = Note("Input given as"),
                           .help = Note("How your own model takes each batch. Automatic tries each way.")}),
      describe_setting<E>(
          &E::loss,
          {.key = "loss",
           .label = Note("Loss"),
           .help =
               Note("For your own model. file is the function loss(output, inputs, targets) in its file.")}),
  };
}

Settings measuring_settings() {
  return {
      describe_setting<E>(
          &E::trials,
          {.key = "trials",
           .label = Note("Trials"),
           .help = Note("How many times to measure. The first trial is the whole race, and "
                        "each further one is a short repeat in a new process. From three "
                        "trials on, the interval predicts the next run. Automatic is 5, and 3 for a script."),
           .min = 1,
           .max = limits::trials,
           .changes_the_work = false,
           .for_maps = false,
           .for_scripts = true}),
      describe_setting<E>(&E::energy, {.key = "energy",
                                       .label = Note("Measure energy"),
                                       .help = Note("Adds joules per epoch, where this computer has a meter. "
                                                    "It takes about 20 seconds more for each contender."),
                                       .changes_the_work = false,
                                       .for_maps = false}),
  };
}

}  // namespace

const std::vector<Setting<Experiment>>& experiment_settings() {
  static const Settings settings = [] {
    Settings all;
    for (const auto group : {training_settings, further_settings, own_model_settings, measuring_settings})
      std::ranges::copy(group(), std::back_inserter(all));
    return all;
  }();
  return settings;
}

}  // namespace breakeven
