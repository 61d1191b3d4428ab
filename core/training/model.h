#pragma once

#include "core/experiment/experiment.h"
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
};

// A model is its list of parameters, weight then bias for each layer, and a function of them. That makes
// a replica on another device a plain copy of the list.
struct Model {
  // Draws from the global generator, first layer to last, on the CPU.
  Tensors (*build)(std::int64_t width, const DataShape& data);
  at::Tensor (*forward)(const Tensors& parameters, const at::Tensor& inputs, Pass pass);
  at::Tensor (*loss)(const at::Tensor& outputs, const Batch& batch);
};

const Model& model_of(Workload workload);

}  // namespace breakeven
