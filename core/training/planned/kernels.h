#pragma once

#include <ATen/core/Tensor.h>

#include <functional>
#include <memory>

// What a planned step is made of. Tensors are matrices of floats with a stride of 1 one way or the other, and
// results go into tensors that are there already.
namespace breakeven::planned {

using Task = std::function<void()>;

// What becomes of a × b. `mask` stores it where c was positive and 0 elsewhere, which is ReLU's derivative.
enum class Finish : std::uint8_t { store, add, relu, sigmoid, mask };

// Rows `first` onwards of a batch: those of `source` that `indexes` names, or without any its own.
struct Rows {
  const at::Tensor& source;
  const at::Tensor& indexes;
  std::int64_t first = 0;
};

// A part of the batch's loss, times `scale`, goes to `total`.
struct LossShare {
  const at::Tensor& total;
  double scale = 1;
  bool adds = false;
};

// Each thread has its own.
class Kernels {
 public:
  Kernels() = default;
  Kernels(const Kernels&) = delete;
  Kernels& operator=(const Kernels&) = delete;
  virtual ~Kernels() = default;

  // Chooses the kernel now, which may overwrite c. The task must not outlive this.
  virtual Task product(const at::Tensor& a, const at::Tensor& b, const at::Tensor& c, Finish finish) = 0;
  virtual void gather(const Rows& rows, const at::Tensor& out) = 0;
  // Replaces the outputs with the loss's gradient, taken back through the sigmoid that made them, if one did.
  virtual void squared_error(const at::Tensor& outputs, const at::Tensor& targets, bool sigmoid,
                             const LossShare& loss) = 0;
};

std::unique_ptr<Kernels> make_cpu_kernels();
// The OpenCL room puts its own here.
std::function<std::unique_ptr<Kernels>()>& device_kernels();

// The CPU alone has this one. It too replaces the outputs with their gradient.
void cross_entropy(const at::Tensor& outputs, const Rows& labels, const LossShare& loss);

}  // namespace breakeven::planned
