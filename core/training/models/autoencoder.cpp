#include "core/training/model.h"

namespace breakeven {
namespace {

Tensors build_autoencoder(std::int64_t width, const DataShape& data) {
  return build_dense({data.pixels(), width, width / 2, width / 8, width / 2, width, data.pixels()});
}

at::Tensor autoencode(const Tensors& parameters, const at::Tensor& inputs, Pass pass) {
  const at::Tensor x = dense(parameters, inputs.flatten(1), pass);
  return pass.in_place ? x.sigmoid_() : x.sigmoid();
}

}  // namespace

Model autoencoder_model() {
  std::vector<Layer> layers(6, {.activation = Activation::relu});
  layers.back().activation = Activation::sigmoid;
  return {.purpose = Purpose::rebuild,
          .build = build_autoencoder,
          .forward = autoencode,
          .loss = [](const at::Tensor& outputs,
                     const Batch& batch) { return at::mse_loss(outputs, batch.inputs.flatten(1)); },
          .layers = layers};
}

}  // namespace breakeven
