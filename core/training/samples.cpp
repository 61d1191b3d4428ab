#include "core/training/samples.h"

#include "core/protocol/augment.h"

namespace breakeven {

Order::Order(std::int64_t samples, std::int64_t batch, std::int64_t seed, std::int64_t first_step)
    : samples_(samples),
      batch_(batch),
      generator_(at::detail::createCPUGenerator(seed)),
      next_{.first = first_step * batch} {}

Selection Order::next() {
  if (next_.first >= samples_) next_ = {.epoch = next_.epoch + 1};
  if (!next_.order.defined()) next_.order = at::randperm(samples_, generator_, at::kLong);
  next_.count = std::min(batch_, samples_ - next_.first);
  Selection selection = next_;
  next_.first += batch_;
  return selection;
}

Order Order::clone() const {
  Order copy = *this;
  copy.generator_ = generator_.clone();
  return copy;
}

Samples::Samples(const Work& work) : work_(work) {
  const Model& model = model_of(work.workload);
  whole_ = model.draw != nullptr ? model.draw(work.data.shape.count)
                                 : Batch{view_of(work.data.train.at("inputs"))};
  if (model.purpose == Purpose::write) whole_.inputs = whole_.inputs.to(at::kLong);
  if (model.purpose == Purpose::classify || model.purpose == Purpose::write)
    whole_.targets = view_of(work.data.train.at("targets")).to(at::kLong);
}

Batch Samples::assemble(const Selection& selection) const {
  const at::Tensor indexes = selection.order.narrow(0, selection.first, selection.count);
  if (whole_.inputs.scalar_type() != at::kByte)
    return each(whole_, [&](const at::Tensor& t) { return t.index_select(0, indexes); });
  const Tensor& images = work_.data.train.at("inputs");
  const auto convert = [&](const std::uint8_t* bytes) {
    return at::from_blob(const_cast<std::uint8_t*>(bytes), whole_.inputs.sizes().slice(1), at::kByte)
        .to(at::kFloat)
        .div(255);
  };
  Tensors items;
  items.reserve(selection.count);
  for (const std::int64_t index : std::span(indexes.const_data_ptr<std::int64_t>(), selection.count)) {
    items.push_back(work_.augment ? convert(augmented(images, index, work_.seed, selection.epoch).data())
                                  : convert(&images.bytes[index * whole_.inputs.stride(0)]));
  }
  return {at::stack(items),
          whole_.targets.defined() ? whole_.targets.index_select(0, indexes) : at::Tensor()};
}

Batch Samples::upload(at::Device device) const {
  Batch batch = each(whole_, [&](const at::Tensor& t) { return t.to(device); });
  if (batch.inputs.scalar_type() == at::kByte) batch.inputs = batch.inputs.to(at::kFloat).div_(255);
  return batch;
}

// LibTorch has no read-only tensor; nothing writes through these.
at::Tensor view_of(const Tensor& tensor) {
  return at::from_blob(const_cast<std::uint8_t*>(tensor.bytes.data()), tensor.shape,
                       tensor.type == TensorType::uint8 ? at::kByte : at::kShort);
}

Share share_of(std::int64_t rows, std::size_t index, std::size_t parts) {
  const auto i = static_cast<std::int64_t>(index);
  const auto [even, extra] =
      std::pair(rows / static_cast<std::int64_t>(parts), rows % static_cast<std::int64_t>(parts));
  return {(i * even) + std::min(i, extra), even + (i < extra ? 1 : 0)};
}

Batch each(const Batch& batch, const std::function<at::Tensor(const at::Tensor&)>& function) {
  return {function(batch.inputs), batch.targets.defined() ? function(batch.targets) : at::Tensor()};
}

}  // namespace breakeven
