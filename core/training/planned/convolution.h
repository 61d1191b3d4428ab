#pragma once

#include <ATen/core/Tensor.h>

// What turns a convolution into matrix products, on the CPU. Images are count × height × width × channels,
// and a framed one has a pixel more on each side.
namespace breakeven::planned {

// Each pixel's 3×3 neighbourhood becomes a row.
void unfold(const at::Tensor& framed, const at::Tensor& patches);
// Its gradient: adds the rows up where they came from.
void fold(const at::Tensor& patches, const at::Tensor& framed);

void pool(const at::Tensor& images, const at::Tensor& pooled);
// Replaces the images, which ReLU made, with the gradient before it: that of each pool goes to its first
// maximum.
void unpool(const at::Tensor& gradient, const at::Tensor& images);

// Copies images between any two layouts.
void rearrange(const at::Tensor& from, const at::Tensor& to);

}  // namespace breakeven::planned
