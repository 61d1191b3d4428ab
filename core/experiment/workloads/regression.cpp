#include "core/experiment/workload.h"

namespace breakeven {
namespace {

ModelSize regression_size(std::int64_t width, const DataShape& /*data*/) {
  ModelSize size;
  size.add_layer(1, width);
  size.add_layer(width, 1);
  return size;
}

}  // namespace

WorkloadInfo regression_row() {
  return {.title = Note("Regression"),
          .summary = Note("The regression learns to fit a curve to noisy points."),
          .loss = Note("mean squared error"),
          .takes = Takes::points,
          .plannable = true,
          .default_width = 10,
          .default_epochs = 100,
          .default_samples = 1'000'000,
          .algorithm = Algorithm::sgd,
          .learning_rate = [](std::int64_t width) { return std::min(0.5, 5.0 / static_cast<double>(width)); },
          .size = regression_size,
          .map_batches = {256, 4096, 65'536, 1'000'000},
          .map_widths = {10, 40, 160}};
}

}  // namespace breakeven
