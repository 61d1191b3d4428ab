#pragma once

#include "core/protocol/engine.h"
#include "core/training/model.h"

namespace breakeven {

// The samples of one step.
struct Selection {
  at::Tensor order;  // the whole epoch's
  std::int64_t epoch = 0;
  std::int64_t first = 0;
  std::int64_t count = 0;
};

// Each epoch's order is the next randperm of a generator of its own, so that plain PyTorch can repeat it.
class Order {
 public:
  Order(std::int64_t samples, std::int64_t batch, std::int64_t seed, std::int64_t first_step);
  Selection next();
  // With a generator of its own, which a plain copy would share.
  [[nodiscard]] Order clone() const;

 private:
  std::int64_t samples_;
  std::int64_t batch_;
  at::Generator generator_;
  Selection next_;
};

// A job's training data on the host.
class Samples {
 public:
  // Draws the regression's noise from the global generator.
  explicit Samples(const Work& work);

  // Fetches and converts each image and stacks them, as tutorials do. Safe from several threads.
  [[nodiscard]] Batch assemble(const Selection& selection) const;
  // The whole set as floats on a device.
  [[nodiscard]] Batch upload(at::Device device) const;
  [[nodiscard]] const Batch& points() const { return whole_; }

 private:
  Work work_;
  Batch whole_;  // bytes for images, floats for points, whole numbers for text
};

// Shares the tensor's memory.
at::Tensor view_of(const Tensor& tensor);

struct Share {
  std::int64_t first = 0;
  std::int64_t count = 0;
};
// Part `index` of `rows` split among `parts`, the earlier ones taking what is left over.
Share share_of(std::int64_t rows, std::size_t index, std::size_t parts);

// Applies a function to a batch's inputs, and to its targets if it has any.
Batch each(const Batch& batch, const std::function<at::Tensor(const at::Tensor&)>& function);

}  // namespace breakeven
