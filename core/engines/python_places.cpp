#include "core/engines/python_places.h"

#include <algorithm>
#include <array>
#include <set>

#include "core/basics/encoding.h"
#include "core/basics/errors.h"
#include "core/basics/text.h"
#include "core/platform/files.h"

namespace breakeven {
namespace {

namespace fs = std::filesystem;
using Paths = std::vector<fs::path>;

constexpr std::array conda_names{"miniforge3", "mambaforge", "miniconda3", "anaconda3", "micromamba",
                                 "miniforge",  "miniconda",  "anaconda",   "conda"};
constexpr std::array in_any_home{".conda/envs/*",  ".local/share/mamba/envs/*", ".venv", "venv", "directml",
                                 ".virtualenvs/*", ".pyenv/versions/*"};

// The folders below `base` that a pattern names. A part that ends in * stands for every name that starts so.
Paths folders_like(const fs::path& base, std::string_view pattern) {
  Paths found;
  if (base.is_absolute()) found.push_back(base);
  for (const std::string& part : split(pattern, '/')) {
    Paths below;
    for (const fs::path& folder : found) {
      if (!part.ends_with('*')) {
        below.push_back(folder / part);
        continue;
      }
      std::error_code error;
      for (fs::directory_iterator it(folder, error), end; !error && it != end; it.increment(error)) {
        if (utf8(it->path().filename()).starts_with(part.substr(0, part.size() - 1)))
          below.push_back(it->path());
      }
    }
    std::ranges::sort(below);
    found = below;
  }
  return found;
}

Paths listed_by_conda(const fs::path& home) {
  Paths folders;
  try {
    for (const std::string& line :
         split(decode_text(read_file(home / ".conda/environments.txt", 1'000'000)), '\n'))
      folders.push_back(path_from(line));
  } catch (const InputError&) {
    // Ignored: only conda's users have the file.
  }
  return folders;
}

// The top folders of installations and environments.
Paths installations(const Computer& computer) {
  const auto named = [&](const char* key) { return path_from(computer.variable(key).value_or("")); };
  const fs::path &home = computer.home, &root = computer.root;
  Paths found = listed_by_conda(home);
  const auto add = [&](const fs::path& base, std::initializer_list<std::string_view> patterns) {
    for (const std::string_view pattern : patterns)
      std::ranges::copy(folders_like(base, pattern), std::back_inserter(found));
  };
  if (!computer.windows) {
    for (const std::string& pattern : unix_installations()) {
      const bool is_absolute = pattern.starts_with('/');
      add(is_absolute ? root : home, {std::string_view(pattern).substr(is_absolute ? 1 : 0)});
    }
    return found;
  }
  for (const fs::path& base : {home, named("LOCALAPPDATA"), named("ProgramData"), root}) {
    for (const std::string name : conda_names) add(base, {name, name + "/envs/*"});
  }
  for (const char* pattern : in_any_home) add(home, {pattern});
  add(home, {"Envs/*", ".pyenv/pyenv-win/versions/*"});
  add(named("LOCALAPPDATA"), {"Programs/Python/*", "Python/pythoncore-*",
                              "Microsoft/WindowsApps/PythonSoftwareFoundation.Python.3*"});
  add(named("APPDATA"), {"uv/python/*"});
  return found;
}

// Windows' own python.exe may only open the Store or start a download, and Apple's python3 an installer.
// Where these lead to a real Python, that is found in its own place.
bool is_decoy(const fs::path& folder, const Computer& computer) {
  std::error_code error;
  return lower(utf8((folder / "").parent_path().filename())) == "windowsapps" ||
         (folder == computer.root / "usr/bin" && fs::exists(computer.root / "System/Library", error));
}

}  // namespace

std::vector<std::string> unix_installations() {
  std::vector<std::string> patterns;
  for (const std::string base : {"", "opt/", "/opt/", "/opt/homebrew/", "/usr/local/"}) {
    for (const char* name : conda_names)
      patterns.insert(patterns.end(), {base + name, base + name + "/envs/*"});
  }
  patterns.insert(patterns.end(), in_any_home.begin(), in_any_home.end());
  patterns.emplace_back(".local/share/uv/python/*");
  for (const std::string brew : {"/opt/homebrew", "/usr/local"})
    patterns.insert(patterns.end(), {brew + "/Caskroom/*/base", brew + "/Caskroom/*/base/envs/*"});
  patterns.insert(patterns.end(), {"/Library/Frameworks/Python.framework/Versions/*", "/opt/homebrew",
                                   "/usr/local", "/opt/local", "/Library/Developer/CommandLineTools/usr"});
  return patterns;
}

fs::path Computer::system_root() { return path_from(os::variable("SystemDrive").value_or("") + "/"); }

std::vector<fs::path> python_places(const Computer& computer) {
  const char* program = computer.windows ? "python.exe" : "python3";
  Paths files;
  for (const std::string& entry : split(computer.variable("PATH").value_or(""), os::is_windows ? ';' : ':'))
    files.push_back(path_from(replace_all(entry, "\"", "")) / program);
  std::ranges::copy(computer.registered, std::back_inserter(files));
  for (const fs::path& top : installations(computer)) {
    files.push_back(top / (computer.windows ? "Scripts" : "bin") / program);
    if (computer.windows) files.push_back(top / program);
  }
  // A virtual environment's program is a link to its base's, so the folder tells them apart. The Store's
  // programs are a kind of link that cannot be followed.
  std::set<fs::path> seen;
  Paths places;
  for (fs::path& file : files) {
    std::error_code error;
    if (file.is_absolute() && !is_decoy(file.parent_path(), computer) &&
        fs::exists(fs::symlink_status(file, error)) && seen.insert(real_path(file.parent_path())).second)
      places.push_back(file.make_preferred());
  }
  return places;
}

}  // namespace breakeven
