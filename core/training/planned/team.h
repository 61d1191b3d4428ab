#pragma once

#include <ATen/TensorIterator.h>

#include <functional>

namespace breakeven::planned {

// LibTorch's threads, each with work of its own, in which no library starts threads again.
class Team {
 public:
  explicit Team(std::size_t size);
  [[nodiscard]] std::size_t size() const { return slots_.numel(); }
  // Returns when all are done. Member 0 is the calling thread.
  void run(const std::function<void(std::size_t member)>& work);

 private:
  at::Tensor slots_;
  at::TensorIterator loop_;
};

}  // namespace breakeven::planned
