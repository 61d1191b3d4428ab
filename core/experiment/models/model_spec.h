#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// The settings `model` and `input` as text. Nothing here touches a file.
namespace breakeven {

// FILE.py[:CALL], FILE.ipynb[:CALL] or MODULE:CALL
struct ModelSpec {
  std::string source;
  std::string call;
  bool is_file = true;

  [[nodiscard]] std::string text() const { return call.empty() ? source : source + ":" + call; }
  // Without its folder, whichever system wrote the path.
  [[nodiscard]] std::string name() const { return source.substr(source.find_last_of("/\\") + 1); }
};

ModelSpec parse_model(std::string_view text);
bool is_model_file(std::string_view name);

// "3x32x32". An empty text has no sizes.
std::vector<std::int64_t> parse_input(std::string_view text);

}  // namespace breakeven
