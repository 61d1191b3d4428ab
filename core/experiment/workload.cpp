#include "core/experiment/workload.h"
#include "core/protocol/script.h"

namespace breakeven {
namespace {

// Training multiplies three times (forward, weight gradient, input gradient), but the first layer needs no
// input gradient.
void add_weights(ModelSize& size, std::int64_t inputs, std::int64_t outputs, std::int64_t positions) {
  const std::int64_t weights = inputs * outputs;
  size.flops +=
      (size.parameters == 0 ? 4 : 6) * static_cast<double>(weights) * static_cast<double>(positions);
  size.parameters += weights + outputs;
  size.layer_widths.push_back(outputs);
  size.largest_tensor = std::max(size.largest_tensor, weights);
  size.activations += outputs * positions;
}

}  // namespace

void ModelSize::add_layer(std::int64_t inputs, std::int64_t outputs, std::int64_t positions) {
  add_weights(*this, inputs, outputs, positions);
  dense_layers.push_back({inputs, outputs, positions});
}

void ModelSize::add_convolution(std::int64_t inputs, std::int64_t outputs, std::int64_t positions) {
  add_weights(*this, inputs, outputs, positions);
  convolves = true;
}

#define BREAKEVEN_ROW(name) name##_row(),

const WorkloadInfo& info_of(Workload workload) {
  static const WorkloadInfo unknown{.loss = Note("loss"),
                                    .default_width = 1,
                                    .default_epochs = 1,
                                    .learning_rate = [](std::int64_t) { return 0.0; },
                                    .size = [](std::int64_t, const DataShape&) { return ModelSize{}; },
                                    .map_batches = {1},
                                    .map_widths = {1}};
  // Adam on a deep network with batch norm parts two devices within a few steps.
  static const WorkloadInfo own{.title = Note("My model…"),
                                .summary = Note("Your own model trains in your own PyTorch."),
                                .loss = Note("loss"),
                                .default_width = 128,
                                .default_batch = 64,
                                .default_epochs = 2,
                                .default_samples = 4096,
                                .learning_rate = [](std::int64_t) { return 1e-3; },
                                .size = unknown.size,
                                .map_batches = {8, 32, 128, 512},
                                .map_widths = {32, 128, 512},
                                .window_settings = {{"sample-seconds", "30"}},
                                .compared_steps = 3,
                                .leniency = 10};
  static const WorkloadInfo script{
      .title = Note("My script…"),
      .summary = Note("Your whole training script runs unedited, in your own Python."),
      .loss = Note("loss"),
      .takes = Takes::nothing,
      .default_width = 1,
      .default_epochs = 1,
      .default_samples = 1,
      .learning_rate = unknown.learning_rate,
      .size = unknown.size,
      .map_batches = {1},
      .map_widths = {1},
      .compared_steps = script_first_steps,
      .leniency = own.leniency};
  static const std::vector<WorkloadInfo> table{BREAKEVEN_WORKLOADS(BREAKEVEN_ROW) own, script, unknown};
  return table.at(static_cast<std::size_t>(workload));
}

}  // namespace breakeven
