#include "core/platform/system.h"

#if defined(_MSC_VER) && defined(_M_X64)
#include <intrin.h>
#elif defined(__x86_64__)
#include <cpuid.h>
#elif defined(__APPLE__)
#include <sys/sysctl.h>
#endif

#include <array>

namespace breakeven::os {

std::optional<HalfArithmetic> half_arithmetic() {
#if defined(__x86_64__) || defined(_M_X64)
  // One bit of CPUID's leaf 7, by its part and its register: 0 for EAX, 3 for EDX.
  const auto has = [](unsigned part, std::size_t index, unsigned bit) {
    std::array<unsigned, 4> registers{};
#ifdef _MSC_VER
    __cpuidex(reinterpret_cast<int*>(registers.data()), 7, static_cast<int>(part));
#else
    __get_cpuid_count(7, part, registers.data(), &registers[1], &registers[2], &registers[3]);
#endif
    return ((registers.at(index) >> bit) & 1U) != 0;
  };
  return HalfArithmetic{has(0, 3, 23) || has(1, 0, 21), has(1, 0, 5) || has(0, 3, 22)};  // AVX-512 or AMX
#elif defined(__APPLE__)
  int bf16 = 0;
  std::size_t size = sizeof bf16;
  sysctlbyname("hw.optional.arm.FEAT_BF16", &bf16, &size, nullptr, 0);
  return HalfArithmetic{true, bf16 != 0};
#else
  return std::nullopt;
#endif
}

}  // namespace breakeven::os
