#include "core/training/planned/tile.h"

#include "core/training/planned/convolution.h"

namespace breakeven::planned {
namespace {

at::Tensor part_of(const at::Tensor& matrix, std::int64_t dimension, Share share) {
  return matrix.narrow(dimension, share.first, share.count);
}

at::Tensor without_frame(const at::Tensor& framed, std::int64_t images) {
  return framed.narrow(0, 0, images).slice(1, 1, -1).slice(2, 1, -1);
}

// The rows of a convolution's matrix that belong to the first images.
at::Tensor pixel_rows(const at::Tensor& matrix, const at::Tensor& framed, std::int64_t images) {
  return matrix.narrow(0, 0, images * (framed.size(1) - 2) * (framed.size(2) - 2));
}

at::Tensor as_images(const at::Tensor& matrix, const at::Tensor& framed) {
  return matrix.unflatten(0, {-1, framed.size(1) - 2, framed.size(2) - 2});
}

}  // namespace

Tile::Tile(const Work& work, const Weights& weights, const Current& current, std::int64_t rows)
    : weights_(weights),
      current_(current),
      purpose_(model_of(work.workload).purpose),
      shape_(work.data.shape) {
  std::int64_t height = shape_.height;
  std::int64_t width = shape_.width;
  for (const Sheet& sheet : weights.sheets()) {
    const std::int64_t positions = sheet.layer.convolves ? height * width : 1;
    Buffers buffers{matrix(rows * positions, sheet.inputs + 1)};
    buffers.inputs.select(1, sheet.inputs).fill_(1);
    if (!layers_.empty() && !layers_.back().outputs.defined())
      layers_.back().outputs = buffers.inputs.narrow(1, 0, sheet.inputs);
    if (sheet.layer.convolves) {
      buffers.outputs = matrix(rows * positions, sheet.outputs);
      buffers.framed = at::zeros({rows, height + 2, width + 2, sheet.inputs / 9});
      if (!layers_.empty()) buffers.framed_gradient = at::zeros_like(buffers.framed);
      buffers.pooled = at::zeros({rows, height /= 2, width /= 2, sheet.outputs});
    }
    layers_.push_back(buffers);
  }
  layers_.back().outputs = matrix(rows, weights.sheets().back().outputs);
  if (layers_.front().framed.defined()) pixels_ = matrix(rows, shape_.pixels());
  if (purpose_ == Purpose::fit) targets_ = matrix(rows, 1);
}

std::int64_t Tile::floats_for(const Work& work, const Weights& weights) {
  std::int64_t floats = weights.sheets().back().outputs;
  std::int64_t positions = work.data.shape.height * work.data.shape.width;
  for (const Sheet& sheet : weights.sheets())
    floats += sheet.layer.convolves ? (sheet.inputs + sheet.outputs) * std::exchange(positions, positions / 4)
                                    : sheet.inputs + 1;
  return floats;
}

// With one number in and out, the CPU's vectors must run along the batch.
at::Tensor Tile::matrix(std::int64_t rows, std::int64_t columns) const {
  const at::TensorOptions options = weights_.flat().options();
  if (purpose_ == Purpose::fit && weights_.flat().is_cpu())
    return at::zeros({columns, pitch_for(std::max<std::int64_t>(rows, 2))}, options).narrow(1, 0, rows).t();
  return at::zeros({rows, pitch_for(columns)}, options).narrow(1, 0, columns);
}

// The inputs of the dense layer after a convolution, as images. PyTorch flattens them channel by channel.
at::Tensor Tile::flattened(std::size_t layer, std::int64_t rows) const {
  const at::Tensor& pooled = layers_[layer - 1].pooled;
  return layers_[layer]
      .inputs.narrow(0, 0, rows)
      .slice(1, 0, -1)
      .unflatten(1, {pooled.size(3), pooled.size(1), pooled.size(2)})
      .permute({0, 2, 3, 1});
}

void Tile::gather(Tasks& tasks, Lane& lane, Share rows) const {
  const auto fill = [&](const at::Tensor& source, const at::Tensor& buffer) {
    tasks.emplace_back([this, &lane, &source, rows, out = part_of(buffer, 0, rows)] {
      lane.kernels->gather({source, current_.batch.indexes, lane.first + rows.first}, out);
    });
  };
  fill(current_.batch.source.inputs, pixels_.defined() ? pixels_ : layers_.front().inputs.slice(1, 0, -1));
  if (targets_.defined()) fill(current_.batch.source.targets, targets_);
  if (!pixels_.defined()) return;
  tasks.emplace_back([from = part_of(pixels_, 0, rows)
                                 .unflatten(1, {shape_.channels, shape_.height, shape_.width})
                                 .permute({0, 2, 3, 1}),
                      to = without_frame(layers_.front().framed, rows.count)] { rearrange(from, to); });
}

void Tile::forward(Tasks& tasks, Lane& lane, std::size_t layer, Share rows,
                   std::optional<Share> outputs) const {
  const Sheet& sheet = weights_.sheets()[layer];
  const Buffers& own = layers_[layer];
  const at::Tensor weights = sheet.within(weights_.flat());
  const Finish finish = sheet.layer.activation == Activation::relu      ? Finish::relu
                        : sheet.layer.activation == Activation::sigmoid ? Finish::sigmoid
                                                                        : Finish::store;
  if (!sheet.layer.convolves) {
    const Share columns = outputs.value_or(Share{0, sheet.outputs});
    tasks.push_back(lane.kernels->product(part_of(own.inputs, 0, rows), part_of(weights, 1, columns),
                                          part_of(part_of(own.outputs, 0, rows), 1, columns), finish));
    return;
  }
  const at::Tensor patches = pixel_rows(own.inputs, own.framed, rows.count);
  const at::Tensor results = pixel_rows(own.outputs, own.framed, rows.count);
  const at::Tensor& next = layers_[layer + 1].framed;
  const at::Tensor pooled = next.defined() ? without_frame(next, rows.count) : part_of(own.pooled, 0, rows);
  tasks.emplace_back([framed = part_of(own.framed, 0, rows), patches] { unfold(framed, patches); });
  tasks.push_back(lane.kernels->product(patches, weights, results, finish));
  tasks.emplace_back([images = as_images(results, own.framed), pooled] { pool(images, pooled); });
  if (!next.defined())
    tasks.emplace_back([pooled, flat = flattened(layer + 1, rows.count)] { rearrange(pooled, flat); });
}

void Tile::loss(Tasks& tasks, Lane& lane, Share rows, bool adds) const {
  const at::Tensor outputs = part_of(layers_.back().outputs, 0, rows);
  if (purpose_ == Purpose::classify) {
    tasks.emplace_back([this, &lane, outputs, rows, adds] {
      cross_entropy(outputs, {current_.batch.source.targets, current_.batch.indexes, lane.first + rows.first},
                    {lane.loss, 1 / static_cast<double>(current_.count), adds});
    });
    return;
  }
  const at::Tensor targets =
      part_of(targets_.defined() ? targets_ : layers_.front().inputs.slice(1, 0, -1), 0, rows);
  const bool sigmoid = weights_.sheets().back().layer.activation == Activation::sigmoid;
  tasks.emplace_back([this, &lane, outputs, targets, sigmoid, adds] {
    lane.kernels->squared_error(outputs, targets, sigmoid,
                                {lane.loss, 1 / static_cast<double>(current_.count * outputs.size(1)), adds});
  });
}

void Tile::backward(Tasks& tasks, Lane& lane, std::size_t layer, std::int64_t rows, Share inputs,
                    const at::Tensor& gradient, bool adds) const {
  const Sheet& sheet = weights_.sheets()[layer];
  const Finish finish = adds ? Finish::add : Finish::store;
  if (sheet.layer.convolves) {
    convolve_backward(tasks, lane, layer, rows, gradient, finish);
    return;
  }
  const at::Tensor values = layers_[layer].inputs.narrow(0, 0, rows);
  const at::Tensor above = layers_[layer].outputs.narrow(0, 0, rows);
  tasks.push_back(lane.kernels->product(part_of(values, 1, inputs).t(), above, gradient, finish));
  inputs.count = std::min(inputs.count, sheet.inputs - inputs.first);
  if (layer == 0 || inputs.count == 0) return;
  const Layer before = weights_.sheets()[layer - 1].layer;
  TORCH_INTERNAL_ASSERT(before.activation == Activation::relu);
  tasks.push_back(lane.kernels->product(above, part_of(sheet.within(weights_.flat()), 0, inputs).t(),
                                        part_of(values, 1, inputs),
                                        before.convolves ? Finish::store : Finish::mask));
  if (before.convolves)
    tasks.emplace_back(
        [flat = flattened(layer, rows), pooled = layers_[layer - 1].pooled] { rearrange(flat, pooled); });
}

void Tile::convolve_backward(Tasks& tasks, Lane& lane, std::size_t layer, std::int64_t rows,
                             const at::Tensor& gradient, Finish finish) const {
  const Buffers& own = layers_[layer];
  const at::Tensor patches = pixel_rows(own.inputs, own.framed, rows);
  const at::Tensor results = pixel_rows(own.outputs, own.framed, rows);
  const at::Tensor& next = layers_[layer + 1].framed_gradient;
  tasks.emplace_back([above = next.defined() ? without_frame(next, rows) : own.pooled.narrow(0, 0, rows),
                      images = as_images(results, own.framed)] { unpool(above, images); });
  tasks.push_back(lane.kernels->product(patches.t(), results, gradient, finish));
  if (layer == 0) return;
  const at::Tensor weights = weights_.sheets()[layer].within(weights_.flat());
  tasks.push_back(
      lane.kernels->product(results, weights.slice(0, 0, -1).t(), patches.slice(1, 0, -1), Finish::store));
  tasks.emplace_back([patches, framed = own.framed_gradient.narrow(0, 0, rows)] { fold(patches, framed); });
}

}  // namespace breakeven::planned
