#include <algorithm>
#include <array>
#include <barrier>
#include <cstring>
#include <numeric>
#include <thread>
#include <utility>

#include "core/basics/control.h"
#include "core/platform/system.h"

#if defined(__x86_64__) || defined(_M_X64)
#include <immintrin.h>
#define BREAKEVEN_X86
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

#ifdef _MSC_VER
#include <intrin.h>
#define BREAKEVEN_TARGET(features)
#else
#define BREAKEVEN_TARGET(features) __attribute__((target(features)))
#endif

// Sums that do not wait for each other, each in a register: enough to fill every pipe of any core. Arm has
// four pipes of four cycles, and x86 has two of up to five but only 16 registers before AVX-512.
#define BREAKEVEN_SUMS(EACH) \
  EACH(1) EACH(2) EACH(3) EACH(4) EACH(5) EACH(6) EACH(7) EACH(8) EACH(9) EACH(10) EACH(11) EACH(12)
#define BREAKEVEN_MORE_SUMS(EACH) \
  BREAKEVEN_SUMS(EACH) EACH(13) EACH(14) EACH(15) EACH(16) EACH(17) EACH(18) EACH(19) EACH(20)
#define BREAKEVEN_START(n) auto sum##n = spread(seed * (n));
#define BREAKEVEN_TURN(n) sum##n = BREAKEVEN_MULTIPLY_ADD(sum##n);
#define BREAKEVEN_TOTAL(n) total = add(total, sum##n), ++sums;
// Gives the operations done. `spread` and `add` stand for a kind of vector's own functions.
#define BREAKEVEN_BURST(SUMS)                \
  const float seed = unforeseeable;          \
  const auto factor = spread(seed);          \
  const auto term = spread(2 * seed);        \
  SUMS(BREAKEVEN_START)                      \
  for (int turn = 0; turn < turns; ++turn) { \
    SUMS(BREAKEVEN_TURN)                     \
  }                                          \
  auto total = term;                         \
  double sums = 0;                           \
  SUMS(BREAKEVEN_TOTAL)                      \
  std::memcpy(sink, &total, sizeof total);   \
  return 2 * sums * turns * static_cast<double>(sizeof total) / sizeof(float);

namespace breakeven::os {
namespace {

constexpr int turns = 50'000;
const volatile float unforeseeable = 0.5F;
using Burst = double (*)(void* sink);

// NOLINTBEGIN(portability-simd-intrinsics)
#ifdef BREAKEVEN_X86

#define spread _mm512_set1_ps
#define add _mm512_add_ps
#define BREAKEVEN_MULTIPLY_ADD(sum) _mm512_fmadd_ps(sum, factor, term)
BREAKEVEN_TARGET("avx512f")
double burst_of_16(void* sink){BREAKEVEN_BURST(BREAKEVEN_MORE_SUMS)}
#undef spread
#undef add
#undef BREAKEVEN_MULTIPLY_ADD

#define spread _mm256_set1_ps
#define add _mm256_add_ps
#define BREAKEVEN_MULTIPLY_ADD(sum) _mm256_fmadd_ps(sum, factor, term)
BREAKEVEN_TARGET("avx,fma") double burst_of_8(void* sink){BREAKEVEN_BURST(BREAKEVEN_SUMS)}

// Nothing for a processor that has no fused multiply-add.
Burst widest_burst() {
#ifdef _MSC_VER
  int found[4];
  __cpuid(found, 1);
  const bool fused =
      (found[2] & (1 << 12)) != 0 && (found[2] & (1 << 27)) != 0 && (_xgetbv(0) & 0x06) == 0x06;
  __cpuidex(found, 7, 0);
  const bool wide = fused && (found[1] & (1 << 16)) != 0 && (_xgetbv(0) & 0xE0) == 0xE0;
#else
  const bool fused = __builtin_cpu_supports("fma");
  const bool wide = __builtin_cpu_supports("avx512f");
#endif
  return wide ? burst_of_16 : fused ? burst_of_8 : nullptr;
}

#elif defined(__aarch64__)

#define spread vdupq_n_f32
#define add vaddq_f32
#define BREAKEVEN_MULTIPLY_ADD(sum) vfmaq_f32(sum, factor, term)
double burst_of_4(void* sink){BREAKEVEN_BURST(BREAKEVEN_MORE_SUMS)} Burst widest_burst() {
  return burst_of_4;
}

#else
Burst widest_burst() { return nullptr; }
#endif
// NOLINTEND(portability-simd-intrinsics)
#undef spread
#undef add

}  // namespace

// All work for the same stretch of time, so that slower cores add what they can. Other programs can only
// lower the figure, so the best of a few stretches counts.
std::optional<double> multiply_add_gflops(int threads) {
  const Burst volatile burst = widest_burst();
  if (burst == nullptr) return std::nullopt;
  constexpr std::size_t stretches = 6;
  threads = std::clamp(threads, 1, cpu_threads());
  std::vector<double> operations(threads);
  std::vector<double> rates;
  double start = steady_seconds();
  std::barrier together(threads, [&]() noexcept {
    const double now = steady_seconds();
    const double seconds = now - std::exchange(start, now);
    rates.push_back(std::reduce(operations.begin(), operations.end()) / seconds / 1e9);
  });
  const auto work = [&](int thread) {
    std::array<float, 16> sink{};
    for (std::size_t stretch = 0; stretch < stretches; ++stretch) {
      double done = 0;
      while (steady_seconds() < start + 0.015) done += burst(sink.data());
      operations[thread] = done;
      together.arrive_and_wait();
    }
  };
  rates.reserve(stretches);
  std::vector<std::thread> team;
  for (int thread = 1; thread < threads; ++thread) team.emplace_back(work, thread);
  work(0);
  for (std::thread& thread : team) thread.join();
  return std::ranges::max(rates);
}

}  // namespace breakeven::os
