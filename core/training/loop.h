#pragma once

#include "core/protocol/timing.h"
#include "core/training/cuda_graph.h"
#include "core/training/feeder.h"
#include "core/training/optimizer.h"
#include "core/training/planned/planned_step.h"
#include "core/training/recorded_step.h"

namespace breakeven {

// The training loop, for any device type and any number of devices. With several, each has a replica of
// the model and a share of the batch; the gradients are weighted by share and summed on the first, which
// updates its weights and copies them back.
class Loop {
 public:
  explicit Loop(const Work& work, const Recorder& recorder = record_cuda_graph);

  // Queues one step and returns its loss, on the first device, which holds until the next step. Without
  // `learn` the weights stay as they are. A recorded step has no phases.
  at::Tensor step(bool learn, const PhaseEnded& ended = nullptr);
  // Goes back to a step of the first epoch with a fresh optimizer.
  void rewind(std::int64_t step = 0);
  // Takes a step that does not learn for as long as `more` says so, and then puts all back as it was.
  void step_aside(const std::function<bool()>& more);
  // The model's outputs for inputs on the host, in parts as the devices computed them.
  Tensors infer(const at::Tensor& inputs);

  [[nodiscard]] const Work& work() const { return work_; }
  [[nodiscard]] const std::vector<at::Device>& devices() const { return devices_; }
  [[nodiscard]] const Timer& timer() const { return timer_; }
  [[nodiscard]] const std::vector<Tensors>& replicas() const { return replicas_; }
  [[nodiscard]] const Samples& samples() const { return samples_; }
  [[nodiscard]] bool fell_back() const { return recorded_ && !recorded_->recorded(); }

 private:
  at::Tensor train_on(std::vector<Batch> shares, bool learn, const PhaseEnded& ended);
  Tensors forward(const std::vector<Batch>& shares, bool learn);
  at::Tensor gather(const Tensors& losses);
  void broadcast();

  Work work_;
  const Model& model_;
  std::vector<at::Device> devices_;
  Timer timer_;
  std::vector<Tensors> replicas_;  // before samples_: the layers draw first, then the regression's noise
  std::vector<Tensors> buffers_;
  Samples samples_;
  std::unique_ptr<Feeder> feeder_;
  std::unique_ptr<Optimizer> optimizer_;
  std::optional<LossScaler> scaler_;
  std::int64_t steps_ = 0;
  std::unique_ptr<planned::PlannedStep> planned_;
  std::unique_ptr<RecordedStep> recorded_;
};

}  // namespace breakeven
