// Creating, viewing, copying and gathering tensors.
#include <ATen/EmptyTensor.h>
#include <fmt/format.h>

#include "core/opencl/allocator.h"
#include "core/opencl/kernel.h"
#include "core/opencl/operators.h"

namespace breakeven::opencl {
namespace {

using at::Tensor;
template <typename T>
using Maybe = std::optional<T>;

constexpr c10::DispatchKeySet keys(c10::DispatchKey::PrivateUse1);

// Without the guard, a tensor for opencl:1 would land on whichever device is current.
Tensor empty(at::IntArrayRef sizes, Maybe<at::ScalarType> type, Maybe<at::Layout> /*layout*/,
             Maybe<at::Device> where, Maybe<bool> /*pinned*/, Maybe<at::MemoryFormat> format) {
  const c10::OptionalDeviceGuard guard(where);
  return at::detail::empty_generic(sizes, &allocator(), keys, c10::dtype_or_default(type), format);
}

Tensor empty_strided(at::IntArrayRef sizes, at::IntArrayRef strides, Maybe<at::ScalarType> type,
                     Maybe<at::Layout> /*layout*/, Maybe<at::Device> where, Maybe<bool> /*pinned*/) {
  const c10::OptionalDeviceGuard guard(where);
  return at::detail::empty_strided_generic(sizes, strides, &allocator(), keys, c10::dtype_or_default(type));
}

Tensor as_strided(const Tensor& self, at::IntArrayRef sizes, at::IntArrayRef strides,
                  Maybe<std::int64_t> offset) {
  return at::native::as_strided_tensorimpl(self, sizes, strides, offset);
}

Tensor view(const Tensor& self, at::IntArrayRef sizes) { return at::native::view(self, sizes); }

Tensor reshape_alias(const Tensor& self, at::IntArrayRef sizes, at::IntArrayRef strides) {
  return at::native::_reshape_alias(self, sizes, strides);
}

// Host copies block, and go through contiguous temporaries.
Tensor download(const Tensor& from) {
  const Tensor dense = from.contiguous();
  Tensor host = at::empty(from.sizes(), from.scalar_type());
  check(device(from.get_device())
            .queue.enqueueReadBuffer(cl::Buffer(buffer_of(dense), true), CL_TRUE,
                                     dense.storage_offset() * dense.element_size(), host.nbytes(),
                                     host.data_ptr()),
        "Copying a tensor");
  return host;
}

void upload(const Tensor& from, Tensor to) {
  const Tensor host = from.to(to.scalar_type()).expand(to.sizes()).contiguous();
  const Tensor dense = to.is_contiguous() ? to : at::empty(to.sizes(), to.options());
  check(device(to.get_device())
            .queue.enqueueWriteBuffer(cl::Buffer(buffer_of(dense), true), CL_TRUE,
                                      dense.storage_offset() * dense.element_size(), host.nbytes(),
                                      host.const_data_ptr()),
        "Copying a tensor");
  if (!dense.is_same(to)) map_elements(to, "a", {dense});
}

// Devices have a context each, so a copy between two passes through the host.
Tensor copy_from(const Tensor& from, const Tensor& to, bool /*non_blocking*/) {
  if (to.numel() == 0) return to;
  if (Tensor out = to; from.device() == to.device()) return map_elements(out, "a", {from});
  if (to.is_cpu()) return to.copy_(download(from));
  upload(from.is_cpu() ? from : download(from), to);
  return to;
}

at::Scalar local_scalar(const Tensor& self) { return download(self).item(); }

// A whole number may not survive the kernel's float, so it comes from the host.
Tensor& fill(Tensor& self, const at::Scalar& value) {
  if (self.is_floating_point() || value.equal(0)) return map_elements(self, "s", {}, value.toDouble());
  return self.copy_(at::scalar_tensor(value, self.scalar_type()));
}

Tensor& zero(Tensor& self) { return fill(self, 0); }

// A kernel cannot throw, so an index out of range gives NaN, which the agreement check reports.
Tensor index_select(const Tensor& self, std::int64_t dimension, const Tensor& index) {
  TORCH_CHECK_NOT_IMPLEMENTED(dimension == 0 && self.dim() > 0,
                              "OpenCL selects along the first dimension only");
  std::vector<std::int64_t> sizes = self.sizes().vec();
  sizes[0] = index.numel();
  const Tensor out = at::empty(sizes, self.options());
  const Tensor rows = self.contiguous();
  const Tensor indexes = index.contiguous();
  Kernel(out)
      .tensor("out", out)
      .tensor("in", rows)
      .tensor("index", indexes)
      .number("rows", self.size(0))
      .number("width", self.numel() / std::max<std::int64_t>(self.size(0), 1))
      .run(out.numel(), fmt::format("const long row = index[i / width];\n"
                                    "out[i] = row >= 0 && row < rows ? in[row * width + i % width] : {};",
                                    self.is_floating_point() ? "NAN" : "-1"));
  return out;
}

// Each work item sums one row's gradients over one run of the indexes, so that none writes where another
// does.
Tensor embedding_backward(const Tensor& gradient, const Tensor& index, std::int64_t rows,
                          std::int64_t padding, bool by_frequency) {
  TORCH_CHECK_NOT_IMPLEMENTED(padding < 0 && !by_frequency, "OpenCL has only the plain embedding");
  const std::int64_t width = gradient.size(-1);
  const std::int64_t runs =
      std::max<std::int64_t>(std::min<std::int64_t>(index.numel() / 64, 8'000'000 / (rows * width)), 1);
  const Tensor parts = at::zeros({runs * rows * width}, gradient.options());
  const Tensor dense = gradient.contiguous();
  const Tensor indexes = index.contiguous();
  Kernel(parts)
      .tensor("out", parts)
      .tensor("in", dense)
      .tensor("index", indexes)
      .number("indexes", index.numel())
      .number("runs", runs)
      .number("rows", rows)
      .number("width", width)
      .run(runs * rows, R"(
        for (uint n = i / rows; n < indexes; n += runs)
          if (index[n] == i % rows)
            for (uint c = 0; c < width; ++c) out[i * width + c] += in[n * width + c];)");
  return sum_middle(parts, 1, runs, rows * width).view({rows, width});
}

}  // namespace

void register_storage(torch::Library& library) {
  library.impl("empty.memory_format", empty);
  library.impl("empty_strided", empty_strided);
  library.impl("as_strided", as_strided);
  library.impl("view", view);
  library.impl("_reshape_alias", reshape_alias);
  library.impl("_copy_from", copy_from);
  library.impl("_local_scalar_dense", local_scalar);
  library.impl("fill_.Scalar", fill);
  library.impl("zero_", zero);
  library.impl("index_select", index_select);
  library.impl("embedding_dense_backward", embedding_backward);
}

}  // namespace breakeven::opencl
