#pragma once

#include <functional>

#include "core/training/model.h"

namespace breakeven {

// Puts something back as it was when the bookmark was made, in the memory that it has.
using Bookmark = std::function<void()>;

// Undefined tensors are passed over.
inline Bookmark bookmark_of(Tensors tensors) {
  std::erase_if(tensors, [](const at::Tensor& tensor) { return !tensor.defined(); });
  Tensors copies;
  for (const at::Tensor& tensor : tensors) copies.push_back(tensor.clone());
  return [tensors, copies] {
    for (std::size_t i = 0; i < tensors.size(); ++i) tensors[i].copy_(copies[i]);
  };
}

}  // namespace breakeven
