// What Linux and macOS share.
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <ctime>

#include "core/platform/system.h"

#ifdef __APPLE__
extern char** environ;
#endif

namespace breakeven::os {

Token run_at_full_speed() { return nullptr; }

bool is_emulated() { return false; }

std::optional<std::filesystem::path> short_paths_folder() { return std::nullopt; }

bool make_private_folder(const std::filesystem::path& folder) { return ::mkdir(folder.c_str(), 0700) == 0; }

// Only a child that has made itself the leader of a process group has a group of that number.
Token tie_to_this_process(int process_id) {
  if (process_id <= 1) return nullptr;
  return {new int(process_id), [](const int* leader) {
            ::killpg(*leader, SIGKILL);
            delete leader;
          }};
}

Token try_lock(const std::filesystem::path& file) {
  const int descriptor = ::open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (descriptor < 0) return nullptr;
  Token token(new int(descriptor), [](const int* held) {
    ::close(*held);
    delete held;
  });
  return ::flock(descriptor, LOCK_EX | LOCK_NB) == 0 ? token : nullptr;
}

std::optional<std::string> variable(const std::string& key) {
  const char* value = std::getenv(key.c_str());
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

std::vector<std::string> environment() {
  std::vector<std::string> entries;
  for (char* const* entry = environ; *entry != nullptr; ++entry) entries.emplace_back(*entry);
  return entries;
}

std::filesystem::path user_home() { return variable("HOME").value_or(""); }

std::vector<std::filesystem::path> registered_pythons() { return {}; }

double own_busy_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

void* library_function(const char* library, const char* function) {
  void* handle = ::dlopen(library, RTLD_NOW | RTLD_LOCAL);
  return handle == nullptr ? nullptr : ::dlsym(handle, function);
}

void* loaded_function(const char* function) { return ::dlsym(RTLD_DEFAULT, function); }

std::FILE* open_file(const std::filesystem::path& path, const char* mode) {
  return std::fopen(path.c_str(), mode);
}

bool flush_to_disk(std::FILE* file) { return std::fflush(file) == 0 && ::fsync(::fileno(file)) == 0; }

bool is_held_open(const std::filesystem::path& /*path*/) { return false; }

void survive_failed_writes() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

void use_utf8_terminal() {}  // they are already

bool error_stream_is_terminal() { return ::isatty(STDERR_FILENO) == 1; }

Streams take_standard_streams() {
  const Streams kept{::fdopen(::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3), "rb"),
                     ::fdopen(::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3), "wb")};
  ::dup2(::open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  ::dup2(STDERR_FILENO, STDOUT_FILENO);
  return kept;
}

}  // namespace breakeven::os
