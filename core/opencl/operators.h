#pragma once

#include "core/training/libtorch.h"

// Each file of operators registers its own. There is no fall-back to the CPU: any other operator fails by
// name.
namespace breakeven::opencl {

void register_storage(torch::Library& library);
void register_arithmetic(torch::Library& library);
void register_matrices(torch::Library& library);
void register_vision(torch::Library& library);
void register_normalization(torch::Library& library);
// Gives the planned step its kernels.
void register_planned();

// Sums a contiguous tensor, seen as outer × terms × inner, over its terms.
at::Tensor sum_middle(const at::Tensor& tensor, std::int64_t outer, std::int64_t terms, std::int64_t inner);

}  // namespace breakeven::opencl
