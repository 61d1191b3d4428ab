#pragma once

#include "core/opencl/drivers.h"
#include "core/training/libtorch.h"

namespace breakeven::opencl {

// Builds and launches a kernel from named arguments and a body in OpenCL C, in which `i` is the work item.
class Kernel {
 public:
  // Every tensor must be on this tensor's device.
  explicit Kernel(const at::Tensor& on) : device_(on.device()) {}

  // A pointer to the tensor's first element. The body must mind the strides, or the caller make it
  // contiguous.
  Kernel& tensor(std::string_view name, const at::Tensor& value);
  Kernel& number(std::string_view name, std::int64_t value);
  Kernel& real(std::string_view name, double value);
  void run(std::int64_t count, std::string_view body, std::size_t group_size = 64);

 private:
  at::Device device_;
  std::string parameters_;
  std::string prologue_;
  std::vector<Argument> arguments_;
};

// Sets each element of `out` to an expression of `a`, `b` and so on, the inputs' elements, and `s`, the
// scalar. Inputs may have any strides, are broadcast, and may be single numbers on the CPU.
at::Tensor& map_elements(at::Tensor& out, std::string_view expression, at::TensorList inputs,
                         double scalar = 0);
// The same into a new tensor of the first input's shape.
at::Tensor mapped(std::string_view expression, at::TensorList inputs, double scalar = 0);

}  // namespace breakeven::opencl
