#pragma once

#include "core/basics/names.h"

namespace breakeven {

// How a step is carried out: operator by operator, planned once on fixed buffers, replayed as a CUDA graph,
// or through torch.compile.
enum class Step : std::uint8_t { autograd, planned, graph, compiled };
inline Names names_of(Step /*tag*/) { return {"autograd", "planned", "graph", "compiled"}; }

}  // namespace breakeven
