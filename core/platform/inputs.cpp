#include "core/platform/inputs.h"

#include <algorithm>
#include <mutex>
#include <set>

#include "core/platform/files.h"

namespace breakeven {
namespace {

class PathSet {
 public:
  void add(const std::filesystem::path& path) {
    std::error_code error;
    const std::filesystem::path whole = std::filesystem::absolute(path, error);
    const std::scoped_lock lock(mutex_);
    paths_.insert(whole.native());
  }

  template <typename Test>
  bool any(const Test& test) {
    const std::scoped_lock lock(mutex_);
    return std::ranges::any_of(paths_, test);
  }

 private:
  std::mutex mutex_;
  std::set<std::filesystem::path::string_type> paths_;
};

PathSet& input_files() {
  static PathSet files;
  return files;
}

PathSet& input_folders() {
  static PathSet folders;
  return folders;
}

}  // namespace

void note_input(const std::filesystem::path& file) { input_files().add(file); }

void note_input_folder(const std::filesystem::path& folder) { input_folders().add(folder); }

bool is_input(const std::filesystem::path& file) {
  return input_files().any([&](const std::filesystem::path& input) { return same_file(file, input); });
}

bool is_in_input_folder(const std::filesystem::path& file) {
  return input_folders().any([&](const std::filesystem::path& folder) { return lies_in(file, folder); });
}

}  // namespace breakeven
