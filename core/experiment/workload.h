#pragma once

#include <optional>

#include "core/protocol/workloads.h"

namespace breakeven {

// A matrix of weights that is applied at `positions` places of each sample.
struct DenseLayer {
  std::int64_t inputs = 0;
  std::int64_t outputs = 0;
  std::int64_t positions = 1;
};

// An estimate, which the form and the memory check need before any engine has built the model.
struct ModelSize {
  std::int64_t parameters = 0;
  std::int64_t largest_tensor = 0;
  std::int64_t activations = 0;  // values that one sample's forward pass produces
  double flops = 0;              // of one sample's matrix products, forward and backward
  std::vector<DenseLayer> dense_layers;

  bool convolves = false;
  bool batch_statistics = false;           // so that a batch split among devices computes something else
  std::vector<std::int64_t> layer_widths;  // the outputs or channels of every layer, in order

  // Each applies `inputs` × `outputs` weights at `positions` places.
  void add_layer(std::int64_t inputs, std::int64_t outputs, std::int64_t positions = 1);
  void add_convolution(std::int64_t inputs, std::int64_t outputs, std::int64_t positions);
};

// A model draws its points itself, and a script finds its own data.
enum class Takes : std::uint8_t { images, text, points, nothing };

// What is known of a workload without building its model.
struct WorkloadInfo {
  Note title;
  Note summary;
  Note loss;
  Takes takes = Takes::images;
  bool needs_labels = false;
  bool varies_size = false;  // takes inputs of any size
  bool plannable = false;    // its model describes its layers
  std::int64_t min_width = 1;
  std::int64_t min_image_side = 1;
  std::int64_t default_width = 0;
  std::optional<std::int64_t> default_batch;
  std::int64_t default_epochs = 0;
  std::int64_t default_samples = 0;
  Algorithm algorithm = Algorithm::adam;
  double (*learning_rate)(std::int64_t width) = nullptr;
  ModelSize (*size)(std::int64_t width, const DataShape& data) = nullptr;
  std::vector<std::int64_t> map_batches;
  std::vector<std::int64_t> map_widths;
  // What the window's race starts with, by key, so that it visibly learns and soon ends on any computer.
  std::vector<std::pair<std::string, std::string>> window_settings;
  // Training amplifies rounding, so only so many steps are compared with the CPU's.
  std::int64_t compared_steps = 20;
  double leniency = 1;  // times the precision's own tolerance

  [[nodiscard]] bool reads_data() const { return takes == Takes::images || takes == Takes::text; }
};

const WorkloadInfo& info_of(Workload workload);

#define BREAKEVEN_DECLARE_ROW(name) WorkloadInfo name##_row();
BREAKEVEN_WORKLOADS(BREAKEVEN_DECLARE_ROW)

}  // namespace breakeven
