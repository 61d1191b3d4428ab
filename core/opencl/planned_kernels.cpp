// The planned step's kernels. A product of its own does its activation too, and so takes one launch.
#include <fmt/format.h>

#include "core/opencl/kernel.h"
#include "core/opencl/operators.h"
#include "core/training/accelerator.h"
#include "core/training/planned/kernels.h"

namespace breakeven::opencl {
namespace {

using planned::Finish;

// Of the product's element `a`, and the result's earlier one `b`.
const char* finish_expression(Finish finish) {
  switch (finish) {
    case Finish::add: return "a + b";
    case Finish::relu: return "a < 0 ? 0 : a";
    case Finish::sigmoid: return "1 / (1 + exp(-a))";
    case Finish::mask: return "b > 0 ? a : 0";
    default: return "a";
  }
}

// A work item sums HEIGHT × WIDTH elements. Its vectors run along the right matrix's rows, which are padded
// to whole ones.
constexpr const char* sums_along_rows = R"(
    VECTOR sums[HEIGHT];
    EACH(r, HEIGHT) sums[r] = 0;
    right += column;
    for (uint k = 0; k < terms; ++k, right += right_pitch) {
      const VECTOR line = LOAD(0, right);
      EACH(r, HEIGHT) sums[r] += lines[r][k * left_term] * line;
    }
    EACH(r, HEIGHT) STORE(sums[r], r, results);)";

// Or along its columns, and so along the terms.
constexpr const char* sums_along_terms = R"(
    VECTOR sums[HEIGHT * WIDTH];
    global const float* others[WIDTH];
    EACH(n, HEIGHT * WIDTH) sums[n] = 0;
    EACH(c, WIDTH) others[c] = right + min(column + c, columns - 1) * right_pitch;
    const uint whole = terms / LANES;
    for (uint k = 0; k < whole; ++k) {
      EACH(r, HEIGHT) EACH(c, WIDTH) sums[r * WIDTH + c] += LOAD(k, lines[r]) * LOAD(k, others[c]);
    }
    EACH(r, HEIGHT) EACH(c, WIDTH) {
      float parts[LANES], total = 0;
      STORE(sums[r * WIDTH + c], 0, parts);
      EACH(n, LANES) total += parts[n];
      for (uint k = whole * LANES; k < terms; ++k) total += lines[r][k] * others[c][k];
      results[r * WIDTH + c] = total;
    })";

// A GPU wants many small work items, and a CPU few that fill its vector registers.
planned::Task fused_product(const at::Tensor& a, const at::Tensor& b, const at::Tensor& c, Finish finish) {
  const bool gpu = device(c.get_device()).gpu;
  const bool by_rows = b.stride(1) == 1;
  const std::int64_t lanes = gpu ? 4 : by_rows ? 16 : 8;
  const std::int64_t height = gpu ? 2 : 4;
  const std::int64_t width = by_rows ? lanes : 2;
  const std::int64_t down = (c.size(0) + height - 1) / height;
  const std::int64_t across = (c.size(1) + width - 1) / width;
  const std::string body = fmt::format(R"(
    #define EACH(name, count) _Pragma("unroll") for (uint name = 0; name < count; ++name)
    #define HEIGHT {0}
    #define WIDTH {1}
    #define LANES {2}
    #define VECTOR float{2}
    #define LOAD vload{2}
    #define STORE vstore{2}
    const uint row = i / across * HEIGHT, column = i % across * WIDTH;
    global const float* lines[HEIGHT];
    float results[HEIGHT * WIDTH];
    EACH(r, HEIGHT) lines[r] = left + min(row + r, rows - 1) * left_row;
    {3}
    for (uint r = 0; r < min((uint)HEIGHT, rows - row); ++r) {{
      global float* line = out + (row + r) * out_pitch + column;
      for (uint c = 0; c < min((uint)WIDTH, columns - column); ++c) {{
        const float a = results[r * WIDTH + c], b = line[c];
        line[c] = {4};
      }}
    }})",
                                       height, width, lanes, by_rows ? sums_along_rows : sums_along_terms,
                                       finish_expression(finish));
  return [=] {
    Kernel kernel(c);
    kernel.tensor("out", c).tensor("left", a).tensor("right", b).number("across", across);
    kernel.number("rows", c.size(0)).number("columns", c.size(1)).number("terms", a.size(1));
    kernel.number("left_row", a.stride(0)).number("left_term", a.stride(1));
    kernel.number("right_pitch", b.stride(by_rows ? 0 : 1)).number("out_pitch", c.stride(0));
    kernel.run(down * across, body, gpu ? 64 : 4);
  };
}

planned::Task library_product(const at::Tensor& a, const at::Tensor& b, const at::Tensor& c, Finish finish) {
  return [a, b, out = c, finish]() mutable {
    const bool reads = finish == Finish::add || finish == Finish::mask;
    const at::Tensor product = reads ? at::mm(a, b) : at::mm_out(out, a, b);
    if (finish != Finish::store) map_elements(out, finish_expression(finish), {product, out});
  };
}

class DeviceKernels final : public planned::Kernels {
 public:
  // Whichever is faster here. Large products are left to CLBlast, which is given them in parts that no
  // watchdog minds.
  planned::Task product(const at::Tensor& a, const at::Tensor& b, const at::Tensor& c,
                        Finish finish) override {
    planned::Task library = library_product(a, b, c, finish);
    if (c.size(1) < 16 || a.size(1) > 8192 || c.numel() * a.size(1) > (1 << 28) ||
        (b.stride(1) != 1 && a.stride(1) != 1))
      return library;
    const planned::Task fused = fused_product(a, b, c, finish);
    const auto seconds = [timer = timer_for({c.device()})](const planned::Task& task) {
      task();
      return std::min(timer.time(task), timer.time(task));
    };
    return seconds(fused) < seconds(library) ? fused : library;
  }

  void gather(const planned::Rows& rows, const at::Tensor& out) override {
    const bool indexed = rows.indexes.defined();
    Kernel kernel(out);
    if (indexed) kernel.tensor("indexes", rows.indexes);
    kernel.tensor("out", out).tensor("source", rows.source).number("start", rows.first);
    kernel.number("columns", out.size(1)).number("pitch", out.stride(0));
    kernel.run(out.numel(), fmt::format("const uint row = i / columns, column = i % columns;\n"
                                        "out[row * pitch + column] = source[{} * columns + column];",
                                        indexed ? "indexes[start + row]" : "(start + row)"));
  }

  void squared_error(const at::Tensor& outputs, const at::Tensor& targets, bool sigmoid,
                     const planned::LossShare& loss) override {
    TORCH_CHECK(!loss.adds, "A device takes its batch in one part.");
    const at::Tensor errors = at::empty(outputs.sizes(), outputs.options());
    Kernel kernel(outputs);
    kernel.tensor("outputs", outputs)
        .tensor("targets", targets)
        .tensor("errors", errors)
        .real("scale", loss.scale);
    kernel.number("columns", outputs.size(1))
        .number("pitch", outputs.stride(0))
        .number("target_pitch", targets.stride(0));
    kernel.run(outputs.numel(), fmt::format(R"(
        const uint row = i / columns, column = i % columns;
        const float y = outputs[row * pitch + column], error = y - targets[row * target_pitch + column];
        errors[at] = scale * error * error;
        outputs[row * pitch + column] = 2 * scale * error{};)",
                                            sigmoid ? " * (1 - y) * y" : ""));
    loss.total.copy_(errors.sum());
  }
};

}  // namespace

void register_planned() {
  planned::device_kernels() = [] { return std::make_unique<DeviceKernels>(); };
}

}  // namespace breakeven::opencl
