#include <numeric>

#include "core/training/model.h"

namespace breakeven {
namespace {

constexpr int transformer_blocks = 2;

Tensors build_transformer(std::int64_t width, const DataShape& data) {
  Tensors parameters;
  const auto add_norm = [&] { parameters.insert(parameters.end(), {at::ones({width}), at::zeros({width})}); };
  for (const std::int64_t rows : {data.classes, data.width}) parameters.push_back(at::randn({rows, width}));
  for (int block = 0; block < transformer_blocks; ++block) {
    add_norm();
    for (int part = 0; part < 4; ++part) add_layer(parameters, torch::nn::Linear(width, width));
    add_norm();
    add_layer(parameters, torch::nn::Linear(width, 4 * width));
    add_layer(parameters, torch::nn::Linear(4 * width, width));
  }
  add_norm();
  add_layer(parameters, torch::nn::Linear(width, data.classes));
  return parameters;
}

Tensors future_mask(const Tensors& /*parameters*/, const DataShape& data) {
  return {at::full({data.width, data.width}, -std::numeric_limits<float>::infinity()).triu(1)};
}

// Attention is written out, so that every route does the same operations.
at::Tensor next_letter_scores(const Tensors& parameters, const at::Tensor& text, Pass pass) {
  const std::int64_t width = parameters[0].size(1);
  const std::int64_t heads = std::gcd<std::int64_t>(width, 4);
  const at::Tensor* own = parameters.data();
  const auto linear = [&](const at::Tensor& x) {
    own += 2;
    return at::linear(x, own[0], own[1]);
  };
  const auto norm = [&](const at::Tensor& x) {
    own += 2;
    return at::layer_norm(x, {width}, own[0], own[1]);
  };
  const auto by_head = [&](const at::Tensor& x) {
    return linear(x).unflatten(2, {heads, -1}).transpose(1, 2);
  };
  at::Tensor x = at::embedding(parameters[0], text) + parameters[1];
  for (int block = 0; block < transformer_blocks; ++block) {
    const at::Tensor normed = norm(x);
    const at::Tensor query = by_head(normed);
    const at::Tensor key = by_head(normed);
    const at::Tensor value = by_head(normed);
    const double scale = std::pow(static_cast<double>(query.size(3)), -0.5);
    const at::Tensor attention =
        (query.matmul(key.transpose(2, 3)) * scale + pass.buffers->front()).softmax(3);
    x = x + linear(attention.matmul(value).transpose(1, 2).flatten(2));
    x = x + linear(at::gelu(linear(norm(x))));
  }
  return linear(norm(x));
}

}  // namespace

Model transformer_model() {
  return {Purpose::write, build_transformer, next_letter_scores, label_loss, nullptr, future_mask};
}

}  // namespace breakeven
