#include "core/opencl/kernel.h"

#include <ATen/MemoryOverlap.h>
#include <fmt/format.h>

#include "core/opencl/allocator.h"

namespace breakeven::opencl {
namespace {

const char* type_name(at::ScalarType type) {
  if (type == at::kFloat) return "float";
  if (type == at::kLong) return "long";
  TORCH_CHECK_NOT_IMPLEMENTED(type == at::kByte, "The OpenCL device has no type ", type);
  return "uchar";
}

cl_uint as_index(std::int64_t value) {
  TORCH_CHECK(
      value >= 0 && value <= std::numeric_limits<cl_int>::max(),
      "The OpenCL device takes at most 2.1 billion values in one tensor. Try a smaller width or batch size.");
  return static_cast<cl_uint>(value);
}

}  // namespace

Kernel& Kernel::tensor(std::string_view name, const at::Tensor& value) {
  TORCH_CHECK(value.device() == device_, "An operator on ", device_, " was given a tensor on ",
              value.device(), ".");
  as_index(value.storage_offset() + value.numel());
  parameters_ += fmt::format(", global {1}* {0}, uint {0}_offset", name, type_name(value.scalar_type()));
  prologue_ += fmt::format("{0} += {0}_offset; ", name);
  arguments_.emplace_back(buffer_of(value));
  arguments_.emplace_back(as_index(value.storage_offset()));
  return *this;
}

Kernel& Kernel::number(std::string_view name, std::int64_t value) {
  parameters_ += fmt::format(", uint {}", name);
  arguments_.emplace_back(as_index(value));
  return *this;
}

Kernel& Kernel::real(std::string_view name, double value) {
  parameters_ += fmt::format(", float {}", name);
  arguments_.emplace_back(static_cast<cl_float>(value));
  return *this;
}

// `at` is wide and `i` narrow: compilers vectorise the first across work items, and divide the second faster.
void Kernel::run(std::int64_t count, std::string_view body, std::size_t group_size) {
  if (count == 0) return;
  number("count", count);
  device(device_.index())
      .launch(fmt::format("kernel void run(uint first{}) {{ {}const size_t at = first + get_global_id(0); "
                          "const uint i = at;\n"
                          "if (at < count) {{\n{}\n}} }}",
                          parameters_, prologue_, body),
              count, group_size, arguments_);
}

at::Tensor& map_elements(at::Tensor& out, std::string_view expression, at::TensorList inputs, double scalar) {
  at::assert_no_internal_overlap(out);
  Kernel kernel(out);
  std::string body;
  // Where the element lies in a tensor of out's shape. Coordinates are worked out only if some tensor needs
  // them.
  const auto place = [&](const std::string& name, const at::Tensor& tensor) {
    kernel.tensor(name, tensor);
    if (tensor.is_contiguous()) return name + "[at]";
    if (body.empty()) {
      body = "uint rest = i;\n";
      for (std::int64_t d = out.dim() - 1; d > 0; --d) {
        kernel.number(fmt::format("size{}", d), out.size(d));
        body += fmt::format("const uint x{0} = rest % size{0}; rest /= size{0};\n", d);
      }
      body += "const uint x0 = rest;\n";
    }
    std::string sum = "0";
    for (std::int64_t d = 0; d < out.dim(); ++d) {
      if (tensor.stride(d) == 0) continue;
      kernel.number(fmt::format("{}_stride{}", name, d), tensor.stride(d));
      sum += fmt::format(" + x{1} * {0}_stride{1}", name, d);
    }
    return fmt::format("{}[{}]", name, sum);
  };
  std::string reads;
  for (std::size_t n = 0; n < inputs.size(); ++n) {
    const std::string name(1, static_cast<char>('a' + n));
    const at::Tensor& input = inputs[n];
    if (input.is_cpu() && input.dim() == 0) {
      kernel.real(name, input.item<double>());
    } else {
      at::assert_no_partial_overlap(out, input);
      reads += fmt::format("const {} {} = {};\n", type_name(input.scalar_type()), name,
                           place(name + "_in", input.expand(out.sizes())));
    }
  }
  const std::string target = place("out", out);
  kernel.real("s", scalar).run(out.numel(), fmt::format("{}{}{} = {};", body, reads, target, expression));
  return out;
}

at::Tensor mapped(std::string_view expression, at::TensorList inputs, double scalar) {
  at::Tensor out = at::empty(inputs[0].sizes(), inputs[0].options());
  return map_elements(out, expression, inputs, scalar);
}

}  // namespace breakeven::opencl
