#include <fcntl.h>
#include <malloc.h>
#include <sched.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <fstream>
#include <iterator>
#include <set>
#include <sstream>

#include "core/basics/errors.h"
#include "core/basics/text.h"
#include "core/platform/system.h"

namespace breakeven::os {
namespace {

namespace fs = std::filesystem;

// What follows `key` on the first line that starts with it, without separators or quotes.
std::string field(const fs::path& file, std::string_view key = "") {
  std::ifstream in(file);
  for (std::string line; std::getline(in, line);) {
    if (!line.starts_with(key)) continue;
    const std::size_t start = line.find_first_not_of(" \t:=", key.size());
    return start == std::string::npos ? "" : replace_all(line.substr(start), "\"", "");
  }
  return "";
}

std::optional<std::int64_t> kilobytes_field(const fs::path& file, std::string_view key) {
  const auto value = parse_integer(replace_all(field(file, key), "kB", ""));
  return value ? std::optional(*value * 1024) : std::nullopt;
}

std::vector<int> usable_cpus() {
  cpu_set_t set{};
  std::vector<int> cpus;
  if (::sched_getaffinity(0, sizeof set, &set) != 0) return {0};
  for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
    if (CPU_ISSET(cpu, &set)) cpus.push_back(cpu);
  }
  return cpus;
}

int cores_among(const std::vector<int>& cpus) {
  std::set<std::string> cores;
  for (const int cpu : cpus) {
    const std::string siblings =
        field(fmt::format("/sys/devices/system/cpu/cpu{}/topology/thread_siblings_list", cpu));
    cores.insert(siblings.empty() ? std::to_string(cpu) : siblings);
  }
  return static_cast<int>(cores.size());
}

std::optional<std::int64_t> limit_on(decltype(RLIMIT_AS) kind) {
  rlimit cap{};
  if (::getrlimit(kind, &cap) != 0 || cap.rlim_cur == RLIM_INFINITY) return std::nullopt;
  return static_cast<std::int64_t>(cap.rlim_cur);
}

double clock_seconds(clockid_t clock) {
  timespec now{};
  ::clock_gettime(clock, &now);
  return static_cast<double>(now.tv_sec) + (static_cast<double>(now.tv_nsec) * 1e-9);
}

}  // namespace

std::optional<double> busy_seconds() {
  const std::vector<int> cpus = usable_cpus();
  std::ifstream in("/proc/stat");
  std::optional<double> ticks;
  for (std::string line; std::getline(in, line) && line.starts_with("cpu");) {
    std::istringstream words(line);
    std::string cpu;
    std::array<double, 3> spent{};  // by programs, by those that give way, and by the kernel for them
    words >> cpu >> spent[0] >> spent[1] >> spent[2];
    if (std::ranges::count(cpus, parse_integer(cpu.substr(3)).value_or(-1)) > 0)
      ticks = ticks.value_or(0) + spent[0] + spent[1] + spent[2];
  }
  return ticks ? std::optional(*ticks / static_cast<double>(::sysconf(_SC_CLK_TCK))) : std::nullopt;
}

std::string name() {
  const std::string pretty = field("/etc/os-release", "PRETTY_NAME");
  return pretty.empty() ? "Linux" : pretty;
}

std::string cpu_name() {
  const std::string model = field("/proc/cpuinfo", "model name");
  return model.empty() ? "Unknown processor" : model;
}

int cpu_cores() { return cores_among(usable_cpus()); }

// Intel's hybrid processors list their efficiency cores as "12-19".
int slower_cores() {
  const std::vector<int> usable = usable_cpus();
  std::vector<int> slower;
  for (const std::string& range : split(field("/sys/devices/cpu_atom/cpus"), ',')) {
    const std::vector<std::string> ends = split(range, '-');
    std::ranges::copy_if(usable, std::back_inserter(slower), [&](int cpu) {
      return cpu >= parse_integer(ends.front()) && cpu <= parse_integer(ends.back());
    });
  }
  return slower.size() == usable.size() ? 0 : cores_among(slower);
}

int cpu_threads() { return static_cast<int>(usable_cpus().size()); }

std::optional<std::int64_t> total_memory() { return kilobytes_field("/proc/meminfo", "MemTotal"); }

std::optional<std::int64_t> free_memory() {
  auto free = kilobytes_field("/proc/meminfo", "MemAvailable");
  if (!free) return std::nullopt;
  const fs::path group = "/sys/fs/cgroup" + field("/proc/self/cgroup", "0::");
  if (const auto limit = parse_integer(field(group / "memory.max"))) {
    free = std::min(*free, *limit - parse_integer(field(group / "memory.stat", "anon ")).value_or(0));
  }
  for (const auto& [kind, key] : {std::pair(RLIMIT_AS, "VmSize"), {RLIMIT_DATA, "VmData"}}) {
    if (const auto cap = limit_on(kind))
      free = std::min(*free, *cap - kilobytes_field("/proc/self/status", key).value_or(0));
  }
  return std::max<std::int64_t>(*free, 0);
}

std::int64_t thread_bytes() {
  return limit_on(RLIMIT_AS) || limit_on(RLIMIT_DATA) ? limit_on(RLIMIT_STACK).value_or(8 << 20) : 0;
}

std::optional<bool> on_battery() {
  std::error_code error;
  std::optional<bool> discharging;
  for (const auto& supply : fs::directory_iterator("/sys/class/power_supply", error)) {
    // A scope of "Device" marks the battery of a mouse or keyboard.
    if (field(supply.path() / "type") != "Battery" || field(supply.path() / "scope") == "Device") continue;
    discharging = discharging.value_or(false) || field(supply.path() / "status") == "Discharging";
  }
  return discharging;
}

std::optional<PowerMode> power_mode() {
  const std::string profile = field("/sys/firmware/acpi/platform_profile");
  if (profile.empty()) return std::nullopt;
  return PowerMode{profile, profile == "low-power" || profile == "quiet"};
}

double seconds_asleep() { return clock_seconds(CLOCK_BOOTTIME) - clock_seconds(CLOCK_MONOTONIC); }

// systemd holds the lock while `cat` runs, and `cat` ends when our end of its pipe closes, even by a kill.
Token stay_awake() {
  std::array<int, 2> ends{};
  if (!fs::exists("/run/systemd/system") || ::pipe2(ends.data(), O_CLOEXEC) != 0) return nullptr;
  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
  ::posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  ::posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  std::array<std::string, 5> words{"systemd-inhibit", "--what=idle", "--who=Breakeven",
                                   "--why=A race is running", "cat"};
  std::array<char*, 6> arguments{};
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  pid_t child = 0;
  const bool started =
      ::posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ) == 0;
  ::posix_spawn_file_actions_destroy(&actions);
  ::close(ends[0]);
  return {new int(ends[1]), [started, child](const int* end) {
            ::close(*end);
            delete end;
            if (started) ::waitpid(child, nullptr, 0);
          }};
}

void settle_allocator() {
#ifdef __GLIBC__
  constexpr int largest_heap_block = 32 << 20;
  ::mallopt(M_MMAP_THRESHOLD, largest_heap_block);
  ::mallopt(M_TRIM_THRESHOLD, 2 * largest_heap_block);
#endif
}

void with_release_pool(const std::function<void()>& work) { work(); }

fs::path user_data_folder() {
  if (const auto data = variable("XDG_DATA_HOME")) return fs::path(*data) / "breakeven";
  if (user_home().empty()) return fs::temp_directory_path() / fmt::format("breakeven-{}", ::getuid());
  return user_home() / ".local/share/breakeven";
}

fs::path executable() {
  std::error_code error;
  return fs::read_symlink("/proc/self/exe", error);
}

std::optional<std::string> proxy(const std::string& /*address*/) { return std::nullopt; }

}  // namespace breakeven::os
