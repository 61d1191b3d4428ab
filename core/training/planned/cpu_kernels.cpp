// Plain loops, which the compiler vectorises.
#include <ATen/ops/from_blob.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <span>

#include "core/training/planned/cpu_products.h"

namespace breakeven::planned {
namespace {

bool lies_by_columns(const at::Tensor& matrix) { return matrix.stride(0) == 1 && matrix.stride(1) != 1; }

// A matrix as runs of neighbouring floats.
struct Runs {
  explicit Runs(const at::Tensor& matrix, bool by_columns)
      : data(matrix.data_ptr<float>()),
        count(matrix.size(by_columns ? 1 : 0)),
        length(matrix.size(by_columns ? 0 : 1)),
        pitch(matrix.stride(by_columns ? 1 : 0)) {}
  float* operator[](std::int64_t run) const { return data + (run * pitch); }

  float* data;
  std::int64_t count;
  std::int64_t length;
  std::int64_t pitch;
};

void keep_where_positive(const float* values, const Runs& out) {
  const std::int64_t length = out.length;
  for (std::int64_t run = 0; run < out.count; ++run, values += length) {
    float* line = out[run];
    for (std::int64_t i = 0; i < length; ++i) {
      const float value = values[i];
      line[i] = line[i] > 0 ? value : 0;
    }
  }
}

// Sixteen sums side by side, since a compiler may not reorder one.
template <bool sigmoid>
double error_of_run(float* __restrict outputs, const float* __restrict targets, std::int64_t length,
                    float slope) {
  constexpr std::int64_t lanes = 16;
  std::array<float, lanes> sums{};
  const auto take = [&](std::int64_t at, std::int64_t lane) {
    const float output = outputs[at];
    const float error = output - targets[at];
    sums[lane] += error * error;
    outputs[at] = sigmoid ? slope * error * (1 - output) * output : slope * error;
  };
  std::int64_t done = 0;
  for (; done + lanes <= length; done += lanes) {
    for (std::int64_t lane = 0; lane < lanes; ++lane) take(done + lane, lane);
  }
  for (; done < length; ++done) take(done, 0);
  return std::accumulate(sums.begin(), sums.end(), 0.0);
}

void book(const LossShare& loss, double sum) {
  float& total = *loss.total.data_ptr<float>();
  total = static_cast<float>((loss.adds ? total : 0) + (sum * loss.scale));
}

const std::int64_t* indexes_of(const Rows& rows) {
  return rows.indexes.defined() ? rows.indexes.const_data_ptr<std::int64_t>() + rows.first : nullptr;
}

class CpuKernels final : public Kernels {
 public:
  Task product(const at::Tensor& a, const at::Tensor& b, const at::Tensor& c, Finish finish) override {
    return lies_by_columns(c) ? by_rows(b.t(), a.t(), c.t(), finish) : by_rows(a, b, c, finish);
  }

  void gather(const Rows& rows, const at::Tensor& out) override {
    const Runs to(out, false);
    const auto* from = rows.source.const_data_ptr<float>();
    const std::int64_t* indexes = indexes_of(rows);
    if (indexes == nullptr && to.pitch == to.length) {
      std::copy_n(from + (rows.first * to.length), to.count * to.length, to.data);
      return;
    }
    for (std::int64_t i = 0; i < to.count; ++i) {
      const float* row = from + ((indexes != nullptr ? indexes[i] : rows.first + i) * to.length);
      to.length == 1 ? void(*to[i] = *row) : void(std::copy_n(row, to.length, to[i]));
    }
  }

  void squared_error(const at::Tensor& outputs, const at::Tensor& targets, bool sigmoid,
                     const LossShare& loss) override {
    const Runs out(outputs, lies_by_columns(outputs));
    const Runs wanted(targets, lies_by_columns(outputs));
    const auto slope = static_cast<float>(2 * loss.scale);
    double sum = 0;
    for (std::int64_t run = 0; run < out.count; ++run)
      sum += (sigmoid ? error_of_run<true> : error_of_run<false>)(out[run], wanted[run], out.length, slope);
    book(loss, sum);
  }

 private:
  Task by_rows(const at::Tensor& a, const at::Tensor& b, const at::Tensor& c, Finish finish) {
    if (finish != Finish::mask)
      return cpu_product(a, b, c, finish, workspace_, [place = c.data_ptr()] { return place; });
    unmasked_.need(c.numel() * sizeof(float));
    const Task multiply = cpu_product(a, b, at::from_blob(c.data_ptr(), c.sizes()), Finish::store, workspace_,
                                      [this] { return unmasked_.get(); });
    return [this, multiply, out = Runs(c, false)] {
      multiply();
      keep_where_positive(static_cast<const float*>(unmasked_.get()), out);
    };
  }

  Scratch workspace_;
  Scratch unmasked_;
};

}  // namespace

std::unique_ptr<Kernels> make_cpu_kernels() { return std::make_unique<CpuKernels>(); }

void cross_entropy(const at::Tensor& outputs, const Rows& labels, const LossShare& loss) {
  const Runs scores(outputs, false);
  const std::int64_t* indexes = indexes_of(labels);
  double sum = 0;
  for (std::int64_t i = 0; i < scores.count; ++i) {
    const std::span row(scores[i], scores.length);
    const std::int64_t label =
        labels.source.const_data_ptr<std::int64_t>()[indexes != nullptr ? indexes[i] : labels.first + i];
    const float top = std::ranges::max(row);
    const float own = row[label] - top;
    float total = 0;
    for (float& score : row) total += score = std::exp(score - top);
    sum += std::log(total) - own;
    for (float& score : row) score /= total;
    row[label] -= 1;
    for (float& score : row) score *= static_cast<float>(loss.scale);
  }
  book(loss, sum);
}

}  // namespace breakeven::planned
