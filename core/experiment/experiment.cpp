#include "core/experiment/experiment.h"

#include <cmath>
#include "core/basics/encoding.h"
#include "core/basics/limits.h"

namespace breakeven {
namespace {

Experiment with_workload(Experiment experiment, Workload workload) {
  const Experiment from = default_experiment(experiment.workload);
  const Experiment to = default_experiment(workload);
  experiment.workload = workload;
  if (workload != Workload::own) {
    experiment.model = to.model;
    experiment.input = to.input;
    experiment.model_input = to.model_input;
    experiment.loss = to.loss;
    experiment.own = to.own;
  }
  if (experiment.batch == from.batch && experiment.batch_from_model == from.batch_from_model) {
    experiment.batch = to.batch;
    experiment.batch_from_model = to.batch_from_model;
  }
  if (experiment.width == from.width) experiment.width = to.width;
  if (experiment.epochs == from.epochs && experiment.epochs_from_script == from.epochs_from_script) {
    experiment.epochs = to.epochs;
    experiment.epochs_from_script = to.epochs_from_script;
  }
  if (workload != Workload::script) experiment.script = {};
  return experiment;
}

void validate_script(const Experiment& experiment) {
  if (!is_model_file(experiment.script.file)) refuse("Choose the script, a .py file or a notebook.");
  for (const auto& setting : experiment_settings()) {
    if (!setting.for_scripts && setting.get(experiment) != setting.get(default_experiment(Workload::script)))
      refuse(
          "{key} does not apply to a script, which keeps its own settings. Give the script's own arguments "
          "after --.",
          setting.key);
  }
  for (const Contender& contender : experiment.contenders) {
    if (contender.devices.size() > 1 && contender.parallel != Parallel::ddp)
      refuse(
          "A script races on one device at a time, not on {spec}. If it is written for torchrun, add "
          "parallel=ddp.",
          to_spec(contender));
    for (const Site& site : contender.sites()) {
      if (site.is_far() && site.folder.empty())
        refuse("A script runs in its project's folder on {host}. Name that, as in folder=~/project.",
               site.name());
    }
  }
}

void validate_model(const Experiment& experiment) {
  const std::size_t dimensions = parse_input(experiment.input).size();
  if (experiment.workload != Workload::own) {
    if (!experiment.model.empty() || dimensions > 0 || experiment.model_input || experiment.loss)
      refuse("model, input, model-input and loss are for your own model, not for the {workload}.",
             name_of(experiment.workload));
    return;
  }
  if (experiment.model.empty()) refuse("Choose the model's file, or an installed model.");
  parse_model(experiment.model);
  const std::int64_t channels = generated_shape(experiment).channels;
  if (dimensions > 0 && !is_generated(experiment) &&
      (dimensions < 2 || dimensions > 3 || (channels != 1 && channels != 3)))
    refuse(
        "Images cannot be scaled to the shape {shape:quoted}. Name one such as 3x32x32, or use the built-in "
        "data for random inputs.",
        experiment.input);
}

// At a width that was not tried, a guess from the nearest: most layers grow with its square.
ModelSize own_size(const OwnModel& own, std::int64_t width) {
  if (own.sizes.empty()) return {};
  const auto ratio = [&](const OwnModel::Size& size) {
    return own.takes_width
               ? static_cast<double>(width) / static_cast<double>(std::max<std::int64_t>(size.width, 1))
               : 1;
  };
  const OwnModel::Size nearest = std::ranges::min(
      own.sizes, {}, [&](const OwnModel::Size& size) { return std::abs(std::log(ratio(size))); });
  const auto grown = [&](std::int64_t count, int power) {
    return static_cast<std::int64_t>(
        std::min(static_cast<double>(count) * std::pow(ratio(nearest), power), 1e17));
  };
  return {grown(nearest.parameters, 2),
          grown(nearest.largest_tensor, 2),
          grown(nearest.activations, 1),
          nearest.flops * std::pow(ratio(nearest), 2),
          {},
          own.convolves,
          own.batch_statistics};
}

}  // namespace

Experiment default_experiment(Workload workload) {
  const WorkloadInfo& info = info_of(workload);
  return {.workload = workload,
          .batch = info.default_batch,
          .width = info.default_width,
          .epochs = info.default_epochs,
          .batch_from_model = workload == Workload::own,
          .epochs_from_script = workload == Workload::script};
}

Experiment with_settings(Experiment experiment, const SettingValues& values) {
  for (const auto& [key, value] : values) {
    if (lower(key) == "model" && !value.empty()) experiment = with_workload(experiment, Workload::own);
  }
  for (const auto& [key, value] : values) {
    if (lower(key) == "workload")
      experiment = with_workload(experiment, parse_name<Workload>(value, "workload"));
  }
  for (const auto& [key, value] : values) find_setting(experiment_settings(), key).set(experiment, value);
  return experiment;
}

void validate(const Experiment& experiment) {
  if (experiment.workload == Workload::unknown)
    refuse("The workload {workload:quoted} is of a newer Breakeven. Update Breakeven to run it.",
           experiment.unknown_workload);
  for (const auto& [key, value] : experiment.unknown_settings)
    refuse(
        "The setting {key} = {value} is from a newer Breakeven. This one can show the result, but not run "
        "it.",
        key, value);
  for (const Contender& contender : experiment.contenders) parse_spec(to_spec(contender));
  Experiment scratch;
  for (const auto& setting : experiment_settings()) setting.set(scratch, setting.get(experiment));
  check_encoding(experiment.encoding);
  if (is_script(experiment)) validate_script(experiment);
  validate_model(experiment);
  const WorkloadInfo& info = info_of(experiment.workload);
  const std::string workload = name_of(experiment.workload);
  if (experiment.width < info.min_width) {
    refuse("The {workload} needs a width of at least {least}, not {width}.", workload, info.min_width,
           experiment.width);
  }
  if (info.reads_data() && experiment.data.empty())
    refuse("data is empty. Choose builtin, a named set or a file.");
  if (experiment.augment && info.takes != Takes::images)
    refuse("The {workload} has no images to augment. Turn augment off.", workload);
  if (experiment.vary_size && !info.varies_size) {
    refuse("Only the cnn takes inputs of varying size. Turn vary-size off.");
  }
  if (std::ssize(experiment.contenders) > limits::contenders) {
    refuse("A race takes at most {limit} contenders, not {contenders}.", limits::contenders,
           experiment.contenders.size());
  }
}

void validate(const Experiment& experiment, const DataShape& data) {
  validate(experiment);
  const WorkloadInfo& info = info_of(experiment.workload);
  if (info.needs_labels && data.classes == 0) {
    refuse("The {workload} needs labels, and this data has none. Choose labelled data or the autoencoder.",
           name_of(experiment.workload));
  }
  if (std::min(data.height, data.width) < info.min_image_side) {
    refuse("The {workload} needs images of at least {least}×{least}; these are {height}×{width}.",
           name_of(experiment.workload), info.min_image_side, data.height, data.width);
  }
}

Algorithm algorithm_of(const Experiment& experiment) {
  return experiment.algorithm.value_or(info_of(experiment.workload).algorithm);
}

double learning_rate_of(const Experiment& experiment) {
  const WorkloadInfo& info = info_of(experiment.workload);
  if (experiment.learning_rate) return *experiment.learning_rate;
  if (uses_files_optimizer(experiment)) return experiment.own->optimizer->learning_rate;
  if (algorithm_of(experiment) == info.algorithm) return info.learning_rate(experiment.width);
  // A rate that suits one algorithm makes the other stall or diverge.
  return algorithm_of(experiment) == Algorithm::adam ? 1e-3 : 0.1;
}

std::int64_t batch_of(const Experiment& experiment, const DataShape& data) {
  return std::max<std::int64_t>(1, std::min(experiment.batch.value_or(data.count), data.count));
}

std::int64_t steps_per_epoch(const Experiment& experiment, const DataShape& data) {
  const std::int64_t batch = batch_of(experiment, data);
  return std::max<std::int64_t>(1, (data.count + batch - 1) / batch);
}

ModelSize model_size(const Experiment& experiment, const DataShape& data) {
  if (experiment.own) return own_size(*experiment.own, experiment.width);
  return info_of(experiment.workload).size(experiment.width, data);
}

bool is_generated(const Experiment& experiment) {
  return !info_of(experiment.workload).reads_data() || lower(experiment.data) == "builtin";
}

DataShape generated_shape(const Experiment& experiment) {
  const WorkloadInfo& info = info_of(experiment.workload);
  const std::int64_t count = experiment.samples.value_or(info.default_samples);
  if (!info.reads_data()) return {count};
  if (info.takes == Takes::text) return {count, 1, text_context, builtin_characters};
  std::vector<std::int64_t> sizes = parse_input(experiment.input);
  if (sizes.empty()) return {count, 28, 28, 10};
  sizes.insert(sizes.begin(), 4 - sizes.size(), 1);
  DataShape shape{count, sizes[2], sizes[3], 10, sizes[0] * sizes[1]};
  if (!experiment.samples) shape.count = std::clamp<std::int64_t>(100'000'000 / shape.pixels(), 128, count);
  return shape;
}

bool is_known(const Experiment& experiment) {
  return experiment.workload != Workload::unknown && experiment.unknown_settings.empty() &&
         std::ranges::all_of(experiment.contenders,
                             [](const Contender& c) { return c.unknown_spec.empty(); });
}

std::string workload_name(const Experiment& experiment) {
  return experiment.workload == Workload::unknown ? experiment.unknown_workload
                                                  : name_of(experiment.workload);
}

}  // namespace breakeven
