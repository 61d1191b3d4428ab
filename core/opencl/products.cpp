#include "core/opencl/products.h"

#include <clblast.h>

#include <algorithm>

namespace breakeven::opencl {
namespace {

// One sum over a million terms loses three digits in single precision; partial sums keep them.
constexpr std::size_t longest_sum = 8192;
// 8 GFLOP: under half a second on the weakest laptop GPU, where Windows' watchdog allows two.
constexpr std::size_t most_products = std::size_t{1} << 32U;
constexpr std::size_t widest = 4096;

void check_product(clblast::StatusCode status) {
  check(static_cast<cl_int>(status), "CLBlast's matrix product");
}

std::size_t leading(const Matrix& m) { return std::max(m.pitch, m.transposed ? m.rows : m.columns); }

std::size_t offset_of(const Matrix& m, std::size_t row, std::size_t column) {
  return m.offset + (m.transposed ? (column * leading(m)) + row : (row * leading(m)) + column);
}

clblast::Transpose form(const Matrix& m) {
  return m.transposed ? clblast::Transpose::kYes : clblast::Transpose::kNo;
}

}  // namespace

void multiply(Device& device, const Matrix& a, const Matrix& b, float beta, const Matrix& c,
              const Scratch& scratch) {
  static std::mutex one_at_a_time;  // CLBlast's caches are shared by all devices
  const std::scoped_lock lock(one_at_a_time);
  cl_command_queue queue = device.queue();
  constexpr auto layout = clblast::Layout::kRowMajor;
  const std::size_t tallest = most_products / std::min(a.columns, longest_sum) / std::min(c.columns, widest);
  for (std::size_t row = 0; row < c.rows; row += tallest) {
    for (std::size_t column = 0; column < c.columns; column += widest) {
      for (std::size_t term = 0; term < a.columns; term += longest_sum) {
        const std::size_t m = std::min(tallest, c.rows - row);
        const std::size_t n = std::min(widest, c.columns - column);
        const std::size_t k = std::min(longest_sum, a.columns - term);
        const std::size_t at_a = offset_of(a, row, term);
        const std::size_t at_b = offset_of(b, term, column);
        const std::size_t at_c = offset_of(c, row, column);
        std::size_t bytes = 0;
        check_product(clblast::GemmTempBufferSize<float>(layout, form(a), form(b), m, n, k, at_a, leading(a),
                                                         at_b, leading(b), at_c, leading(c), &queue, bytes));
        check_product(clblast::Gemm<float>(layout, form(a), form(b), m, n, k, 1, a.buffer, at_a, leading(a),
                                           b.buffer, at_b, leading(b), term == 0 ? beta : 1, c.buffer, at_c,
                                           leading(c), &queue, nullptr,
                                           bytes > 0 ? scratch(bytes) : nullptr));
      }
    }
  }
}

}  // namespace breakeven::opencl
