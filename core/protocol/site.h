#pragma once

#include <compare>
#include <string>
#include <string_view>
#include "core/basics/names.h"

namespace breakeven {

// Another computer, and how to work there. Without a host it is this one.
struct Site {
  std::string host;    // as ssh takes it: an alias, or [USER@]NAME[:PORT]
  std::string python;  // empty to search for one
  std::string folder;  // of a script's project
  std::string launch;  // a command to put in front, as for a queue

  [[nodiscard]] bool is_far() const { return !host.empty(); }
  // The host without user and port.
  [[nodiscard]] std::string name() const;
  auto operator<=>(const Site&) const = default;
};

// Set for a program that ssh starts to ask for a password.
constexpr const char* askpass_variable = "BREAKEVEN_ASKPASS";

// Refuses what ssh could take for an option, or hand to a shell through %h or %r in a ProxyCommand.
std::string checked_host(std::string_view text);
// Refuses control characters.
std::string checked_line(std::string_view text, std::string_view key);
// Split at spaces. Quotes hold a word together, and no other mark means anything.
Names split_command(std::string_view command);

}  // namespace breakeven
