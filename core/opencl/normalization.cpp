// Batch norm and layer norm, from sums and element-wise kernels.
#include "core/opencl/kernel.h"
#include "core/opencl/operators.h"

namespace breakeven::opencl {
namespace {

using at::IntArrayRef;
using at::Tensor;
using MaybeTensor = const std::optional<Tensor>&;
using Three = std::tuple<Tensor, Tensor, Tensor>;

const Tensor& given(MaybeTensor tensor) {
  TORCH_CHECK_NOT_IMPLEMENTED(tensor && tensor->defined(),
                              "OpenCL normalises with a scale, a shift and averages only");
  return *tensor;  // NOLINT(bugprone-unchecked-optional-access): checked above
}

Tensor by_channel(MaybeTensor values) { return given(values).view({1, -1, 1, 1}); }

// The variance is of the differences from the mean, which keeps its digits.
std::pair<Tensor, Tensor> moments(const Tensor& input, IntArrayRef over) {
  const Tensor mean = input.mean(over, true);
  return {mean, mapped("(a - b) * (a - b)", {input, mean}).mean(over, true)};
}

Three normalized(const Tensor& input, const Tensor& mean, const Tensor& variance, double epsilon,
                 const Tensor& scale, const Tensor& shift) {
  const Tensor inverse = mapped("1 / sqrt(a + s)", {variance}, epsilon);
  return {mapped("(a - b) * c * d + e", {input, mean, inverse, scale, shift}), mean, inverse};
}

Three batch_norm(const Tensor& input, MaybeTensor scale, MaybeTensor shift, MaybeTensor running_mean,
                 MaybeTensor running_variance, bool training, double momentum, double epsilon) {
  TORCH_CHECK_NOT_IMPLEMENTED(input.dim() == 4, "OpenCL's batch norm takes images only");
  Tensor mean = by_channel(running_mean);
  Tensor variance = by_channel(running_variance);
  if (training) {
    const auto [own_mean, own_variance] = moments(input, {0, 2, 3});
    const double terms = static_cast<double>(input.numel()) / static_cast<double>(input.size(1));
    map_elements(mean, "a + s * (b - a)", {mean, own_mean}, momentum);
    map_elements(variance, "a + s * (b * c - a)",
                 {variance, own_variance, at::scalar_tensor(terms / std::max(terms - 1, 1.0))}, momentum);
    mean = own_mean;
    variance = own_variance;
  }
  const auto [out, centre, inverse] =
      normalized(input, mean, variance, epsilon, by_channel(scale), by_channel(shift));
  return {out, centre.view(-1), inverse.view(-1)};
}

Three batch_norm_backward(const Tensor& gradient, const Tensor& input, MaybeTensor scale,
                          MaybeTensor /*running_mean*/, MaybeTensor /*running_variance*/, MaybeTensor mean,
                          MaybeTensor inverse, bool training, double /*epsilon*/,
                          std::array<bool, 3> /*wanted*/) {
  TORCH_CHECK_NOT_IMPLEMENTED(training, "OpenCL's batch norm has gradients in training only");
  const Tensor standard = mapped("(a - b) * c", {input, by_channel(mean), by_channel(inverse)});
  const Tensor of_scale = (gradient * standard).sum({0, 2, 3});
  const Tensor of_shift = gradient.sum({0, 2, 3});
  return {mapped("(a - (c + b * d) * s) * e * f",
                 {gradient, standard, by_channel(of_shift), by_channel(of_scale), by_channel(inverse),
                  by_channel(scale)},
                 static_cast<double>(input.size(1)) / static_cast<double>(input.numel())),
          of_scale, of_shift};
}

Three layer_norm(const Tensor& input, IntArrayRef sizes, MaybeTensor scale, MaybeTensor shift,
                 double epsilon) {
  TORCH_CHECK_NOT_IMPLEMENTED(sizes.size() == 1, "OpenCL's layer norm runs along rows only");
  const auto [mean, variance] = moments(input, -1);
  return normalized(input, mean, variance, epsilon, given(scale), given(shift));
}

Three layer_norm_backward(const Tensor& gradient, const Tensor& input, IntArrayRef /*sizes*/,
                          const Tensor& mean, const Tensor& inverse, MaybeTensor scale, MaybeTensor /*shift*/,
                          std::array<bool, 3> /*wanted*/) {
  const Tensor standard = mapped("(a - b) * c", {input, mean, inverse});
  const Tensor scaled = gradient * given(scale);
  return {mapped("(a - c - b * d) * e",
                 {scaled, standard, scaled.mean(-1, true), (scaled * standard).mean(-1, true), inverse}),
          (gradient * standard).flatten(0, -2).sum(0), gradient.flatten(0, -2).sum(0)};
}

}  // namespace

void register_normalization(torch::Library& library) {
  library.impl("native_batch_norm", batch_norm);
  library.impl("native_batch_norm_backward", batch_norm_backward);
  library.impl("native_layer_norm", layer_norm);
  library.impl("native_layer_norm_backward", layer_norm_backward);
}

}  // namespace breakeven::opencl
