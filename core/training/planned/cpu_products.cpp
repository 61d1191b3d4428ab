#include "core/training/planned/cpu_products.h"

#include <map>
#include <mutex>

#include "core/basics/control.h"
#include "core/training/libtorch.h"

#ifdef BREAKEVEN_HAS_ONEDNN
#include <oneapi/dnnl/dnnl.hpp>
#endif

namespace breakeven::planned {

void* Scratch::get() {
  if (!bytes_.defined() || bytes_.numel() < needed_) {
    bytes_.reset();
    bytes_ = at::empty({needed_}, at::kByte);
  }
  return bytes_.data_ptr();
}

Task blas_product(const at::Tensor& a, const at::Tensor& b, const at::Tensor& c, Finish finish,
                  const std::function<void*()>& place) {
  return [a, b, out = c, finish, place]() mutable {
    if (out.data_ptr() != place()) out = at::from_blob(place(), out.sizes(), out.strides());
    out.addmm_(a, b, finish == Finish::add ? 1 : 0);
    if (finish == Finish::relu) out.relu_();
    if (finish == Finish::sigmoid) out.sigmoid_();
  };
}

#ifdef BREAKEVEN_HAS_ONEDNN

namespace {

// oneDNN picks its slow reference code for strides that it does not expect, as those of a dimension of 1 can
// be.
dnnl::memory::desc layout_of(const at::Tensor& matrix) {
  const std::int64_t rows = matrix.size(0);
  const std::int64_t columns = matrix.size(1);
  dnnl::memory::dims strides{matrix.stride(0), matrix.stride(1)};
  if (rows == 1) strides[0] = strides[1] == 1 ? columns : 1;
  if (columns == 1) strides[1] = 1;
  return {{rows, columns}, dnnl::memory::data_type::f32, strides};
}

Task onednn_product(const at::Tensor& a, const at::Tensor& b, const at::Tensor& c, Finish finish,
                    Scratch& scratch, const std::function<void*()>& place) {
  static const auto* const engine = new dnnl::engine(dnnl::engine::kind::cpu, 0);  // outlives every task
  dnnl::post_ops after;
  if (finish == Finish::add) after.append_sum();
  if (finish == Finish::relu) after.append_eltwise(dnnl::algorithm::eltwise_relu, 0, 0);
  if (finish == Finish::sigmoid) after.append_eltwise(dnnl::algorithm::eltwise_logistic, 0, 0);
  dnnl::primitive_attr attributes;
  attributes.set_post_ops(after);
  attributes.set_fpmath_mode(dnnl::fpmath_mode::strict);
  attributes.set_scratchpad_mode(dnnl::scratchpad_mode::user);
  const dnnl::matmul::primitive_desc chosen(*engine, layout_of(a), layout_of(b), layout_of(c), attributes,
                                            true);
  if (!chosen || std::string_view(chosen.impl_info_str()).starts_with("ref")) return {};
  scratch.need(chosen.scratchpad_desc().get_size());
  const dnnl::memory result(layout_of(c), *engine, nullptr);
  const dnnl::memory spare(chosen.scratchpad_desc(), *engine, nullptr);
  const std::unordered_map<int, dnnl::memory> arguments{
      {DNNL_ARG_SRC, {layout_of(a), *engine, a.data_ptr()}},
      {DNNL_ARG_WEIGHTS, {layout_of(b), *engine, b.data_ptr()}},
      {DNNL_ARG_DST, result},
      {DNNL_ARG_SCRATCHPAD, spare}};
  return [product = dnnl::matmul(chosen), stream = dnnl::stream(*engine), arguments, result, spare, place,
          &scratch] {
    result.set_data_handle(place());
    spare.set_data_handle(scratch.get());
    product.execute(stream, arguments);
  };
}

// The least of a few runs, or one if it is long.
double seconds_of(const Task& task) {
  double least = HUGE_VAL;
  double spent = 0;
  for (int run = 0; run < 12 && spent < (run < 3 ? 0.01 : 0.001); ++run) {
    const double start = steady_seconds();
    task();
    const double seconds = steady_seconds() - start;
    least = std::min(least, seconds);
    spent += seconds;
  }
  return least;
}

}  // namespace

bool has_onednn() { return true; }

// Which library is ahead depends on the processor and the shape. A process keeps to its first choice, so that
// equal contenders round alike.
Task cpu_product(const at::Tensor& a, const at::Tensor& b, const at::Tensor& c, Finish finish,
                 Scratch& scratch, const std::function<void*()>& place) {
  static std::mutex mutex;
  static std::map<std::array<std::int64_t, 7>, bool> takes_blas;
  const std::array shape{a.size(0),
                         a.size(1),
                         b.size(1),
                         a.stride(1),
                         b.stride(1),
                         c.stride(0),
                         static_cast<std::int64_t>(finish)};
  Task blas = blas_product(a, b, c, finish, place);
  std::unique_lock lock(mutex);
  const bool known = takes_blas.contains(shape);
  if (known && takes_blas[shape]) return blas;
  lock.unlock();
  const Task onednn = onednn_product(a, b, c, finish, scratch, place);
  if (!onednn) return blas;
  const bool ahead = !known && 1.03 * seconds_of(blas) < seconds_of(onednn);
  lock.lock();
  return takes_blas.try_emplace(shape, ahead).first->second ? blas : onednn;
}

#else

bool has_onednn() { return false; }

Task cpu_product(const at::Tensor& a, const at::Tensor& b, const at::Tensor& c, Finish finish,
                 Scratch& /*scratch*/, const std::function<void*()>& place) {
  return blas_product(a, b, c, finish, place);
}

#endif

}  // namespace breakeven::planned
