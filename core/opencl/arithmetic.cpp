// Element-wise operators, sums and the fused optimizers. For most, LibTorch derives the functional and
// in-place forms from the out form, and has checked the shapes by the time it is called.
#include <numbers>
#include "core/opencl/kernel.h"
#include "core/opencl/operators.h"

namespace breakeven::opencl {
namespace {

using at::Scalar;
using at::Tensor;
using at::TensorList;
using MaybeTensor = const std::optional<Tensor>&;

// Written so that NaN passes through, as it does on the CPU.
constexpr std::string_view relu_of_a = "a <= 0 ? 0 : a";

Tensor& sum_out(const Tensor& self, at::OptionalIntArrayRef dimensions, bool /*keep*/,
                std::optional<at::ScalarType> /*type*/, Tensor& out) {
  if (self.numel() == 0) return out.zero_();
  std::vector<bool> summed(self.dim(), !dimensions || dimensions->empty());
  for (const std::int64_t d : dimensions.value_or(at::IntArrayRef()))
    summed[at::maybe_wrap_dim(d, self.dim())] = true;
  // Each run of neighbouring dimensions is summed in one go, from the last to the first.
  Tensor partial = self.contiguous();
  std::int64_t inner = 1;
  for (std::int64_t d = self.dim() - 1; d >= 0;) {
    std::int64_t terms = 1;
    for (; d >= 0 && summed[d]; --d) terms *= self.size(d);
    partial = sum_middle(partial, partial.numel() / terms / inner, terms, inner);
    for (; d >= 0 && !summed[d]; --d) inner *= self.size(d);
  }
  return out.copy_(partial.view(out.sizes()));
}

Tensor& mean_out(const Tensor& self, at::OptionalIntArrayRef dimensions, bool keep,
                 std::optional<at::ScalarType> type, Tensor& out) {
  sum_out(self, dimensions, keep, type, out);
  return map_elements(out, "a / s", {out},
                      static_cast<double>(self.numel()) / static_cast<double>(out.numel()));
}

Tensor mse_loss(const Tensor& self, const Tensor& target, std::int64_t reduction) {
  TORCH_CHECK_NOT_IMPLEMENTED(reduction == at::Reduction::Mean,
                              "OpenCL has only the mean squared error's mean");
  const Tensor total = sum_middle(mapped("(a - b) * (a - b)", {self, target}), 1, self.numel(), 1);
  return mapped("a / s", {total.view(at::IntArrayRef())}, static_cast<double>(self.numel()));
}

Tensor mse_loss_backward(const Tensor& gradient, const Tensor& self, const Tensor& target,
                         std::int64_t /*reduction*/) {
  return mapped("s * (a - b) * c", {self, target, gradient}, 2 / static_cast<double>(self.numel()));
}

void fused_adam(TensorList weights, TensorList gradients, TensorList means, TensorList squares,
                TensorList /*maxima*/, TensorList steps, double rate, double beta1, double beta2,
                double decay, double epsilon, bool amsgrad, bool maximize, MaybeTensor scale,
                MaybeTensor overflow) {
  TORCH_CHECK_NOT_IMPLEMENTED(decay == 0 && !amsgrad && !maximize && !scale && !overflow,
                              "OpenCL's fused Adam is plain Adam only");
  Tensor step_size;
  Tensor root;
  for (std::size_t n = 0; n < weights.size(); ++n) {
    TORCH_CHECK_NOT_IMPLEMENTED(
        weights[n].is_contiguous() && means[n].is_contiguous() && squares[n].is_contiguous(),
        "OpenCL's fused Adam needs contiguous tensors");
    if (n == 0 || !steps[n].is_same(steps[n - 1])) {
      // 1 - βᵗ by expm1, which keeps its digits while βᵗ is close to 1.
      step_size = mapped("b / -expm1(a * s)", {steps[n], at::scalar_tensor(rate)}, std::log(beta1));
      root = mapped("sqrt(-expm1(a * s))", {steps[n]}, std::log(beta2));
    }
    const Tensor gradient = gradients[n].contiguous();
    Kernel(weights[n])
        .tensor("w", weights[n])
        .tensor("g", gradient)
        .tensor("m", means[n])
        .tensor("v", squares[n])
        .tensor("step_size", step_size)
        .tensor("root", root)
        .real("rest1", 1 - beta1)
        .real("beta2", beta2)
        .real("rest2", 1 - beta2)
        .real("epsilon", epsilon)
        .run(weights[n].numel(), R"(
          const float mean = m[at] + rest1 * (g[at] - m[at]);
          const float square = beta2 * v[at] + rest2 * g[at] * g[at];
          const float weight = w[at] - step_size[0] * mean / (sqrt(square) / root[0] + epsilon);
          m[at] = mean; v[at] = square; w[at] = weight;)");
  }
}

void fused_sgd(TensorList weights, TensorList gradients, TensorList /*buffers*/, double decay,
               double momentum, double rate, double /*dampening*/, bool /*nesterov*/, bool maximize,
               bool /*first*/, MaybeTensor scale, MaybeTensor overflow) {
  TORCH_CHECK_NOT_IMPLEMENTED(decay == 0 && momentum == 0 && !maximize && !scale && !overflow,
                              "OpenCL's fused SGD is plain SGD only");
  for (std::size_t n = 0; n < weights.size(); ++n) {
    Tensor weight = weights[n];
    map_elements(weight, "a - s * b", {weight, gradients[n]}, rate);
  }
}

}  // namespace

// Each pass sums at most 128 terms in one work item, which keeps both the rounding and each launch small.
// On a GPU neighbouring items read neighbouring terms; on a CPU each reads a run of its own.
Tensor sum_middle(const Tensor& tensor, std::int64_t outer, std::int64_t terms, std::int64_t inner) {
  constexpr std::int64_t most_terms = 128;
  const bool interleave = device(tensor.get_device()).gpu;
  Tensor in = tensor;
  while (terms > 1) {
    const std::int64_t parts = (terms + most_terms - 1) / most_terms;
    const Tensor out = at::empty({outer * parts * inner}, tensor.options());
    Kernel(out)
        .tensor("out", out)
        .tensor("in", in)
        .number("terms", terms)
        .number("inner", inner)
        .number("parts", parts)
        .number("apart", interleave ? 1 : most_terms)
        .number("step", interleave ? parts : 1)
        .number("most", most_terms)
        .run(out.numel(), R"(
          const uint start = i / inner % parts * apart;
          const uint end = min(terms, start + most * step);
          in += i / inner / parts * terms * inner + i % inner;
          float total = 0;
          for (uint t = start; t < end; t += step) total += in[t * inner];
          out[i] = total;)");
    in = out;
    terms = parts;
  }
  return in;
}

void register_arithmetic(torch::Library& library) {
  using In = const Tensor&;
  library.impl("add.out", [](In a, In b, const Scalar& s, Tensor& out) -> Tensor& {
    return map_elements(out, "a + s * b", {a, b}, s.toDouble());
  });
  library.impl("mul.out",
               [](In a, In b, Tensor& out) -> Tensor& { return map_elements(out, "a * b", {a, b}); });
  library.impl("div.out",
               [](In a, In b, Tensor& out) -> Tensor& { return map_elements(out, "(float)a / b", {a, b}); });
  library.impl("sqrt.out", [](In a, Tensor& out) -> Tensor& { return map_elements(out, "sqrt(a)", {a}); });
  library.impl("addcmul.out", [](In a, In b, In c, const Scalar& s, Tensor& out) -> Tensor& {
    return map_elements(out, "a + s * b * c", {a, b, c}, s.toDouble());
  });
  library.impl("addcdiv.out", [](In a, In b, In c, const Scalar& s, Tensor& out) -> Tensor& {
    return map_elements(out, "a + s * b / c", {a, b, c}, s.toDouble());
  });
  library.impl("relu", [](In a) { return mapped(relu_of_a, {a}); });
  library.impl("relu_", [](Tensor& a) -> Tensor& { return map_elements(a, relu_of_a, {a}); });
  library.impl("threshold_backward.grad_input",
               [](In gradient, In input, const Scalar& s, Tensor& out) -> Tensor& {
                 return map_elements(out, "b <= s ? 0 : a", {gradient, input}, s.toDouble());
               });
  library.impl("sigmoid.out",
               [](In a, Tensor& out) -> Tensor& { return map_elements(out, "1 / (1 + exp(-a))", {a}); });
  library.impl("sigmoid_backward.grad_input", [](In gradient, In output, Tensor& out) -> Tensor& {
    return map_elements(out, "a * (1 - b) * b", {gradient, output});
  });
  library.impl("sum.IntList_out", sum_out);
  library.impl("mean.out", mean_out);
  library.impl("gelu.out", [](In a, std::string_view form, Tensor& out) -> Tensor& {
    TORCH_CHECK_NOT_IMPLEMENTED(form == "none", "OpenCL has only the exact GELU");
    return map_elements(out, "0.5f * a * (1 + erf(a * M_SQRT1_2_F))", {a});
  });
  library.impl("gelu_backward.grad_input",
               [](In gradient, In input, std::string_view /*form*/, Tensor& out) -> Tensor& {
                 return map_elements(out,
                                     "a * (0.5f * (1 + erf(b * M_SQRT1_2_F)) + s * b * exp(-0.5f * b * b))",
                                     {gradient, input}, std::numbers::inv_sqrtpi / std::numbers::sqrt2);
               });
  library.impl("mse_loss", mse_loss);
  library.impl("mse_loss_backward", mse_loss_backward);
  library.impl("_fused_adam_", fused_adam);
  library.impl("_fused_sgd_", fused_sgd);
}

}  // namespace breakeven::opencl
