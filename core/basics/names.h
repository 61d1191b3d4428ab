#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "core/basics/errors.h"
#include "core/basics/text.h"

namespace breakeven {

// An enum gets its words from a function `names_of(Enum)` beside it, listed in the enum's order.
using Names = std::vector<std::string>;

template <typename Enum>
concept Named = std::is_enum_v<Enum> && requires(Enum value) { names_of(value); };

template <Named Enum>
std::string name_of(Enum value) {
  return names_of(value).at(static_cast<std::size_t>(value));
}

// `what` names the setting in the error.
template <Named Enum>
Enum parse_name(std::string_view word, const auto& what) {
  const Names names = names_of(Enum{});
  const auto found = std::ranges::find(names, lower(trim(word)));
  if (found == names.end())
    refuse("{setting} cannot be {word:quoted}. {suggestion}", what, word, suggestion(word, names));
  return static_cast<Enum>(found - names.begin());
}

}  // namespace breakeven
