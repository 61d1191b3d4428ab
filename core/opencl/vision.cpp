// What the networks for images add: convolution as matrix products, pooling, and the classifier's loss.
#include "core/opencl/kernel.h"
#include "core/opencl/operators.h"

namespace breakeven::opencl {
namespace {

using at::IntArrayRef;
using at::Tensor;
using MaybeTensor = const std::optional<Tensor>&;

bool all_are(IntArrayRef values, std::int64_t wanted) {
  return std::ranges::all_of(values, [&](std::int64_t value) { return value == wanted; });
}

// Square filters, padded so that with stride 1 the output has the input's size.
void check_convolution(const Tensor& weight, IntArrayRef stride, IntArrayRef padding, IntArrayRef dilation,
                       bool transposed, std::int64_t groups) {
  TORCH_CHECK_NOT_IMPLEMENTED(weight.dim() == 4 && weight.size(2) == weight.size(3) &&
                                  weight.size(2) % 2 == 1 && all_are(padding, weight.size(2) / 2) &&
                                  all_are(stride, stride[0]) && all_are(dilation, 1) && !transposed &&
                                  groups == 1,
                              "OpenCL has only 2-D convolutions that are padded by half their filter");
}

Kernel image_kernel(const Tensor& images, std::int64_t side) {
  Kernel kernel(images);
  kernel.tensor("images", images)
      .number("channels", images.size(1))
      .number("height", images.size(2))
      .number("width", images.size(3))
      .number("side", side);
  return kernel;
}

std::int64_t outputs_along(const Tensor& images, int dimension, std::int64_t stride) {
  return ((images.size(dimension) - 1) / stride) + 1;
}

Kernel filter_kernel(const Tensor& images, const Tensor& rows, std::int64_t side, std::int64_t stride) {
  Kernel kernel = image_kernel(images, side);
  kernel.tensor("rows", rows)
      .number("down", outputs_along(images, 2, stride))
      .number("across", outputs_along(images, 3, stride));
  return kernel;
}

// One row for each output position, holding the values under the filter there.
Tensor unfold(const Tensor& input, std::int64_t side, std::int64_t stride) {
  const Tensor images = input.contiguous();
  const Tensor rows =
      at::empty({input.size(0) * outputs_along(input, 2, stride) * outputs_along(input, 3, stride),
                 input.size(1) * side * side},
                input.options());
  filter_kernel(images, rows, side, stride).number("stride", stride).run(rows.numel() / (side * side), R"(
      const uint channel = i % channels, position = i / channels;
      const uint x = position % across * stride - side / 2, y = position / across % down * stride - side / 2;
      images += (position / across / down * channels + channel) * height * width;
      rows += i * side * side;
      for (uint dy = 0; dy < side; ++dy)  // left of or above the image, the unsigned sums wrap to large values
        for (uint dx = 0; dx < side; ++dx)
          *rows++ = y + dy < height && x + dx < width ? images[(y + dy) * width + x + dx] : 0;)");
  return rows;
}

// The reverse: each pixel gathers from the rows that it appeared in. A constant stride spares the divisions.
Tensor fold(const Tensor& rows, const Tensor& like, std::int64_t side, std::int64_t stride) {
  const Tensor images = at::empty(like.sizes(), like.options());
  filter_kernel(images, rows, side, stride)
      .run(images.numel(), "const uint stride = " + std::to_string(stride) + R"(;
      const uint x = i % width + side / 2, y = i / width % height + side / 2;
      const uint channel = i / width / height % channels, image = i / width / height / channels;
      float total = 0;
      for (uint dy = y % stride; dy < side; dy += stride)
        for (uint dx = x % stride; dx < side; dx += stride) {
          const uint row = (y - dy) / stride, column = (x - dx) / stride;
          if (row < down && column < across)
            total += rows[((((image * down + row) * across + column) * channels + channel) * side + dy) * side + dx];
        }
      images[i] = total;)");
  return images;
}

Tensor convolution(const Tensor& input, const Tensor& weight, MaybeTensor bias, IntArrayRef stride,
                   IntArrayRef padding, IntArrayRef dilation, bool transposed, IntArrayRef /*output_padding*/,
                   std::int64_t groups) {
  check_convolution(weight, stride, padding, dilation, transposed, groups);
  const Tensor rows = at::linear(unfold(input, weight.size(2), stride[0]), weight.flatten(1), bias);
  return rows.view({input.size(0), outputs_along(input, 2, stride[0]), -1, weight.size(0)})
      .permute({0, 3, 1, 2})
      .contiguous();
}

std::tuple<Tensor, Tensor, Tensor> convolution_backward(const Tensor& gradient, const Tensor& input,
                                                        const Tensor& weight, IntArrayRef stride,
                                                        IntArrayRef padding, IntArrayRef dilation,
                                                        bool transposed, IntArrayRef /*output_padding*/,
                                                        std::int64_t groups, std::array<bool, 3> wanted) {
  check_convolution(weight, stride, padding, dilation, transposed, groups);
  const std::int64_t side = weight.size(2);
  const Tensor rows = gradient.permute({0, 2, 3, 1}).contiguous().view({-1, weight.size(0)});
  return {wanted[0] ? fold(rows.mm(weight.flatten(1)), input, side, stride[0]) : Tensor(),
          wanted[1] ? rows.t().mm(unfold(input, side, stride[0])).view(weight.sizes()) : Tensor(),
          wanted[2] ? rows.sum(0) : Tensor()};
}

std::tuple<Tensor, Tensor> max_pool(const Tensor& input, IntArrayRef size, IntArrayRef stride,
                                    IntArrayRef padding, IntArrayRef dilation, bool ceil) {
  const std::int64_t side = size[0];
  TORCH_CHECK_NOT_IMPLEMENTED(input.dim() == 4 && all_are(size, side) && all_are(stride, side) &&
                                  all_are(padding, 0) && all_are(dilation, 1) && !ceil,
                              "OpenCL pools over square tiles only");
  const Tensor images = input.contiguous();
  const Tensor out =
      at::empty({input.size(0), input.size(1), input.size(2) / side, input.size(3) / side}, input.options());
  const Tensor places = at::empty(out.sizes(), input.options().dtype(at::kLong));
  image_kernel(images, side).tensor("out", out).tensor("places", places).run(out.numel(), R"(
      const uint across = width / side, down = height / side;
      const uint corner = i / across % down * side * width + i % across * side;
      images += i / across / down * height * width;
      uint best = corner;
      for (uint dy = 0; dy < side; ++dy)
        for (uint dx = 0; dx < side; ++dx) {
          const uint place = corner + dy * width + dx;
          if (images[place] > images[best] || isnan(images[place])) best = place;
        }
      out[i] = images[best];
      places[i] = best;)");
  return {out, places};
}

Tensor max_pool_backward(const Tensor& gradient, const Tensor& input, IntArrayRef size,
                         IntArrayRef /*stride*/, IntArrayRef /*padding*/, IntArrayRef /*dilation*/,
                         bool /*ceil*/, const Tensor& places) {
  const Tensor images = at::zeros(input.sizes(), input.options());
  const Tensor dense = gradient.contiguous();
  image_kernel(images, size[0])
      .tensor("gradient", dense)
      .tensor("places", places)
      .run(dense.numel(),
           "images[i / (width / side) / (height / side) * height * width + places[i]] = gradient[i];");
  return images;
}

Kernel row_kernel(const Tensor& out, const Tensor& scores) {
  Kernel kernel(out);
  kernel.tensor("out", out).tensor("scores", scores).number("classes", scores.size(-1));
  return kernel;
}

// `result` is an expression of the score less the row's largest, and of the sum of their exponentials.
Tensor along_rows(const Tensor& input, std::int64_t dimension, const std::string& result) {
  TORCH_CHECK_NOT_IMPLEMENTED(at::maybe_wrap_dim(dimension, input.dim()) == input.dim() - 1,
                              "OpenCL's softmax runs along rows only");
  const Tensor scores = input.contiguous();
  const Tensor out = at::empty_like(scores);
  row_kernel(out, scores).run(scores.numel() / scores.size(-1), R"(
      scores += i * classes;
      float top = scores[0], total = 0;
      for (uint c = 1; c < classes; ++c) top = fmax(top, scores[c]);
      for (uint c = 0; c < classes; ++c) total += exp(scores[c] - top);
      for (uint c = 0; c < classes; ++c) {
        const float score = scores[c] - top;
        out[i * classes + c] = )" + result + "; }");
  return out;
}

Tensor softmax_backward(const Tensor& gradient, const Tensor& output, std::int64_t /*dimension*/,
                        at::ScalarType /*type*/) {
  return mapped("(a - c) * b", {gradient, output, (gradient * output).sum(-1, true)});
}

Tensor log_softmax_backward(const Tensor& gradient, const Tensor& output, std::int64_t /*dimension*/,
                            at::ScalarType /*type*/) {
  return mapped("a - exp(b) * c", {gradient, output, gradient.sum(-1, true)});
}

// A label out of range gives NaN, which the agreement check reports.
std::tuple<Tensor, Tensor> nll_loss(const Tensor& input, const Tensor& target, MaybeTensor weight,
                                    std::int64_t reduction, std::int64_t /*ignored*/) {
  TORCH_CHECK_NOT_IMPLEMENTED(
      input.dim() == 2 && !(weight && weight->defined()) && reduction == at::Reduction::Mean,
      "OpenCL has only the unweighted mean of the negative log-likelihood");
  const Tensor scores = input.contiguous();
  const Tensor labels = target.contiguous();
  const Tensor terms = at::empty({input.size(0)}, input.options());
  row_kernel(terms, scores)
      .tensor("labels", labels)
      .run(terms.numel(),
           "out[i] = labels[i] >= 0 && labels[i] < classes ? -scores[i * classes + labels[i]] : NAN;");
  return {terms.sum() / terms.numel(), at::full({}, terms.numel(), input.options())};
}

Tensor nll_loss_backward(const Tensor& gradient, const Tensor& input, const Tensor& target,
                         MaybeTensor /*weight*/, std::int64_t /*reduction*/, std::int64_t /*ignored*/,
                         const Tensor& rows) {
  const Tensor labels = target.contiguous();
  const Tensor out = at::empty(input.sizes(), input.options());
  row_kernel(out, input)
      .tensor("labels", labels)
      .tensor("gradient", gradient)
      .tensor("rows", rows)
      .run(out.numel(), "out[i] = labels[i / classes] == i % classes ? -gradient[0] / rows[0] : 0;");
  return out;
}

}  // namespace

void register_vision(torch::Library& library) {
  library.impl("convolution_overrideable", convolution);
  library.impl("convolution_backward_overrideable", convolution_backward);
  library.impl("max_pool2d_with_indices", max_pool);
  library.impl("max_pool2d_with_indices_backward", max_pool_backward);
  library.impl("_log_softmax", [](const Tensor& input, std::int64_t dimension, bool /*widen*/) {
    return along_rows(input, dimension, "score - log(total)");
  });
  library.impl("_softmax", [](const Tensor& input, std::int64_t dimension, bool /*widen*/) {
    return along_rows(input, dimension, "exp(score) / total");
  });
  library.impl("_softmax_backward_data", softmax_backward);
  library.impl("_log_softmax_backward_data", log_softmax_backward);
  library.impl("nll_loss_forward", nll_loss);
  library.impl("nll_loss_backward", nll_loss_backward);
}

}  // namespace breakeven::opencl
