#include "core/training/model.h"

namespace breakeven {

Tensors build_dense(const std::vector<std::int64_t>& layers) {
  Tensors parameters;
  for (std::size_t i = 1; i < layers.size(); ++i)
    add_layer(parameters, torch::nn::Linear(layers[i - 1], layers[i]));
  return parameters;
}

at::Tensor relu(const at::Tensor& x, Pass pass) { return pass.in_place ? x.relu_() : x.relu(); }

at::Tensor dense(const Tensors& parameters, const at::Tensor& inputs, Pass pass) {
  at::Tensor x = at::linear(inputs, parameters[0], parameters[1]);
  for (std::size_t i = 2; i < parameters.size(); i += 2)
    x = at::linear(relu(x, pass), parameters[i], parameters[i + 1]);
  return x;
}

at::Tensor label_loss(const at::Tensor& outputs, const Batch& batch) {
  return at::cross_entropy_loss(outputs.flatten(0, -2), batch.targets.flatten());
}

#define BREAKEVEN_MODEL(name) name##_model(),

const Model& model_of(Workload workload) {
  static const std::vector<Model> models{BREAKEVEN_WORKLOADS(BREAKEVEN_MODEL)};
  if (workload >= Workload::own) fail("Only the Python engine runs a user's model.");
  return models.at(static_cast<std::size_t>(workload));
}

}  // namespace breakeven
