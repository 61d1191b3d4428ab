#include "core/training/model.h"

namespace breakeven {
namespace {

// Each convolution has three parameters: its filters, and batch norm's scale and shift.
Tensors build_resnet(std::int64_t width, const DataShape& data) {
  Tensors parameters;
  const auto add_normed = [&](std::int64_t before, std::int64_t after, std::int64_t side) {
    const torch::nn::Conv2d layer(torch::nn::Conv2dOptions(before, after, side).bias(false));
    parameters.insert(parameters.end(), {layer->weight.detach(), at::ones({after}), at::zeros({after})});
  };
  add_normed(data.channels, width, 3);
  for (std::int64_t before = width, after = width; after <= 4 * width;
       before = std::exchange(after, 2 * after)) {
    add_normed(before, after, 3);
    add_normed(after, after, 3);
    if (after > before) add_normed(before, after, 1);
  }
  add_layer(parameters, torch::nn::Linear(4 * width, data.classes));
  return parameters;
}

Tensors running_averages(const Tensors& parameters, const DataShape& /*data*/) {
  Tensors averages;
  for (std::size_t i = 0; i + 2 < parameters.size(); i += 3)
    averages.insert(averages.end(),
                    {at::zeros(parameters[i + 1].sizes()), at::ones(parameters[i + 1].sizes())});
  return averages;
}

at::Tensor residual_scores(const Tensors& parameters, const at::Tensor& inputs, Pass pass) {
  std::size_t layer = 0;
  const auto normed = [&](const at::Tensor& x, std::int64_t stride) {
    const at::Tensor* own = &parameters[3 * layer];
    const at::Tensor* averages = &(*pass.buffers)[2 * layer++];
    return at::batch_norm(at::conv2d(x, own[0], {}, stride, own[0].size(2) / 2), own[1], own[2], averages[0],
                          averages[1], pass.training, pass.learning ? 0.1 : 0, 1e-5, true);
  };
  at::Tensor x = relu(normed(inputs, 1), pass);
  for (const std::int64_t stride : {1, 2, 2}) {
    const at::Tensor main = normed(relu(normed(x, stride), pass), 1);
    x = relu(main + (stride > 1 ? normed(x, stride) : x), pass);
  }
  return at::linear(x.mean({2, 3}), parameters[3 * layer], parameters.back());
}

}  // namespace

Model resnet_model() {
  return {Purpose::classify, build_resnet, residual_scores, label_loss, nullptr, running_averages};
}

}  // namespace breakeven
