#include "core/training/planned/convolution.h"

#include <algorithm>
#include <array>

namespace breakeven::planned {
namespace {

struct Pixels {
  explicit Pixels(const at::Tensor& images)
      : data(images.data_ptr<float>()),
        count(images.size(0)),
        height(images.size(1)),
        width(images.size(2)),
        channels(images.size(3)),
        strides{images.stride(0), images.stride(1), images.stride(2), images.stride(3)} {}
  [[nodiscard]] float* at(std::int64_t image, std::int64_t y, std::int64_t x) const {
    return data + (image * strides[0]) + (y * strides[1]) + (x * strides[2]);
  }
  template <typename Visit>
  void each(std::int64_t margin, const Visit& visit) const {
    for (std::int64_t image = 0; image < count; ++image) {
      for (std::int64_t y = 0; y < height - margin; ++y) {
        for (std::int64_t x = 0; x < width - margin; ++x) visit(image, y, x);
      }
    }
  }

  float* data;
  std::int64_t count;
  std::int64_t height;
  std::int64_t width;
  std::int64_t channels;
  std::array<std::int64_t, 4> strides;
};

// Three pixels side by side are one run in the image and in the patch.
template <typename Visit>
void each_run(const at::Tensor& framed, const at::Tensor& patches, const Visit& visit) {
  const Pixels images(framed);
  const std::int64_t length = 3 * images.channels;
  const std::int64_t pitch = patches.stride(0);
  auto* patch = patches.data_ptr<float>();
  images.each(2, [&](std::int64_t image, std::int64_t y, std::int64_t x) {
    for (std::int64_t down = 0; down < 3; ++down)
      visit(images.at(image, y + down, x), patch + (down * length), length);
    patch += pitch;
  });
}

// As PyTorch's pool does, this passes on what is not a number.
float larger(float a, float b) { return b > a || b != b ? b : a; }

void route(const float* __restrict gradient, float* __restrict a, float* __restrict b, float* __restrict c,
           float* __restrict d, std::int64_t channels) {
  for (std::int64_t i = 0; i < channels; ++i) {
    const float top = std::max(std::max(a[i], b[i]), std::max(c[i], d[i]));
    float left = gradient[i];
    left = top > 0 ? left : 0;
    const auto claim = [&](float& value) {
      const bool first = value == top;
      value = first ? left : 0;
      left = first ? 0 : left;
    };
    claim(a[i]);
    claim(b[i]);
    claim(c[i]);
    d[i] = left;
  }
}

}  // namespace

void unfold(const at::Tensor& framed, const at::Tensor& patches) {
  if (framed.size(3) == 1) {
    each_run(framed, patches, [](const float* pixels, float* patch, std::int64_t) {
      for (int i = 0; i < 3; ++i) patch[i] = pixels[i];
    });
  } else {
    each_run(framed, patches, [](const float* pixels, float* patch, std::int64_t length) {
      std::copy_n(pixels, length, patch);
    });
  }
}

void fold(const at::Tensor& patches, const at::Tensor& framed) {
  std::fill_n(framed.data_ptr<float>(), framed.numel(), 0.0F);
  each_run(framed, patches, [](float* __restrict pixels, const float* __restrict patch, std::int64_t length) {
    for (std::int64_t i = 0; i < length; ++i) pixels[i] += patch[i];
  });
}

void pool(const at::Tensor& images, const at::Tensor& pooled) {
  const Pixels from(images);
  const Pixels to(pooled);
  to.each(0, [&](std::int64_t image, std::int64_t y, std::int64_t x) {
    const float* upper = from.at(image, 2 * y, 2 * x);
    const float* lower = upper + from.strides[1];
    const std::int64_t right = from.strides[2];
    float* __restrict out = to.at(image, y, x);
    for (std::int64_t i = 0; i < to.channels; ++i)
      out[i] = larger(larger(upper[i], upper[right + i]), larger(lower[i], lower[right + i]));
  });
}

void unpool(const at::Tensor& gradient, const at::Tensor& images) {
  const Pixels from(gradient);
  const Pixels to(images);
  from.each(0, [&](std::int64_t image, std::int64_t y, std::int64_t x) {
    float* upper = to.at(image, 2 * y, 2 * x);
    float* lower = upper + to.strides[1];
    route(from.at(image, y, x), upper, upper + to.strides[2], lower, lower + to.strides[2], to.channels);
  });
  if (to.height % 2 == 0 && to.width % 2 == 0) return;
  to.each(0, [&](std::int64_t image, std::int64_t y, std::int64_t x) {
    if (y >= 2 * from.height || x >= 2 * from.width) std::fill_n(to.at(image, y, x), to.channels, 0.0F);
  });
}

void rearrange(const at::Tensor& from, const at::Tensor& to) {
  const Pixels in(from);
  const Pixels out(to);
  in.each(0, [&](std::int64_t image, std::int64_t y, std::int64_t x) {
    const float* source = in.at(image, y, x);
    float* target = out.at(image, y, x);
    for (std::int64_t i = 0; i < in.channels; ++i) target[i * out.strides[3]] = source[i * in.strides[3]];
  });
}

}  // namespace breakeven::planned
