#pragma once

#include "core/protocol/work.h"
#include "core/training/libtorch.h"

namespace breakeven {

using Tensors = std::vector<at::Tensor>;

// The autoencoder has no targets: they are its inputs.
struct Batch {
  at::Tensor inputs;
  at::Tensor targets;
};

struct Pass {
  bool in_place = false;     // overwrite a layer's output with its activation, which saves a tensor
  std::int64_t padding = 0;  // pixels added to the right and below
  bool training = false;
  bool learning = false;  // without, batch norm's averages stay as they are
  const Tensors* buffers = nullptr;
};

enum class Activation : std::uint8_t { none, relu, sigmoid };

// What a weight and its bias do. A convolution is 3×3 and padded, and its activation is followed by a 2×2 max
// pool.
struct Layer {
  bool convolves = false;
  Activation activation = Activation::none;
};

// A model is its list of parameters, weight then bias for each layer, and a function of them. That makes
// a replica on another device a plain copy of the list.
struct Model {
  Purpose purpose{};
  // Draws from the global generator, first layer to last, on the CPU.
  Tensors (*build)(std::int64_t width, const DataShape& data) = nullptr;
  at::Tensor (*forward)(const Tensors& parameters, const at::Tensor& inputs, Pass pass) = nullptr;
  at::Tensor (*loss)(const at::Tensor& outputs, const Batch& batch) = nullptr;
  // Its own samples, if it takes no data, from the same generator.
  Batch (*draw)(std::int64_t count) = nullptr;
  // What it keeps beside its parameters. Each replica has its own.
  Tensors (*buffers)(const Tensors& parameters, const DataShape& data) = nullptr;
  // The same as `forward`, for the planned step. Empty if it has other kinds of layer.
  std::vector<Layer> layers;
};

const Model& model_of(Workload workload);

#define BREAKEVEN_DECLARE_MODEL(name) Model name##_model();
BREAKEVEN_WORKLOADS(BREAKEVEN_DECLARE_MODEL)

// Parts for those.
template <typename Module>
void add_layer(Tensors& parameters, const Module& layer) {
  parameters.push_back(layer->weight.detach());
  parameters.push_back(layer->bias.detach());
}
Tensors build_dense(const std::vector<std::int64_t>& layers);
at::Tensor relu(const at::Tensor& x, Pass pass);
at::Tensor dense(const Tensors& parameters, const at::Tensor& inputs, Pass pass);
// Cross-entropy, with the classes along the last dimension.
at::Tensor label_loss(const at::Tensor& outputs, const Batch& batch);

}  // namespace breakeven
