#include "core/training/model.h"

namespace breakeven {
namespace {

Tensors build_cnn(std::int64_t width, const DataShape& data) {
  Tensors parameters;
  add_layer(parameters, torch::nn::Conv2d(data.channels, width, 3));
  add_layer(parameters, torch::nn::Conv2d(width, 2 * width, 3));
  add_layer(parameters, torch::nn::Linear(2 * width * (data.height / 4) * (data.width / 4), data.classes));
  return parameters;
}

at::Tensor classify(const Tensors& parameters, const at::Tensor& inputs, Pass pass) {
  at::Tensor x = pass.padding > 0 ? at::constant_pad_nd(inputs, {0, pass.padding, 0, pass.padding}) : inputs;
  for (std::size_t i = 0; i < 4; i += 2) {
    x = at::max_pool2d(relu(at::conv2d(x, parameters[i], parameters[i + 1], 1, 1), pass), 2);
  }
  if (pass.padding > 0) x = x.narrow(2, 0, inputs.size(2) / 4).narrow(3, 0, inputs.size(3) / 4);
  return at::linear(x.flatten(1), parameters[4], parameters[5]);
}

}  // namespace

Model cnn_model() {
  return {.purpose = Purpose::classify,
          .build = build_cnn,
          .forward = classify,
          .loss = label_loss,
          .layers = {{true, Activation::relu}, {true, Activation::relu}, {}}};
}

}  // namespace breakeven
