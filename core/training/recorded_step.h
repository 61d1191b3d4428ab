#pragma once

#include "core/training/feeder.h"

namespace breakeven {

using Recorder = std::function<std::function<void()>(at::Device, const std::function<void()>& work)>;

// A whole step, recorded once and then replayed. All that changes between steps lies in fixed tensors: the
// batch, the learning rate and the loss.
class RecordedStep {
 public:
  // Takes one step on a batch at the learning rate in `rate`, and gives its loss.
  using Body = std::function<at::Tensor(const Batch&)>;

  // `example` is a full batch. `averages` are those of batch norm, which the body always moves. Recording
  // leaves the weights as they are, but not the optimizer.
  RecordedStep(const Recorder& recorder, Body body, const Picked& example, at::Tensor rate, Tensors averages);

  [[nodiscard]] bool recorded() const { return replay_ != nullptr; }
  // An epoch's short last batch goes through the body itself.
  at::Tensor step(const Picked& picked, double rate);
  // Puts the averages back to where they were before any steps at a rate of 0.
  void settle();

 private:
  void set_rate(double rate);

  Body body_;
  Batch batch_;
  at::Tensor rate_;
  at::Tensor loss_;
  Tensors averages_;
  std::optional<Tensors> saved_;
  double rate_set_ = -1;
  std::function<void()> replay_;  // last, so that it goes before the tensors
};

}  // namespace breakeven
