#include "core/engines/helper_program.h"

#include "core/platform/files.h"

namespace breakeven {

namespace fs = std::filesystem;

fs::path helper_program() {
  const fs::path programs = os::executable().parent_path();
  const char* name = os::is_windows ? "breakeven-helper.exe" : "breakeven-helper";
  const fs::path apart = programs.parent_path() / "engine" / "bin" / name;
  std::error_code error;
  return fs::exists(apart, error) ? apart : programs / name;
}

// A program looks for libraries beside itself first, and for the rest along the variable.
EngineCommand helper_command(const Note& title, const std::optional<fs::path>& libraries) {
  const fs::path original = helper_program();
  if (!libraries) return {title, {utf8(original)}};
  const fs::path copy = *libraries / (os::is_windows ? "Library/bin" : "bin") / original.filename();
  constexpr std::int64_t largest = 500'000'000;
  const std::string program = read_file(original, largest);
  if (std::error_code error; !fs::exists(copy, error) || read_file(copy, largest) != program) {
    make_folder(copy.parent_path());
    fs::remove(copy, error);
    write_file(copy, program);
  }
  if (std::error_code error; !os::is_windows)
    fs::permissions(copy, fs::perms::owner_exec, fs::perm_options::add, error);
  const std::string key = os::is_windows ? "PATH" : "LD_LIBRARY_PATH";
  std::string folders = os::is_windows ? fmt::format("{};{};{}", utf8(*libraries / "Library/bin/x64"),
                                                     utf8(*libraries / "bin"), utf8(original.parent_path()))
                                       : utf8(original.parent_path().parent_path() / "lib");
  if (const auto inherited = os::variable(key)) folders += (os::is_windows ? ";" : ":") + *inherited;
  Names environment = os::environment();
  std::erase_if(environment,
                [&](const std::string& entry) { return lower(entry).starts_with(lower(key) + "="); });
  environment.push_back(key + "=" + folders);
  return {title, {utf8(copy)}, environment};
}

}  // namespace breakeven
