#pragma once

#include "core/training/bookmark.h"

namespace breakeven {

class Optimizer {
 public:
  Optimizer() = default;
  Optimizer(const Optimizer&) = delete;
  Optimizer& operator=(const Optimizer&) = delete;
  virtual ~Optimizer() = default;

  // Skips the update if `overflow` is defined and not zero. A rate of 0 leaves the weights exactly as they
  // are.
  virtual void step(double learning_rate, const at::Tensor& overflow) = 0;
  // Back to the state before the first step, in the memory that it already has.
  virtual void reset() = 0;
  // Of its state, once it has taken a step.
  virtual Bookmark bookmark() = 0;
};

// Given `rate`, a fused one reads its learning rate there, on the device, where a recorded step sees it
// change.
std::unique_ptr<Optimizer> make_optimizer(const Tensors& parameters, Algorithm algorithm, bool fused,
                                          const at::Tensor& rate = {});

// Keeps fp16 gradients from vanishing, in the manner of PyTorch's GradScaler.
class LossScaler {
 public:
  explicit LossScaler(at::Device device);
  [[nodiscard]] at::Tensor scaled(const at::Tensor& loss) const { return loss * scale_.to(loss.device()); }
  // Divides the gradients by the scale, adapts the scale, and returns whether any had overflowed.
  at::Tensor unscale(const Tensors& parameters);
  // In the memory that it already has.
  void reset();
  Bookmark bookmark() { return bookmark_of({scale_, good_steps_}); }

 private:
  at::Tensor scale_;
  at::Tensor good_steps_;
};

}  // namespace breakeven
