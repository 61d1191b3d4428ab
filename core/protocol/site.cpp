#include "core/protocol/site.h"

#include <algorithm>
#include "core/basics/errors.h"
#include "core/basics/text.h"

namespace breakeven {
namespace {

constexpr std::size_t longest_host = 255;
constexpr std::size_t longest_line = 1000;

// Beyond ASCII for an alias in another script.
bool fits_a_host(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return byte >= 0x80 || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
         contains("._-@:[]", std::string_view(&c, 1));
}

}  // namespace

std::string Site::name() const {
  const std::string rest = host.substr(host.rfind('@') + 1);
  const std::size_t colon = rest.rfind(':');
  const bool has_port = colon != std::string::npos && (rest.find(':') == colon || rest[colon - 1] == ']');
  return has_port ? rest.substr(0, colon) : rest;
}

std::string checked_host(std::string_view text) {
  const std::string name = Site{std::string(text)}.name();
  if (name.empty() || text.size() > longest_host || !std::ranges::all_of(text, fits_a_host) ||
      text.starts_with('-') || text.starts_with('@') || name.starts_with('-'))
    refuse("{text:quoted} is no name of a computer. Write it as for ssh, as in lab or me@example.org:2222.",
           text);
  return std::string(text);
}

std::string checked_line(std::string_view text, std::string_view key) {
  const auto is_control = [](char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7f'; };
  if (text.size() > longest_line || std::ranges::any_of(text, is_control))
    refuse("{key} must be one line of at most {limit:count} characters.", key, longest_line);
  return std::string(trim(text));
}

Names split_command(std::string_view command) {
  Names words;
  char quote = 0;
  bool is_in_word = false;
  for (const char c : command) {
    if (quote == 0 && c == ' ') {
      is_in_word = false;
      continue;
    }
    if (!is_in_word) words.emplace_back();
    is_in_word = true;
    if (c == quote) {
      quote = 0;
    } else if (quote == 0 && (c == '"' || c == '\'')) {
      quote = c;
    } else {
      words.back() += c;
    }
  }
  if (quote != 0) refuse("A quotation mark in {command:quoted} is not closed.", command);
  return words;
}

}  // namespace breakeven
