#include "core/experiment/models/model_spec.h"

#include <algorithm>

#include "core/basics/errors.h"
#include "core/basics/limits.h"
#include "core/basics/text.h"

namespace breakeven {

bool is_model_file(std::string_view name) {
  return lower(name).ends_with(".py") || lower(name).ends_with(".ipynb");
}

// A drive's letter has a colon too, and so may CALL.
ModelSpec parse_model(std::string_view text) {
  for (std::size_t end = 0; end <= text.size(); ++end) {
    if ((end == text.size() || text[end] == ':') && is_model_file(text.substr(0, end)))
      return {std::string(text.substr(0, end)),
              std::string(trim(text.substr(std::min(end + 1, text.size()))))};
  }
  const std::size_t colon = std::min(text.find(':'), text.size());
  const auto is_name = [](const std::string& part) {
    return !part.empty() &&
           lower(part).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string::npos;
  };
  const ModelSpec module{std::string(text.substr(0, colon)),
                         std::string(trim(text.substr(std::min(colon + 1, text.size())))), false};
  if (module.source.empty() || module.call.empty() || contains(module.source, " ") ||
      !std::ranges::all_of(split(module.source, '.'), is_name))
    refuse("model must be FILE.py, FILE.ipynb, either with :CALL, or MODULE:CALL, not {text:quoted}.", text);
  return module;
}

std::vector<std::int64_t> parse_input(std::string_view text) {
  std::vector<std::int64_t> sizes;
  if (trim(text).empty()) return sizes;
  std::int64_t values = 1;
  for (const std::string& word : split(replace_all(replace_all(lower(text), "×", "x"), ",", "x"), 'x')) {
    const std::int64_t size = sizes.emplace_back(parse_integer(word).value_or(0));
    if (size < 1 || size > limits::input_values / values || sizes.size() > 4)
      refuse(
          "input must be one to four sizes such as 3x32x32, with at most {limit:count} values in all, not "
          "{text:quoted}.",
          limits::input_values, text);
    values *= size;
  }
  return sizes;
}

}  // namespace breakeven
