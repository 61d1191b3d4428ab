#include "core/training/recorded_step.h"

namespace breakeven {
namespace {

Batch gathered(const Picked& picked) {
  return each(picked.source, [&](const at::Tensor& t) {
    return picked.indexes.defined() ? t.index_select(0, picked.indexes) : t;
  });
}

}  // namespace

RecordedStep::RecordedStep(const Recorder& recorder, Body body, const Picked& example, at::Tensor rate,
                           Tensors averages)
    : body_(std::move(body)),
      batch_(gathered(example)),
      rate_(std::move(rate)),
      loss_(at::zeros_like(rate_)),
      averages_(std::move(averages)) {
  set_rate(0);
  replay_ = recorder(rate_.device(), [this] { loss_.copy_(body_(batch_)); });
  settle();
}

void RecordedStep::set_rate(double rate) {
  if (rate_set_ != rate) rate_.fill_(rate);
  rate_set_ = rate;
  if (rate != 0) {
    settle();
  } else if (!saved_) {
    saved_.emplace();
    for (const at::Tensor& average : averages_) saved_->push_back(average.clone());
  }
}

void RecordedStep::settle() {
  if (!saved_) return;
  for (std::size_t i = 0; i < averages_.size(); ++i) averages_[i].copy_((*saved_)[i]);
  saved_.reset();
}

at::Tensor RecordedStep::step(const Picked& picked, double rate) {
  set_rate(rate);
  if (!recorded() || picked.count() != batch_.inputs.size(0)) return body_(gathered(picked));
  const auto fill = [&](at::Tensor& fixed, const at::Tensor& source) {
    if (!fixed.defined() || fixed.is_same(source)) return;
    picked.indexes.defined() ? at::index_select_out(fixed, source, 0, picked.indexes) : fixed.copy_(source);
  };
  fill(batch_.inputs, picked.source.inputs);
  fill(batch_.targets, picked.source.targets);
  replay_();
  return loss_;
}

}  // namespace breakeven
