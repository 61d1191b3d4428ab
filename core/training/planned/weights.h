#pragma once

#include "core/training/bookmark.h"
#include "core/training/model.h"
#include "core/training/planned/kernels.h"

namespace breakeven::planned {

// The floats from one row to the next: whole cache lines, but no multiple of 2 kB, at which rows would evict
// each other.
std::int64_t pitch_for(std::int64_t columns);

// A layer as a matrix product. Its bias is one more row of the weights, which meets a column of ones in the
// inputs, so that the same products add it and find its gradient.
struct Sheet {
  Layer layer;
  std::int64_t inputs = 0;
  std::int64_t outputs = 0;
  std::int64_t offset = 0;  // in the flat tensor

  [[nodiscard]] std::int64_t pitch() const { return pitch_for(outputs); }
  // So many of its rows, at the start of a flat tensor.
  [[nodiscard]] at::Tensor rows_in(const at::Tensor& flat, std::int64_t rows) const;
  [[nodiscard]] at::Tensor within(const at::Tensor& flat) const {
    return rows_in(flat.slice(0, offset), inputs + 1);
  }
};

// All the parameters in one flat tensor, and the optimizer's state in two more.
class Weights {
 public:
  // Takes the parameters over, and leaves views of them in their place.
  Weights(const std::vector<Layer>& layers, Tensors& parameters, Algorithm algorithm);

  [[nodiscard]] const std::vector<Sheet>& sheets() const { return sheets_; }
  [[nodiscard]] const at::Tensor& flat() const { return flat_; }

  // Updates the stretch from `first` on that a flat gradient covers.
  Task update(std::int64_t first, const at::Tensor& gradient);
  void begin_step(double rate);
  void reset();
  Bookmark bookmark() { return bookmark_of({means_, squares_, steps_}); }

 private:
  std::vector<Sheet> sheets_;
  bool adam_;
  at::Tensor flat_;
  at::Tensor means_;
  at::Tensor squares_;
  at::Tensor steps_;
  double rate_ = 0;
};

}  // namespace breakeven::planned
