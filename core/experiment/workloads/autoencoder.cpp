#include "core/experiment/workload.h"

namespace breakeven {
namespace {

ModelSize autoencoder_size(std::int64_t width, const DataShape& data) {
  ModelSize size;
  std::int64_t inputs = data.pixels();
  for (const std::int64_t outputs : {width, width / 2, width / 8, width / 2, width, data.pixels()})
    size.add_layer(std::exchange(inputs, outputs), outputs);
  return size;
}

}  // namespace

WorkloadInfo autoencoder_row() {
  return {
      .title = Note("Autoencoder"),
      .summary = Note("The autoencoder learns to squeeze each image into a few numbers and to rebuild it."),
      .loss = Note("mean squared error"),
      .plannable = true,
      .min_width = 8,
      .default_width = 256,
      .default_batch = 1024,
      .default_epochs = 5,
      .default_samples = 60'000,
      .learning_rate = [](std::int64_t) { return 1e-4; },
      .size = autoencoder_size,
      .map_batches = {8, 32, 128, 512, 2048},
      .map_widths = {64, 128, 256, 512, 1024},
      .window_settings = {{"samples", "16000"},
                          {"batch", "128"},
                          {"epochs", "6"},
                          {"learning-rate", "0.002"},
                          {"sample-seconds", "16"}}};
}

}  // namespace breakeven
