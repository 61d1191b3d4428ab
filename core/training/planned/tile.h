#pragma once

#include "core/training/feeder.h"
#include "core/training/planned/weights.h"

namespace breakeven::planned {

using Tasks = std::vector<Task>;

// What all tasks of the step in hand read.
struct Current {
  Picked batch;
  std::int64_t count = 0;
  const PhaseEnded* ended = nullptr;
};

// What one thread's tasks share.
struct Lane {
  std::unique_ptr<Kernels> kernels;
  at::Tensor loss;
  at::Tensor gradient;     // flat
  std::int64_t first = 0;  // of the batch's rows, where its tile now starts
};

// Each layer's inputs for some rows of a batch, and the tasks that work on them. On the way back, gradients
// take the place of the values that they belong to.
class Tile {
 public:
  Tile(const Work& work, const Weights& weights, const Current& current, std::int64_t rows);
  // Of one row.
  static std::int64_t floats_for(const Work& work, const Weights& weights);

  // These append the tasks for some of its rows, or some of a dense layer's outputs or inputs.
  void gather(Tasks& tasks, Lane& lane, Share rows) const;
  void forward(Tasks& tasks, Lane& lane, std::size_t layer, Share rows,
               std::optional<Share> outputs = {}) const;
  void loss(Tasks& tasks, Lane& lane, Share rows, bool adds) const;
  // The gradient of those rows of the sheet goes to `gradient`, and that of those inputs on to the layer
  // before.
  void backward(Tasks& tasks, Lane& lane, std::size_t layer, std::int64_t rows, Share inputs,
                const at::Tensor& gradient, bool adds) const;

 private:
  struct Buffers {
    at::Tensor inputs;  // with the column of ones; of a convolution, a row for each pixel
    at::Tensor outputs;
    // A convolution's images: what it takes, that one's gradient, and what it gives after the pool.
    at::Tensor framed;
    at::Tensor framed_gradient;
    at::Tensor pooled;
  };

  [[nodiscard]] at::Tensor matrix(std::int64_t rows, std::int64_t columns) const;
  [[nodiscard]] at::Tensor flattened(std::size_t layer, std::int64_t rows) const;
  void convolve_backward(Tasks& tasks, Lane& lane, std::size_t layer, std::int64_t rows,
                         const at::Tensor& gradient, Finish finish) const;

  const Weights& weights_;
  const Current& current_;
  Purpose purpose_;
  DataShape shape_;
  std::vector<Buffers> layers_;
  at::Tensor pixels_;  // of a batch that a convolution takes, as the data has them
  at::Tensor targets_;
};

}  // namespace breakeven::planned
