#include "core/platform/files.h"

#include <array>
#include <cctype>
#include <cerrno>
#include <chrono>
#include <random>
#include <thread>

#include "core/basics/encoding.h"
#include "core/basics/errors.h"
#include "core/basics/scope_exit.h"
#include "core/basics/text.h"
#include "core/platform/inputs.h"
#include "core/platform/system.h"

namespace breakeven {
namespace {

namespace fs = std::filesystem;

std::error_code error_of_errno() { return {errno, std::generic_category()}; }
Note last_error() { return foreign(error_of_errno().message()); }

[[noreturn]] void cannot_write(const fs::path& path, const Note& cause) {
  refuse("Cannot write {file}: {cause}. Choose another place.", utf8(path), cause);
}

// On Windows a file that a viewer, a virus scanner or OneDrive holds open cannot be replaced. The last two
// let go soon. The second try is for one that did so just before it was looked for.
void insist(const fs::path& path, const fs::path& draft, const std::function<std::error_code()>& step) {
  constexpr int most_tries = 20;
  for (int tries = 1; const std::error_code error = step(); ++tries) {
    const bool held = os::is_held_open(path) || os::is_held_open(draft);
    if (!held && tries > 1) cannot_write(path, foreign(error.message()));
    if (tries == most_tries) {
      refuse(
          "Cannot write {path}: another program has it open. Close it there and try again, or choose another "
          "name.",
          utf8(path));
    }
    if (held) std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
}

// A pipe or a device such as /dev/stdout is written into, since it cannot be replaced.
bool is_stream(const fs::path& path) {
  std::error_code error;
  return fs::is_character_file(path, error) || fs::is_fifo(path, error);
}

// The file that a write should replace: behind a link, the link's target.
fs::path target_of(const fs::path& path) {
  std::error_code error;
  if (path.empty()) refuse("The output file has no name.");
  if (fs::is_directory(path, error)) cannot_write(path, Note("it is a folder"));
  const fs::path folder = fs::absolute(path, error).parent_path();
  if (!fs::exists(folder, error)) cannot_write(path, Note("its folder does not exist"));
  if (!fs::exists(path, error)) return path;
  insist(path, {}, [&] { return File(os::open_file(path, "r+b")) ? std::error_code() : error_of_errno(); });
  return real_path(path);
}

fs::path draft_beside(const fs::path& target) {
  return target.parent_path() / (".breakeven-" + random_id() + ".tmp");
}

}  // namespace

fs::path path_from(std::string_view utf8_text) {
  // Windows' paths cannot hold other bytes, which names in an archive may have.
  const std::string text = os::is_windows ? valid_utf8(utf8_text) : std::string(utf8_text);
  return std::u8string(text.begin(), text.end());
}

std::string utf8(const fs::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

fs::path real_path(const fs::path& path) {
  std::error_code error;
  const fs::path real = fs::canonical(path, error);
  return error ? path : real;
}

// Only as a whole folder's name: /home/alice is not inside /home/al.
std::string without_home(std::string text) {
  std::string home = utf8(os::user_home());
  while (home.ends_with('/') || home.ends_with('\\')) home.pop_back();
  const auto in_name = [&](std::size_t at) {
    const auto c = static_cast<unsigned char>(at < text.size() ? text[at] : ' ');
    return std::isalnum(c) != 0 || c >= 0x80 || c == '_' || c == '-';
  };
  for (auto at = text.find(home); home.size() > 3 && at != std::string::npos; at = text.find(home, at + 1)) {
    const std::size_t end = at + home.size();
    if (!in_name(at - 1) && !in_name(end) && !(text[end] == '.' && in_name(end + 1)))
      text.replace(at, home.size(), "~");
  }
  return text;
}

fs::path home_folder() {
  const auto moved = os::variable("BREAKEVEN_HOME");
  return moved ? fs::absolute(path_from(*moved)) : os::user_data_folder();
}

fs::path cache_folder() { return home_folder() / "cache"; }

void make_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) refuse("Cannot create the folder {folder}: {cause}.", utf8(folder), error.message());
}

File open_to_read(const fs::path& path) {
  std::error_code error;
  if (fs::is_directory(path, error)) refuse("Cannot read {path}: it is a folder, not a file.", utf8(path));
  File file(os::open_file(path, "rb"));
  if (!file) refuse("Cannot read {file}: {cause}.", utf8(path), last_error());
  note_input(path);
  return file;
}

std::string read_file(const fs::path& path, std::int64_t byte_limit) {
  const File file = open_to_read(path);
  const auto check_size = [&](std::uintmax_t size) {
    if (std::cmp_greater(size, byte_limit)) {
      refuse("{file} is larger than the limit of {limit:bytes}.", utf8(path), byte_limit);
    }
  };
  std::error_code error;
  if (const auto size = fs::file_size(path, error); !error) check_size(size);
  std::string bytes;
  std::array<char, 65536> block{};
  while (std::feof(file.get()) == 0) {
    bytes.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
    if (std::ferror(file.get()) != 0) refuse("Cannot read {file}: {cause}.", utf8(path), last_error());
    check_size(bytes.size());
  }
  return bytes;
}

void write_file(const fs::path& path, std::string_view bytes) { write_files({{path, bytes}}); }

void write_files(const std::vector<std::pair<fs::path, std::string_view>>& files) {
  std::error_code error;
  std::vector<std::array<fs::path, 3>> drafts;  // with the name given, and the file to replace
  const ScopeExit tidy([&] {
    for (const auto& each : drafts) fs::remove(each[0], error);
  });
  for (const auto& [path, bytes] : files) {
    const bool stream = is_stream(path);
    if (!stream) {
      const fs::path target = target_of(path);
      drafts.push_back({draft_beside(target), path, target});
    }
    const File file(os::open_file(stream ? path : drafts.back()[0], "wb"));
    if (!file || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() ||
        !(stream ? std::fflush(file.get()) == 0 : os::flush_to_disk(file.get()))) {
      cannot_write(path, last_error());
    }
  }
  for (const auto& each : drafts) {
    if (const auto old = fs::status(each[2], error); !error)
      fs::permissions(each[0], old.permissions(), error);
    insist(each[1], each[0], [&] {
      fs::rename(each[0], each[2], error);
      return error;
    });
  }
}

bool same_file(const fs::path& one, const fs::path& other) {
  std::error_code error;
  const auto whole = [&](const fs::path& path) {
    return real_path(fs::absolute(path, error).parent_path()) / path.filename();
  };
  return !is_stream(one) && (fs::equivalent(one, other, error) || whole(one) == whole(other));
}

bool lies_in(const fs::path& file, const fs::path& folder) {
  std::error_code error;
  const fs::path whole = fs::absolute(file, error);
  for (fs::path above : {real_path(whole.parent_path()), real_path(whole).parent_path()}) {
    while (above.has_relative_path() && !fs::equivalent(above, folder, error)) above = above.parent_path();
    if (fs::equivalent(above, folder, error)) return true;
  }
  return false;
}

std::shared_ptr<const fs::path> temporary_path() {
  std::error_code error;
  return {new fs::path(fs::temp_directory_path(error) / ("breakeven-" + random_id())),
          [](const fs::path* path) {
            std::error_code ignored;
            fs::remove_all(*path, ignored);
            delete path;
          }};
}

void check_writable(const fs::path& path) {
  if (is_stream(path)) return;
  const fs::path draft = draft_beside(target_of(path));
  if (!File(os::open_file(draft, "wb"))) cannot_write(path, last_error());
  std::error_code error;
  fs::remove(draft, error);
}

std::string random_id() {
  std::random_device source;
  return fmt::format("{:08x}{:08x}", source(), source());
}

}  // namespace breakeven
