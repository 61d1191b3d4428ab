#include "core/experiment/workload.h"

namespace breakeven {
namespace {

ModelSize resnet_size(std::int64_t width, const DataShape& data) {
  ModelSize size{.batch_statistics = true};
  DataShape grid = data;
  // Batch norm has a scale beside the shift that takes the place of the bias, and an output of its own.
  const auto normed = [&](std::int64_t inputs, std::int64_t outputs) {
    size.add_convolution(inputs, outputs, grid.height * grid.width);
    size.parameters += outputs;
    size.activations += outputs * grid.height * grid.width / 2;
  };
  normed(9 * data.channels, width);
  for (std::int64_t before = width, after = width; after <= 4 * width;
       before = std::exchange(after, 2 * after)) {
    if (after > before) {
      grid = {0, (grid.height + 1) / 2, (grid.width + 1) / 2};
      normed(before, after);
    }
    normed(9 * before, after);
    normed(9 * after, after);
  }
  size.add_layer(4 * width, data.classes);
  return size;
}

}  // namespace

WorkloadInfo resnet_row() {
  return {.title = Note("ResNet"),
          .summary = Note("The residual network (ResNet) learns to say what each image shows, with shortcuts "
                          "and batch norm."),
          .loss = Note("cross-entropy"),
          .needs_labels = true,
          .min_image_side = 8,
          .default_width = 16,
          .default_batch = 64,
          .default_epochs = 2,
          .default_samples = 10'000,
          .algorithm = Algorithm::sgd,
          .learning_rate = [](std::int64_t) { return 0.1; },
          .size = resnet_size,
          .map_batches = {8, 32, 128, 512},
          .map_widths = {4, 16, 32},
          .window_settings = {{"sample-seconds", "30"}},
          // Through batch norm and ReLU, rounding grows tenfold with each of the first steps.
          .compared_steps = 4,
          .leniency = 2.5};
}

}  // namespace breakeven
