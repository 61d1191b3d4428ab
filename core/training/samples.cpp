#include "core/training/samples.h"

#include "core/data/augment.h"

namespace breakeven {
namespace {

// LibTorch has no read-only tensor; nothing writes through these.
at::Tensor view_of(const std::uint8_t* bytes, at::IntArrayRef sizes) {
  return at::from_blob(const_cast<std::uint8_t*>(bytes), sizes, at::kByte);
}

}  // namespace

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

Samples::Samples(const Job& job) : job_(job) {
  const Images& images = job.data->train;
  const WorkloadInfo& info = info_of(job.experiment.workload);
  if (!info.uses_images) {
    const at::Tensor x = at::linspace(-1, 1, images.count).unsqueeze(1);
    whole_ = {x, x.pow(2) + 0.3 * at::rand(x.sizes())};
    return;
  }
  whole_.inputs = image_bytes(images);
  if (info.needs_labels)
    whole_.targets = at::tensor(std::vector<std::int64_t>(images.labels.begin(), images.labels.end()));
}

Batch Samples::assemble(const Selection& selection) const {
  const at::Tensor indexes = selection.order.narrow(0, selection.first, selection.count);
  const Experiment& experiment = job_.experiment;
  if (!info_of(experiment.workload).uses_images)
    return each(whole_, [&](const at::Tensor& t) { return t.index_select(0, indexes); });
  const Images& images = job_.data->train;
  const auto convert = [&](const std::uint8_t* bytes) {
    return view_of(bytes, {1, images.height, images.width}).to(at::kFloat).div(255);
  };
  Tensors items;
  items.reserve(selection.count);
  for (const std::int64_t index : std::span(indexes.const_data_ptr<std::int64_t>(), selection.count)) {
    items.push_back(experiment.augment
                        ? convert(augmented(images, index, experiment.seed, selection.epoch).data())
                        : convert(images.image(index).data()));
  }
  return {at::stack(items),
          whole_.targets.defined() ? whole_.targets.index_select(0, indexes) : at::Tensor()};
}

Batch Samples::upload(at::Device device) const {
  Batch batch = each(whole_, [&](const at::Tensor& t) { return t.to(device); });
  if (batch.inputs.scalar_type() == at::kByte) batch.inputs = batch.inputs.to(at::kFloat).div_(255);
  return batch;
}

at::Tensor image_bytes(const Images& images) {
  return view_of(images.pixels.data(), {images.count, 1, images.height, images.width});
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
