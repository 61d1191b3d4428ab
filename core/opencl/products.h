#pragma once

#include <functional>

#include "core/opencl/drivers.h"

namespace breakeven::opencl {

// Floats in a buffer, row by row, or column by column if `transposed`.
struct Matrix {
  cl_mem buffer = nullptr;
  std::size_t offset = 0;
  std::size_t rows = 0;
  std::size_t columns = 0;
  bool transposed = false;
  std::size_t pitch = 0;  // from one row, or column, to the next; 0 if there is no gap
};

// Lends a buffer of that many bytes until the next call.
using Scratch = std::function<cl_mem(std::size_t)>;

// c = a × b + beta × c, by CLBlast. `c` is not transposed.
void multiply(Device& device, const Matrix& a, const Matrix& b, float beta, const Matrix& c,
              const Scratch& scratch);

}  // namespace breakeven::opencl
