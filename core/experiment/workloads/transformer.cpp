#include "core/experiment/workload.h"

namespace breakeven {
namespace {

ModelSize transformer_size(std::int64_t width, const DataShape& data) {
  const std::int64_t length = data.width;
  ModelSize size{.parameters = ((data.classes + length) * width) + (10 * width)};  // embeddings, five norms
  for (int block = 0; block < 2; ++block) {
    for (int part = 0; part < 4; ++part) size.add_layer(width, width, length);
    size.add_layer(width, 4 * width, length);
    size.add_layer(4 * width, width, length);
    size.flops += 12 * static_cast<double>(length * length * width);  // attention's two products
    size.activations += (4 * length * length) + (2 * length * width);
  }
  size.add_layer(width, data.classes, length);
  return size;
}

}  // namespace

WorkloadInfo transformer_row() {
  return {
      .title = Note("Transformer"),
      .summary = Note("The transformer, a small GPT, learns to write a text on, one character at a time."),
      .loss = Note("cross-entropy"),
      .takes = Takes::text,
      .min_width = 4,
      .default_width = 64,
      .default_batch = 32,
      .default_epochs = 3,
      .default_samples = 4096,
      .learning_rate = [](std::int64_t width) { return std::min(3e-3, 0.2 / static_cast<double>(width)); },
      .size = transformer_size,
      .map_batches = {2, 8, 32, 128},
      .map_widths = {16, 64, 256},
      .window_settings = {{"sample-seconds", "30"}}};
}

}  // namespace breakeven
