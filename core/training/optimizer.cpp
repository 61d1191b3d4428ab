#include "core/training/optimizer.h"

namespace breakeven {
namespace {

Tensors gradients_of(const Tensors& parameters) {
  Tensors gradients;
  for (const at::Tensor& parameter : parameters) gradients.push_back(parameter.grad());
  return gradients;
}

// Reading the flag waits for the device, as PyTorch's GradScaler does with an optimizer that cannot take it.
bool is_set(const at::Tensor& overflow) { return overflow.defined() && overflow.item<float>() != 0; }

// LibTorch's own, which loops over the parameters with several operations each.
class Standard final : public Optimizer {
 public:
  Standard(const Tensors& parameters, Algorithm algorithm) {
    if (algorithm == Algorithm::adam) {
      inner_ = std::make_unique<torch::optim::Adam>(parameters);
    } else {
      inner_ = std::make_unique<torch::optim::SGD>(parameters, 0.0);
    }
  }

  void step(double learning_rate, const at::Tensor& overflow) override {
    if (is_set(overflow)) return;
    inner_->param_groups().front().options().set_lr(learning_rate);
    inner_->step();
  }

  void reset() override {
    for (auto& [parameter, state] : inner_->state()) {
      if (auto* adam = dynamic_cast<torch::optim::AdamParamState*>(state.get())) {
        adam->step(0);
        adam->exp_avg().zero_();
        adam->exp_avg_sq().zero_();
      }
    }
  }

  Bookmark bookmark() override {
    Tensors moments;
    std::vector<std::pair<torch::optim::AdamParamState*, std::int64_t>> counts;
    for (auto& [parameter, state] : inner_->state()) {
      if (auto* adam = dynamic_cast<torch::optim::AdamParamState*>(state.get())) {
        moments.insert(moments.end(), {adam->exp_avg(), adam->exp_avg_sq()});
        counts.emplace_back(adam, adam->step());
      }
    }
    return [counts, restore_moments = bookmark_of(moments)] {
      restore_moments();
      for (const auto& [adam, count] : counts) adam->step(count);
    };
  }

 private:
  std::unique_ptr<torch::optim::Optimizer> inner_;
};

class Fused final : public Optimizer {
 public:
  Fused(Tensors parameters, Algorithm algorithm, at::Tensor rate)
      : parameters_(std::move(parameters)), algorithm_(algorithm), rate_(std::move(rate)) {
    if (algorithm != Algorithm::adam) return;
    for (const at::Tensor& parameter : parameters_) {
      means_.push_back(at::zeros_like(parameter));
      squares_.push_back(at::zeros_like(parameter));
    }
    // The kernel only reads the counters, so all parameters share one.
    counters_.assign(parameters_.size(), at::zeros({}, means_.front().options()));
  }

  void step(double learning_rate, const at::Tensor& overflow) override {
    rate_.defined() ? update(rate_, overflow) : update(learning_rate, overflow);
  }

  void reset() override {
    for (const Tensors* state : {&means_, &squares_, &counters_}) {
      for (const at::Tensor& tensor : *state) tensor.zero_();
    }
  }

  Bookmark bookmark() override {
    Tensors state = means_;
    state.insert(state.end(), squares_.begin(), squares_.end());
    if (!counters_.empty()) state.push_back(counters_.front());
    return bookmark_of(state);
  }

 private:
  template <typename Rate>
  void update(const Rate& learning_rate, const at::Tensor& overflow) {
    const at::NoGradGuard no_grad;
    const bool on_device = overflow.defined() && !overflow.is_mps();  // the MPS kernels take no flag
    if (!on_device && is_set(overflow)) return;
    const auto flag = on_device ? std::optional(overflow) : std::nullopt;
    const Tensors gradients = gradients_of(parameters_);
    if (algorithm_ == Algorithm::sgd) {
      at::_fused_sgd_(parameters_, gradients, {}, 0, 0, learning_rate, 0, false, false, false, std::nullopt,
                      flag);
      return;
    }
    counters_.front().add_(1);
    at::_fused_adam_(parameters_, gradients, means_, squares_, {}, counters_, learning_rate, 0.9, 0.999, 0,
                     1e-8, false, false, std::nullopt, flag);
    if (on_device) counters_.front().sub_(overflow);
  }

  Tensors parameters_;
  Algorithm algorithm_;
  at::Tensor rate_;
  Tensors means_;
  Tensors squares_;
  Tensors counters_;
};

}  // namespace

std::unique_ptr<Optimizer> make_optimizer(const Tensors& parameters, Algorithm algorithm, bool fused,
                                          const at::Tensor& rate) {
  if (fused) return std::make_unique<Fused>(parameters, algorithm, rate);
  return std::make_unique<Standard>(parameters, algorithm);
}

LossScaler::LossScaler(at::Device device)
    : scale_(at::empty({}, at::TensorOptions(device).dtype(at::kFloat))),
      good_steps_(at::empty({}, at::TensorOptions(device).dtype(at::kInt))) {
  reset();
}

// PyTorch starts at 65536 and skips its first steps while the scale settles. Skipped steps would be
// other work than the CPU's, so this starts low enough not to overflow.
void LossScaler::reset() {
  scale_.fill_(1024);
  good_steps_.zero_();
}

at::Tensor LossScaler::unscale(const Tensors& parameters) {
  const at::NoGradGuard no_grad;
  at::Tensor overflow = at::zeros_like(scale_);
  at::_amp_foreach_non_finite_check_and_unscale_(gradients_of(parameters), overflow, scale_.reciprocal());
  at::_amp_update_scale_(scale_, good_steps_, overflow, 2.0, 0.5, 2000);
  return overflow;
}

}  // namespace breakeven
