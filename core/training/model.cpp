#include "core/training/model.h"

namespace breakeven {
namespace {

template <typename Layer>
void add(Tensors& parameters, const Layer& layer) {
  parameters.push_back(layer->weight.detach());
  parameters.push_back(layer->bias.detach());
}

Tensors build_dense(const std::vector<std::int64_t>& layers) {
  Tensors parameters;
  for (std::size_t i = 1; i < layers.size(); ++i)
    add(parameters, torch::nn::Linear(layers[i - 1], layers[i]));
  return parameters;
}

Tensors build_cnn(std::int64_t width, const DataShape& data) {
  Tensors parameters;
  add(parameters, torch::nn::Conv2d(1, width, 3));
  add(parameters, torch::nn::Conv2d(width, 2 * width, 3));
  add(parameters, torch::nn::Linear(2 * width * (data.height / 4) * (data.width / 4), data.classes));
  return parameters;
}

at::Tensor relu(const at::Tensor& x, Pass pass) { return pass.in_place ? x.relu_() : x.relu(); }

at::Tensor dense(const Tensors& parameters, const at::Tensor& inputs, Pass pass) {
  at::Tensor x = at::linear(inputs, parameters[0], parameters[1]);
  for (std::size_t i = 2; i < parameters.size(); i += 2)
    x = at::linear(relu(x, pass), parameters[i], parameters[i + 1]);
  return x;
}

at::Tensor autoencode(const Tensors& parameters, const at::Tensor& inputs, Pass pass) {
  const at::Tensor x = dense(parameters, inputs.flatten(1), pass);
  return pass.in_place ? x.sigmoid_() : x.sigmoid();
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

const Model& model_of(Workload workload) {
  static const std::array<Model, 3> models{
      Model{[](std::int64_t width, const DataShape& data) {
              return build_dense(autoencoder_layers(width, data.pixels()));
            },
            autoencode,
            [](const at::Tensor& outputs, const Batch& batch) {
              return at::mse_loss(outputs, batch.inputs.flatten(1));
            }},
      Model{
          [](std::int64_t width, const DataShape&) { return build_dense({1, width, 1}); }, dense,
          [](const at::Tensor& outputs, const Batch& batch) { return at::mse_loss(outputs, batch.targets); }},
      Model{build_cnn, classify,
            [](const at::Tensor& outputs, const Batch& batch) {
              return at::cross_entropy_loss(outputs, batch.targets);
            }},
  };
  return models.at(static_cast<std::size_t>(workload));
}

}  // namespace breakeven
