#include <fstream>
#include <map>

#include "core/data/arrays/arrays.h"
#include "core/data/load.h"
#include "core/data/pictures/picture.h"
#include "core/platform/files.h"
#include "tests/fuzz/targets.h"

namespace breakeven::testing {
namespace {

namespace fs = std::filesystem;

void check_sizes(const Images& images) {
  if (std::ssize(images.pixels) != images.count * images.image_bytes() ||
      (!images.labels.empty() && std::ssize(images.labels) != images.count)) {
    fail(foreign("The images' sizes do not agree."));
  }
}

void check_loading(const fs::path& path) {
  const auto data = unless_refused([&] { return load_data(utf8(path), Control()); });
  if (!data) return;
  if (data->train.count < 1) fail(foreign("The set is empty."));
  for (const Images* images : {&data->train, &data->held_out}) {
    check_sizes(*images);
    if (std::ranges::any_of(images->labels, [&](int label) { return label >= data->classes; }))
      fail(foreign("A label is past the classes."));
  }
  const Images& held = data->held_out;
  if (held.count > 0 && (held.image_bytes() != data->train.image_bytes() ||
                         held.labels.empty() != data->train.labels.empty())) {
    fail(foreign("The held-out images are not like the others."));
  }
}

// An empty folder. It has the same name each time, since the program remembers each path that it reads.
fs::path fresh_folder() {
  static const auto top = temporary_path();
  fs::remove_all(*top);
  fs::path folder = *top / "above" / "set";
  fs::create_directories(folder);
  return folder;
}

// Nothing may lead out of the folder.
bool is_harmless(const std::string& path) {
  const auto is_plain = [](unsigned char c) { return c > ' ' && c < 0x7F && c != '\\' && c != ':'; };
  return !path.empty() && path.size() < 100 && !path.starts_with('/') && !contains(path, "..") &&
         std::ranges::all_of(path, is_plain);
}

std::map<std::string, std::string> files_in_text(std::string_view text) {
  constexpr std::size_t most_files = 60;
  std::map<std::string, std::string> files;
  std::string* content = nullptr;
  for (const std::string& line : split(text, '\n')) {
    if (line.starts_with('@') && files.size() < most_files) {
      content = &files[line.substr(1)];
    } else if (content != nullptr && !line.empty()) {
      *content += line + "\n";
    }
  }
  return files;
}

}  // namespace

void fuzz_images(std::string_view bytes) {
  const Control control;
  unless_refused([&] { return read_array_labels(*source_of("labels", bytes, control)); });
  const auto data = unless_refused([&] { return read_images(*source_of("images", bytes, control)); });
  if (!data) return;
  if (data->train.count < 1) fail(foreign("The set is empty."));
  check_sizes(data->train);
}

void fuzz_pictures(std::string_view bytes) {
  constexpr std::int64_t most_pixels = 1'000'000;  // larger ones only take longer
  const auto outline = decode_picture(bytes, {.size_only = true});
  if (!outline || outline->image.image_bytes() > most_pixels) return;
  if (const auto shrunk = decode_picture(bytes, {.enough = 2, .white = 4095})) check_sizes(shrunk->image);
  const auto picture = decode_picture(bytes);
  if (!picture) return;
  check_sizes(picture->image);
  if (picture->image.height != outline->image.height || picture->image.width != outline->image.width)
    fail(foreign("A picture has another size than its header."));
}

void fuzz_archives(std::string_view bytes) {
  const fs::path folder = fresh_folder();
  for (const char* name : {"set.zip", "set.npz"}) {
    std::ofstream(folder / name, std::ios::binary) << bytes;
    check_loading(folder / name);
  }
}

void fuzz_folders(std::string_view bytes) {
  const fs::path folder = fresh_folder();
  std::vector<fs::path> tables;
  for (const auto& [line, content] : files_in_text(bytes)) {
    const Names paths = split(line, '>');
    if (!std::ranges::all_of(paths, is_harmless)) continue;
    const fs::path path = folder / path_from(paths[0]);
    std::error_code ignored;
    fs::create_directories(path.parent_path(), ignored);
    if (paths.size() > 1) {
      fs::create_directory_symlink(folder / path_from(paths[1]), path, ignored);
      continue;
    }
    std::ofstream(path, std::ios::binary) << (content.empty() ? "P2 2 2 255 0 90 180 255" : content);
    if (!content.empty()) tables.push_back(path);
  }
  check_loading(folder);
  if (!tables.empty()) check_loading(tables.front());
}

}  // namespace breakeven::testing
