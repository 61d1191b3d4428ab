#include "core/training/planned/weights.h"

namespace breakeven::planned {

std::int64_t pitch_for(std::int64_t columns) {
  if (columns < 16) return columns;
  const std::int64_t lines = (columns + 15) / 16;
  return 16 * (lines % 32 == 0 ? lines + 1 : lines);
}

at::Tensor Sheet::rows_in(const at::Tensor& flat, std::int64_t rows) const {
  return flat.narrow(0, 0, rows * pitch()).view({rows, pitch()}).narrow(1, 0, outputs);
}

Weights::Weights(const std::vector<Layer>& layers, Tensors& parameters, Algorithm algorithm)
    : adam_(algorithm == Algorithm::adam) {
  TORCH_INTERNAL_ASSERT(parameters.size() == 2 * layers.size());
  std::int64_t size = 0;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const std::int64_t outputs = parameters[2 * i].size(0);
    const Sheet& sheet =
        sheets_.emplace_back(Sheet{layers[i], parameters[2 * i].numel() / outputs, outputs, size});
    size += (((sheet.inputs + 1) * sheet.pitch()) + 15) / 16 * 16;
  }
  flat_ = at::zeros({size}, parameters.front().device());
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const Sheet& sheet = sheets_[i];
    const at::Tensor weights = sheet.within(flat_).narrow(0, 0, sheet.inputs);
    const at::Tensor view =
        sheet.layer.convolves ? weights.unflatten(0, {3, 3, -1}).permute({3, 2, 0, 1}) : weights.t();
    parameters[2 * i] = view.copy_(parameters[2 * i].detach());
    parameters[(2 * i) + 1] = sheet.within(flat_)[sheet.inputs].copy_(parameters[(2 * i) + 1].detach());
  }
  if (!adam_) return;
  means_ = at::zeros_like(flat_);
  squares_ = at::zeros_like(flat_);
  steps_ = at::zeros({}, flat_.options());
}

Task Weights::update(std::int64_t first, const at::Tensor& gradient) {
  const auto part = [&](const at::Tensor& whole) { return whole.narrow(0, first, gradient.numel()); };
  if (!adam_)
    return [this, weights = part(flat_), gradient] {
      at::_fused_sgd_(weights, gradient, {}, 0, 0, rate_, 0, false, false, false);
    };
  return [this, weights = part(flat_), gradient, means = part(means_), squares = part(squares_)] {
    at::_fused_adam_(weights, gradient, means, squares, {}, steps_, rate_, 0.9, 0.999, 0, 1e-8, false, false);
  };
}

void Weights::begin_step(double rate) {
  rate_ = rate;
  if (adam_) steps_.is_cpu() ? void(++*steps_.data_ptr<float>()) : void(steps_.add_(1));
}

void Weights::reset() {
  if (!adam_) return;
  for (const at::Tensor& state : {means_, squares_, steps_}) state.zero_();
}

}  // namespace breakeven::planned
