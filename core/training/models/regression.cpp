#include "core/training/model.h"

namespace breakeven {
namespace {

Batch draw_parabola(std::int64_t count) {
  const at::Tensor x = at::linspace(-1, 1, count).unsqueeze(1);
  return {x, x.pow(2) + 0.3 * at::rand(x.sizes())};
}

}  // namespace

Model regression_model() {
  return {Purpose::fit,
          [](std::int64_t width, const DataShape&) { return build_dense({1, width, 1}); },
          dense,
          [](const at::Tensor& outputs, const Batch& batch) { return at::mse_loss(outputs, batch.targets); },
          draw_parabola,
          nullptr,
          {{.activation = Activation::relu}, {}}};
}

}  // namespace breakeven
