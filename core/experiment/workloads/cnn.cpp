#include "core/experiment/workload.h"

namespace breakeven {
namespace {

ModelSize cnn_size(std::int64_t width, const DataShape& data) {
  ModelSize size;
  size.add_convolution(9 * data.channels, width, data.height * data.width);
  size.add_convolution(9 * width, 2 * width, (data.height / 2) * (data.width / 2));
  size.add_layer(2 * width * (data.height / 4) * (data.width / 4), data.classes);
  return size;
}

}  // namespace

WorkloadInfo cnn_row() {
  return {.title = Note("CNN"),
          .summary = Note("The convolutional network (CNN) learns to say what each image shows."),
          .loss = Note("cross-entropy"),
          .needs_labels = true,
          .varies_size = true,
          .plannable = true,
          .min_image_side = 4,
          .default_width = 16,
          .default_batch = 128,
          .default_epochs = 3,
          .default_samples = 60'000,
          .learning_rate = [](std::int64_t) { return 1e-3; },
          .size = cnn_size,
          .map_batches = {8, 32, 128, 512},
          .map_widths = {4, 16, 64}};
}

}  // namespace breakeven
