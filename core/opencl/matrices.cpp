// Matrix products.
#include "core/opencl/allocator.h"
#include "core/opencl/kernel.h"
#include "core/opencl/operators.h"
#include "core/opencl/products.h"

namespace breakeven::opencl {
namespace {

using at::Tensor;

// CLBlast pads every side to a whole tile, which multiplies the work of a product thinner than this.
constexpr std::int64_t thinnest_tiled = 8;

bool lies_in_rows(const Tensor& matrix) {
  return matrix.stride(1) == 1 && matrix.stride(0) >= matrix.size(1);
}

Tensor dense(const Tensor& matrix) {
  return lies_in_rows(matrix) || lies_in_rows(matrix.t()) ? matrix : matrix.contiguous();
}

Matrix matrix_of(const Tensor& tensor) {
  return {buffer_of(tensor),
          static_cast<std::size_t>(tensor.storage_offset()),
          static_cast<std::size_t>(tensor.size(0)),
          static_cast<std::size_t>(tensor.size(1)),
          !lies_in_rows(tensor),
          static_cast<std::size_t>(std::max(tensor.stride(0), tensor.stride(1)))};
}

// One work item for each element and each run of 256 terms, then a sum over the runs.
Tensor thin_product(const Tensor& a, const Tensor& b) {
  constexpr std::int64_t run = 256;
  const std::int64_t runs = std::max<std::int64_t>((a.size(1) + run - 1) / run, 1);
  const std::int64_t elements = a.size(0) * b.size(1);
  const Tensor parts = at::empty({runs * elements}, a.options());
  Kernel(a)
      .tensor("out", parts)
      .tensor("a", a)
      .tensor("b", b)
      .number("elements", elements)
      .number("columns", b.size(1))
      .number("terms", a.size(1))
      .number("run_length", run)
      .number("a_row", a.stride(0))
      .number("a_term", a.stride(1))
      .number("b_term", b.stride(0))
      .number("b_column", b.stride(1))
      .run(parts.numel(), R"(
        const uint start = i / elements * run_length;
        a += i % elements / columns * a_row;
        b += i % columns * b_column;
        float total = 0;
        for (uint k = start; k < min(terms, start + run_length); ++k) total += a[k * a_term] * b[k * b_term];
        out[i] = total;)");
  return sum_middle(parts, 1, runs, elements).view({a.size(0), b.size(1)});
}

// out = a × b + beta × bias, where a beta of 0 ignores the bias.
Tensor& product(const Tensor& a, const Tensor& b, const Tensor& bias, double beta, Tensor& out) {
  TORCH_CHECK(a.device() == out.device() && b.device() == out.device(), "A matrix product on ", out.device(),
              " was given tensors on ", a.device(), " and ", b.device(), ".");
  TORCH_CHECK_NOT_IMPLEMENTED(out.scalar_type() == at::kFloat, "OpenCL multiplies in single precision only");
  if (out.numel() == 0) return out;
  if (std::min({a.size(0), a.size(1), b.size(1)}) < thinnest_tiled) {
    const Tensor thin = thin_product(a, b);
    return beta == 0 ? map_elements(out, "a", {thin}) : map_elements(out, "a + s * b", {thin, bias}, beta);
  }
  const Tensor left = dense(a);
  const Tensor right = dense(b);
  const Tensor result = lies_in_rows(out) ? out : at::empty(out.sizes(), out.options());
  if (beta != 0) result.copy_(bias);
  Tensor scratch;
  multiply(device(out.get_device()), matrix_of(left), matrix_of(right), static_cast<float>(beta),
           matrix_of(result), [&](std::size_t bytes) {
             scratch.reset();
             scratch = at::empty({static_cast<std::int64_t>(bytes)}, out.options().dtype(at::kByte));
             return buffer_of(scratch);
           });
  return result.is_same(out) ? out : out.copy_(result);
}

// Attention's matrices are many and small, so each element has a work item.
Tensor& batched_product(const Tensor& a, const Tensor& b, Tensor& out) {
  TORCH_CHECK_NOT_IMPLEMENTED(out.scalar_type() == at::kFloat && out.is_contiguous(),
                              "OpenCL multiplies in single precision only");
  Kernel kernel(out);
  kernel.tensor("out", out)
      .tensor("a", a)
      .tensor("b", b)
      .number("rows", a.size(1))
      .number("terms", a.size(2))
      .number("columns", b.size(2));
  kernel.number("a_matrix", a.stride(0)).number("a_row", a.stride(1)).number("a_term", a.stride(2));
  kernel.number("b_matrix", b.stride(0)).number("b_term", b.stride(1)).number("b_column", b.stride(2));
  kernel.run(out.numel(), R"(
      a += i / columns / rows * a_matrix + i / columns % rows * a_row;
      b += i / columns / rows * b_matrix + i % columns * b_column;
      float total = 0;
      for (uint k = 0; k < terms; ++k) total += a[k * a_term] * b[k * b_term];
      out[i] = total;)");
  return out;
}

}  // namespace

void register_matrices(torch::Library& library) {
  library.impl("bmm.out", batched_product);
  library.impl("mm.out", [](const Tensor& a, const Tensor& b, Tensor& out) -> Tensor& {
    return product(a, b, {}, 0, out);
  });
  library.impl("addmm.out",
               [](const Tensor& bias, const Tensor& a, const Tensor& b, const at::Scalar& beta,
                  const at::Scalar& alpha, Tensor& out) -> Tensor& {
                 return product(alpha.equal(1) ? a : a * alpha, b, bias, beta.toDouble(), out);
               });
}

}  // namespace breakeven::opencl
