#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "core/platform/system.h"

namespace breakeven {

// The computer as the search sees it. Tests give it another.
struct Computer {
  bool windows = os::is_windows;
  std::filesystem::path root = system_root();
  std::filesystem::path home = os::user_home();
  std::function<std::optional<std::string>(const std::string&)> variable = os::variable;
  std::vector<std::filesystem::path> registered = os::registered_pythons();

  static std::filesystem::path system_root();
};

// Where Linux and macOS keep installations and environments: from the root, or else from the home folder.
std::vector<std::string> unix_installations();

// The interpreters on the PATH, then those where installers and environment managers put them: an app that is
// opened from Finder or the Start menu gets no shell's PATH. Each is listed once, and none is run.
std::vector<std::filesystem::path> python_places(const Computer& computer = {});

}  // namespace breakeven
