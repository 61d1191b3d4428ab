#pragma once

#include <cstdint>
#include <string_view>

namespace breakeven {

enum class Severity : std::uint8_t {
  part,     // a name or a reason, which stands inside another note
  remark,   // on start-up, the split of a step, or how to go faster
  caution,  // may change the answer, and so stands beside it
  fault,    // the contender is known to compute wrongly, and gets no verdict
  error,    // why there is no measurement
};

// Files hold the code and the values, so a code never changes its meaning or the order of its values.
struct StoredRow {
  constexpr StoredRow(std::string_view its_code, Severity its_severity, const char* its_english)
      : code(its_code), severity(its_severity), english(its_english) {}

  std::string_view code;
  Severity severity;
  const char* english;
};

}  // namespace breakeven
