#include "core/remote/python.h"

#include <reproc++/drain.hpp>
#include <reproc++/run.hpp>
#include <set>

#include "core/basics/hash.h"
#include "core/platform/files.h"
#include "core/platform/system.h"
#include "resources/resources.h"

namespace breakeven {
namespace {

namespace fs = std::filesystem;

constexpr bool windows = fs::path::preferred_separator != '/';
constexpr char list_separator = windows ? ';' : ':';

bool holds_libtorch(const fs::path& folder) {
  std::error_code error;
  return std::ranges::any_of(std::array{"libc10.so", "libc10.dylib", "c10.dll"},
                             [&](const char* name) { return fs::exists(folder / name, error); });
}

std::vector<fs::path> likely_folders() {
  std::vector<fs::path> folders;
  for (const std::string& entry : split(os::variable("PATH").value_or(""), list_separator))
    folders.push_back(path_from(entry));
  const auto add_environment = [&](const fs::path& root) {
    folders.insert(folders.end(), {root, root / "bin", root / "Scripts"});
  };
  for (const char* name : {"miniforge3", "mambaforge", "miniconda3", "anaconda3", "micromamba", ".conda",
                           ".venv", "venv", "directml"}) {
    add_environment(os::user_home() / name);
    std::error_code error;
    for (const auto& entry : fs::directory_iterator(os::user_home() / name / "envs", error))
      add_environment(entry.path());
  }
  folders.insert(folders.end(), {"/opt/homebrew/bin", "/usr/local/bin"});
  return folders;
}

// The folder is named by the scripts' content, so that two versions of Breakeven never share one.
fs::path unpack_scripts() {
  std::string everything;
  for (const auto& [name, content] : embedded_files()) everything += content;
  const fs::path folder = cache_folder() / "python" / fingerprint(everything);
  make_folder(folder);
  for (const auto& [name, content] : embedded_files()) {
    const fs::path file = folder / path_from(name).filename();
    if (std::error_code error; name.starts_with("python/") && fs::file_size(file, error) != content.size())
      write_file(file, content);
  }
  return folder;
}

}  // namespace

std::optional<Interpreter> inspect_python(const fs::path& path) {
  const Names command{utf8(path), "-c",
                      "import importlib.util as u; print('python', *(n for n in ('torch', 'torch_directml') "
                      "if u.find_spec(n)))"};
  reproc::options options;
  options.deadline = reproc::milliseconds(10'000);
  options.stop = {
      {reproc::stop::wait, reproc::deadline}, {reproc::stop::kill, reproc::milliseconds(1000)}, {}};
  options.redirect.err.type = reproc::redirect::discard;
  options.redirect.in.type = reproc::redirect::discard;
  std::string output;
  const auto [status, error] =
      reproc::run(command, options, reproc::sink::string(output), reproc::sink::null);
  if (error || status != 0 || !contains(output, "python")) return std::nullopt;
  return Interpreter{path, contains(output, "python torch"), contains(output, "torch_directml")};
}

std::vector<Interpreter> find_pythons(const Control& control) {
  std::vector<Interpreter> found;
  std::set<fs::path> seen;
  for (const fs::path& folder : likely_folders()) {
    control.throw_if_stopping();
    // Windows' own python.exe only opens the Store, and Apple's python3 an installer.
    std::error_code error;
    if (!folder.is_absolute() || contains(utf8(folder), "WindowsApps") ||
        (folder == "/usr/bin" && fs::exists("/System/Library", error)))
      continue;
    const fs::path file = folder / (windows ? "python.exe" : "python3");
    if (!fs::exists(file, error) || !seen.insert(fs::canonical(folder, error)).second) continue;
    if (const auto interpreter = inspect_python(file)) found.push_back(*interpreter);
  }
  return found;
}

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

HelperCommand python_command(const fs::path& interpreter) {
  // Python holds its lock while it loads a library, so its heartbeat can pause for long.
  return {"Python",
          {utf8(interpreter), utf8(unpack_scripts() / "worker.py")},
          without_our_libraries(os::environment()),
          {.silence = 90}};
}

std::string directml_instructions() {
  return "For DirectML, run these two commands and restart Breakeven: py -3.12 -m venv "
         "%USERPROFILE%\\directml && "
         "%USERPROFILE%\\directml\\Scripts\\pip install torch-directml";
}

}  // namespace breakeven
