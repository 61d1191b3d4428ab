#pragma once

#include "core/training/feeder.h"
#include "core/training/planned/cpu_products.h"
#include "core/training/planned/weights.h"

// A training step laid out once from a model's layers: fixed buffers, kernels chosen beforehand, no autograd.
namespace breakeven::planned {

class Schedule;

class PlannedStep {
 public:
  // Takes the parameters over, and leaves views of them in their place.
  PlannedStep(const Work& work, Tensors& parameters);
  PlannedStep(const PlannedStep&) = delete;
  PlannedStep& operator=(const PlannedStep&) = delete;
  ~PlannedStep();

  // Plans anew when the thread count has changed. `ended` may be told of a phase many times.
  at::Tensor step(Picked batch, double rate, const PhaseEnded& ended);
  void reset() { weights_.reset(); }
  Bookmark bookmark() { return weights_.bookmark(); }

 private:
  void plan();

  Work work_;
  Weights weights_;
  std::unique_ptr<Schedule> schedule_;
};

// out = matrix × matrix on the CPU, by the kernels and threads that a planned step has.
Task square_product(const at::Tensor& matrix, const at::Tensor& out);

}  // namespace breakeven::planned
