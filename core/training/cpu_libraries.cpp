#include "core/training/cpu_libraries.h"

#include <ATen/native/ConvUtils.h>

#include "core/platform/system.h"
#include "core/training/libtorch.h"

namespace breakeven {
namespace {

auto* accelerate_switch() {
  static auto* const function = reinterpret_cast<int (*)(unsigned)>(os::loaded_function("BLASSetThreading"));
  return function;
}

bool convolves_with_nnpack(const Loop& loop) {
  const Work& work = loop.work();
  const at::Tensor weights = loop.replicas().front().front().detach();
  if (weights.dim() != 4 || work.plan.precision == Precision::bf16 || work.plan.precision == Precision::fp16)
    return false;
  const at::Tensor input =
      at::empty({}).expand({work.batch, weights.size(1), work.data.shape.height, work.data.shape.width});
  const std::vector<c10::SymInt> ones{1, 1};
  const std::vector<c10::SymInt> zeros{0, 0};
  return at::native::select_conv_backend(input, weights, {}, ones, ones, ones, false, zeros, 1, {}) ==
         at::native::ConvBackend::NnpackSpatial;
}

}  // namespace

std::string blas_name() {
  if (at::hasMKL()) return "MKL";
  for (const char* library : {"libblas.so.3", "libblas.3.dylib", "libblas.dll"}) {
    if (os::library_function(library, "openblas_get_config") != nullptr) return "OpenBLAS";
  }
#ifdef __APPLE__
  return "Accelerate";
#else
  return contains(at::show_config(), "BLAS_INFO=open") ? "OpenBLAS" : "generic BLAS";
#endif
}

void limit_accelerate(int threads) {
  constexpr unsigned automatic = 0;
  constexpr unsigned single = 1;
  if (auto* set = accelerate_switch()) set(threads == 1 ? single : automatic);
}

Facts cpu_library_facts(const Loop& loop, int threads) {
  static const bool accelerate = blas_name() == "Accelerate";
  Facts facts;
  if (accelerate && (loop.work().plan.step != Step::planned || accelerate_switch() == nullptr))
    facts[fact::blas_threads] = threads == 1 && accelerate_switch() != nullptr ? "1" : fact::automatic;
  if (loop.work().plan.step == Step::planned) {
    facts[fact::products] = (planned::has_onednn() ? "oneDNN, " : "") + blas_name();
  } else if (convolves_with_nnpack(loop)) {
    facts[fact::convolution] = fact::nnpack;
  }
  return facts;
}

}  // namespace breakeven
