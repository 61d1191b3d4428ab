#pragma once

#include "core/training/planned/kernels.h"

namespace breakeven::planned {

// Memory for one thread's tasks, which say beforehand how much they need.
class Scratch {
 public:
  void need(std::size_t bytes) { needed_ = std::max(needed_, static_cast<std::int64_t>(bytes)); }
  void* get();

 private:
  at::Tensor bytes_;
  std::int64_t needed_ = 64;
};

bool has_onednn();

// On the calling thread alone, by the faster of oneDNN and LibTorch's BLAS, which may overwrite the result to
// find out. It takes every finish but `mask`. `c` gives the result's layout, and `place` its address.
Task cpu_product(const at::Tensor& a, const at::Tensor& b, const at::Tensor& c, Finish finish,
                 Scratch& scratch, const std::function<void*()>& place);
Task blas_product(const at::Tensor& a, const at::Tensor& b, const at::Tensor& c, Finish finish,
                  const std::function<void*()>& place);

}  // namespace breakeven::planned
