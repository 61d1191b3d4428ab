#include "core/engines/python.h"

#include <array>

#include "core/basics/hash.h"
#include "core/basics/limits.h"
#include "core/basics/stored.h"
#include "core/platform/files.h"
#include "core/platform/system.h"
#include "resources/resources.h"

namespace breakeven {
namespace {

namespace fs = std::filesystem;

constexpr char list_separator = os::is_windows ? ';' : ':';

bool holds_libtorch(const fs::path& folder) {
  std::error_code error;
  return std::ranges::any_of(std::array{"libc10.so", "libc10.dylib", "c10.dll"},
                             [&](const char* name) { return fs::exists(folder / name, error); });
}

// The folder is named by the scripts' content, so that two versions of Breakeven never share one.
fs::path unpack_scripts(const fs::path& parent) {
  std::string everything;
  for (const auto& [name, content] : embedded_files()) everything += content;
  const fs::path folder = parent / fingerprint(everything);
  for (const auto& [name, content] : embedded_files()) {
    if (!name.starts_with("python/")) continue;
    const fs::path file = folder / path_from(name).lexically_relative("python");
    make_folder(file.parent_path());
    if (std::error_code error; fs::file_size(file, error) != content.size()) write_file(file, content);
  }
  return folder;
}

// It has a name that no one can foresee, and only this user may enter it.
std::shared_ptr<const fs::path> private_folder() {
  const auto path = temporary_path();
  make_folder(*path);
  std::error_code error;
  fs::permissions(*path, fs::perms::owner_all, error);
  return path;
}

// With a read-only home they last only as long as this program.
fs::path scripts_folder() {
  try {
    return unpack_scripts(cache_folder() / "python");
  } catch (const InputError&) {
    static const auto temporary = private_folder();
    return unpack_scripts(*temporary);
  }
}

}  // namespace

std::vector<std::string> without_our_libraries(std::vector<std::string> environment) {
  for (std::string& entry : environment) {
    const std::string key = entry.substr(0, entry.find('=') + 1);
    const std::string name = lower(key);
    if (name != "path=" && name != "ld_preload=" && !name.ends_with("library_path=")) continue;
    std::string kept;
    for (const std::string& item : split(entry.substr(key.size()), list_separator)) {
      const fs::path folder = name == "ld_preload=" ? path_from(item).parent_path() : path_from(item);
      if (!item.empty() && !holds_libtorch(folder))
        kept += (kept.empty() ? "" : std::string(1, list_separator)) + item;
    }
    entry = key + kept;
  }
  std::erase_if(environment, [](const std::string& entry) {
    return entry.starts_with("QT_") || entry.starts_with("FONTCONFIG_");
  });
  return environment;
}

EngineCommand python_command(const fs::path& interpreter) {
  std::vector<std::string> environment = without_our_libraries(os::environment());
  // Or a model that is built from a set of names would differ from one contender's process to the next.
  if (!os::variable("PYTHONHASHSEED")) environment.emplace_back("PYTHONHASHSEED=0");
  // Python holds its lock while it loads a library, so its heartbeat can pause for long.
  return {coded("engine:python"),
          {utf8(interpreter), utf8(scripts_folder() / "worker.py")},
          environment,
          {.silence = 90}};
}

// That worker watches the script itself, and removes its scratch layer when it is stopped.
EngineCommand script_command(const fs::path& interpreter) {
  EngineCommand command = python_command(interpreter);
  command.arguments.back() = utf8(scripts_folder() / "script_worker.py");
  command.patience.stop = 5;
  command.patience.call = limits::budget_seconds;
  return command;
}

EngineCommand agent_command(const fs::path& interpreter) {
  EngineCommand command = python_command(interpreter);
  command.arguments.back() = utf8(scripts_folder() / "agent_main.py");
  command.patience = agent_patience;
  return command;
}

}  // namespace breakeven
