// Windows: the processor and its memory.
#include <windows.h>

#include <algorithm>
#include <array>
#include <thread>

#include "core/basics/errors.h"
#include "core/basics/text.h"
#include "core/platform/system.h"

namespace breakeven::os {
namespace {

std::string registry_text(const char* key, const char* value) {
  std::array<char, 256> text{};
  auto size = static_cast<DWORD>(text.size());
  RegGetValueA(HKEY_LOCAL_MACHINE, key, value, RRF_RT_REG_SZ, nullptr, text.data(), &size);
  return std::string(trim(text.data()));
}

std::optional<MEMORYSTATUSEX> memory_status() {
  MEMORYSTATUSEX status{.dwLength = sizeof(MEMORYSTATUSEX)};
  return GlobalMemoryStatusEx(&status) ? std::optional(status) : std::nullopt;
}

double seconds_in(FILETIME time) {
  return ((time.dwHighDateTime * 4294967296.0) + time.dwLowDateTime) * 1e-7;
}

// One for each physical core. A higher class is a faster core.
std::vector<int> core_classes() {
  DWORD bytes = 0;
  GetLogicalProcessorInformationEx(RelationProcessorCore, nullptr, &bytes);
  std::vector<std::byte> records(bytes);
  const auto at = [&](std::size_t offset) {
    return reinterpret_cast<SYSTEM_LOGICAL_PROCESSOR_INFORMATION_EX*>(records.data() + offset);
  };
  std::vector<int> classes;
  if (!GetLogicalProcessorInformationEx(RelationProcessorCore, at(0), &bytes)) return classes;
  // EfficiencyClass is the byte after Flags; older headers give it no name.
  for (std::size_t offset = 0; offset < bytes; offset += at(offset)->Size)
    classes.push_back(reinterpret_cast<const BYTE*>(&at(offset)->Processor)[1]);
  return classes;
}

}  // namespace

// Windows 11 still calls itself 10 in the registry; its builds start at 22000.
std::string name() {
  const auto build =
      parse_integer(registry_text(R"(SOFTWARE\Microsoft\Windows NT\CurrentVersion)", "CurrentBuild"));
  return build ? fmt::format("Windows {} (build {})", *build >= 22000 ? 11 : 10, *build) : "Windows";
}

std::string cpu_name() {
  const std::string model =
      registry_text(R"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)", "ProcessorNameString");
  return model.empty() ? "Unknown processor" : model;
}

int cpu_cores() {
  const std::vector<int> classes = core_classes();
  return classes.empty() ? cpu_threads() : static_cast<int>(classes.size());
}

int slower_cores() {
  const std::vector<int> classes = core_classes();
  return static_cast<int>(
      std::ranges::count_if(classes, [&](int each) { return each < std::ranges::max(classes); }));
}

bool is_emulated() {
  USHORT process = 0;
  USHORT native = 0;
  return IsWow64Process2(GetCurrentProcess(), &process, &native) && native == IMAGE_FILE_MACHINE_ARM64;
}

int cpu_threads() { return std::max(1, static_cast<int>(std::thread::hardware_concurrency())); }

std::optional<std::int64_t> total_memory() {
  const auto status = memory_status();
  return status ? std::optional(static_cast<std::int64_t>(status->ullTotalPhys)) : std::nullopt;
}

std::int64_t thread_bytes() { return 0; }

std::optional<std::int64_t> free_memory() {
  const auto status = memory_status();
  return status ? std::optional(static_cast<std::int64_t>(status->ullAvailPhys)) : std::nullopt;
}

void settle_allocator() {}

void with_release_pool(const std::function<void()>& work) { work(); }

// The kernel's time includes the idle time.
std::optional<double> busy_seconds() {
  FILETIME idle{};
  FILETIME kernel{};
  FILETIME user{};
  if (!GetSystemTimes(&idle, &kernel, &user)) return std::nullopt;
  return seconds_in(kernel) + seconds_in(user) - seconds_in(idle);
}

double own_busy_seconds() {
  FILETIME unused{};
  FILETIME kernel{};
  FILETIME user{};
  GetProcessTimes(GetCurrentProcess(), &unused, &unused, &kernel, &user);
  return seconds_in(kernel) + seconds_in(user);
}

}  // namespace breakeven::os
