#include "core/training/loop.h"

#include "core/basics/stored.h"
#include "core/platform/system.h"
#include "core/training/accelerator.h"

namespace breakeven {
namespace {

// Covers the forward pass and the loss only. Leaving clears the cached casts, which an update makes stale.
class Autocast {
 public:
  Autocast(at::DeviceType type, Precision precision)
      : type_(type), active_(precision == Precision::bf16 || precision == Precision::fp16) {
    if (!active_) return;
    at::autocast::set_autocast_dtype(type, precision == Precision::bf16 ? at::kBFloat16 : at::kHalf);
    at::autocast::set_autocast_enabled(type, true);
  }
  Autocast(const Autocast&) = delete;
  Autocast& operator=(const Autocast&) = delete;
  ~Autocast() {
    if (!active_) return;
    at::autocast::set_autocast_enabled(type_, false);
    at::autocast::clear_cache();
  }

 private:
  at::DeviceType type_;
  bool active_;
};

std::vector<Tensors> build_replicas(const Work& work, const std::vector<at::Device>& devices) {
  at::detail::getDefaultCPUGenerator().unsafeGetGeneratorImpl()->set_current_seed(work.seed);
  const Tensors initial = model_of(work.workload).build(work.width, work.data.shape);
  std::vector<Tensors> replicas;
  for (const at::Device device : devices) {
    Tensors& replica = replicas.emplace_back();
    for (const at::Tensor& parameter : initial)
      replica.push_back(parameter.to(device).detach().requires_grad_());
  }
  return replicas;
}

}  // namespace

Loop::Loop(const Work& work, const Recorder& recorder)
    : work_(work),
      model_(model_of(work.workload)),
      devices_(torch_devices(work.plan)),
      timer_(timer_for(devices_)),
      replicas_(build_replicas(work, devices_)),
      samples_(work),
      feeder_(make_feeder(work, samples_, devices_)) {
  if (work.plan.precision == Precision::fp16) scaler_.emplace(devices_.front());
  for (const at::Device device : devices_) {
    Tensors& own = buffers_.emplace_back(
        model_.buffers != nullptr ? model_.buffers(replicas_.front(), work.data.shape) : Tensors());
    for (at::Tensor& buffer : own) buffer = buffer.to(device);
  }
  if (work.plan.step == Step::planned) {
    planned_ = std::make_unique<planned::PlannedStep>(work, replicas_.front());
    return;
  }
  const at::Tensor rate = work.plan.step == Step::graph ? at::zeros({}, devices_.front()) : at::Tensor();
  optimizer_ = make_optimizer(replicas_.front(), work.algorithm, work.plan.fused, rate);
  if (!rate.defined()) return;
  recorded_ = std::make_unique<RecordedStep>(
      recorder, [this](const Batch& batch) { return train_on({batch}, true, nullptr); }, feeder_->pick(),
      rate, buffers_.front());
  rewind();
}

void Loop::rewind(std::int64_t step) {
  feeder_->rewind(step);
  if (planned_) {
    planned_->reset();
  } else {
    optimizer_->reset();
  }
  if (scaler_) scaler_->reset();
  steps_ = 0;
}

// It keeps to the first input size, so that what a new size costs stays on the clock.
void Loop::step_aside(const std::function<bool()>& more) {
  std::vector<Bookmark> bookmarks{feeder_->bookmark(),
                                  planned_ ? planned_->bookmark() : optimizer_->bookmark()};
  if (scaler_) bookmarks.push_back(scaler_->bookmark());
  const std::int64_t steps = steps_;
  while (more()) {
    steps_ = 0;
    os::with_release_pool([&] { step(false); });
  }
  steps_ = steps;
  for (const Bookmark& restore : bookmarks) restore();
  if (recorded_) recorded_->settle();
}

// One loss for each device that has samples, weighted by its share.
Tensors Loop::forward(const std::vector<Batch>& shares, bool learn) {
  const Autocast autocast(devices_.front().type(), work_.plan.precision);
  double rows = 0;
  for (const Batch& share : shares) rows += static_cast<double>(share.inputs.size(0));
  Tensors losses;
  for (std::size_t i = 0; i < shares.size() && shares[i].inputs.size(0) > 0; ++i) {
    const Pass pass{work_.plan.in_place, work_.vary_size ? padding_at(steps_) : 0, true, learn, &buffers_[i]};
    const at::Tensor inputs =
        work_.plan.channels_last
            ? at::empty_like(shares[i].inputs, at::MemoryFormat::ChannelsLast).copy_(shares[i].inputs)
            : shares[i].inputs;
    const at::Tensor loss = model_.loss(model_.forward(replicas_[i], inputs, pass), shares[i]);
    // A tensor in the wrong place would pass one device's time off as another's.
    if (loss.device() != devices_[i])
      fail(coded("engine:work-meant-ran", devices_[i].str(), loss.device().str()));
    losses.push_back(shares.size() == 1 ? loss
                                        : loss * (static_cast<double>(shares[i].inputs.size(0)) / rows));
  }
  return losses;
}

at::Tensor Loop::gather(const Tensors& losses) {
  const at::NoGradGuard no_grad;
  at::Tensor total = losses.front().detach();
  for (std::size_t i = 1; i < losses.size(); ++i) {
    total = total + losses[i].to(devices_.front());
    for (std::size_t p = 0; p < replicas_[i].size(); ++p) {
      replicas_.front()[p].grad().add_(replicas_[i][p].grad().to(devices_.front()));
    }
  }
  return total;
}

void Loop::broadcast() {
  const at::NoGradGuard no_grad;
  for (std::size_t i = 1; i < replicas_.size(); ++i) {
    for (std::size_t p = 0; p < replicas_[i].size(); ++p) replicas_[i][p].copy_(replicas_.front()[p]);
  }
}

at::Tensor Loop::step(bool learn, const PhaseEnded& ended) {
  const double rate = learn ? work_.learning_rate : 0;
  if (planned_) return planned_->step(feeder_->pick(), rate, ended);
  if (recorded_) return recorded_->step(feeder_->pick(), rate);
  feeder_->fetch();
  if (ended) ended(Phase::data);
  return train_on(feeder_->place(), learn, ended);
}

at::Tensor Loop::train_on(std::vector<Batch> shares, bool learn, const PhaseEnded& ended) {
  const auto end = [&](Phase phase) {
    if (ended && (phase != Phase::exchange || devices_.size() > 1)) ended(phase);
  };
  end(Phase::copy);
  // Here, as tutorials have it. Freed right after the update, the gradients would lie at the top of the heap,
  // go back to the system, and cost small steps half again in page faults.
  for (Tensors& replica : replicas_) {
    for (at::Tensor& parameter : replica) parameter.mutable_grad().reset();
  }
  const Tensors losses = forward(std::exchange(shares, {}), learn);
  end(Phase::forward);
  for (const at::Tensor& loss : losses) (scaler_ ? scaler_->scaled(loss) : loss).backward();
  end(Phase::backward);
  at::Tensor loss = gather(losses);
  end(Phase::exchange);
  optimizer_->step(learn ? work_.learning_rate : 0,
                   scaler_ ? scaler_->unscale(replicas_.front()) : at::Tensor());
  end(Phase::optimizer);
  broadcast();
  end(Phase::exchange);
  ++steps_;
  return loss;
}

Tensors Loop::infer(const at::Tensor& inputs) {
  if (recorded_) recorded_->settle();
  const at::NoGradGuard no_grad;
  const Autocast autocast(devices_.front().type(), work_.plan.precision);
  Tensors outputs;
  for (std::size_t i = 0; i < devices_.size(); ++i) {
    const Share share = share_of(inputs.size(0), i, devices_.size());
    if (share.count == 0) break;
    outputs.push_back(model_.forward(replicas_[i], inputs.narrow(0, share.first, share.count).to(devices_[i]),
                                     {.buffers = &buffers_[i]}));
  }
  return outputs;
}

}  // namespace breakeven
