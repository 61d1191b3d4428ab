#include <cstdint>

#include "tests/fuzz/targets.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  breakeven::testing::FUZZ_TARGET({reinterpret_cast<const char*>(bytes), size});
  return 0;
}
