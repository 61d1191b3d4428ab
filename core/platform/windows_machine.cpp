// Windows: the processor, memory and power.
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

std::optional<SYSTEM_POWER_STATUS> power_status() {
  SYSTEM_POWER_STATUS status{};
  return GetSystemPowerStatus(&status) ? std::optional(status) : std::nullopt;
}

// With the flag in the control mask and not in the state, Windows never throttles; with neither, it decides.
void forbid_throttling(bool forbidden) {
  PROCESS_POWER_THROTTLING_STATE state{.Version = PROCESS_POWER_THROTTLING_CURRENT_VERSION};
  if (forbidden) state.ControlMask = PROCESS_POWER_THROTTLING_EXECUTION_SPEED;
  SetProcessInformation(GetCurrentProcess(), ProcessPowerThrottling, &state, sizeof state);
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
  DWORD bytes = 0;
  GetLogicalProcessorInformation(nullptr, &bytes);
  std::vector<SYSTEM_LOGICAL_PROCESSOR_INFORMATION> parts(bytes /
                                                          sizeof(SYSTEM_LOGICAL_PROCESSOR_INFORMATION));
  if (!GetLogicalProcessorInformation(parts.data(), &bytes)) return cpu_threads();
  return static_cast<int>(
      std::ranges::count(parts, RelationProcessorCore, &SYSTEM_LOGICAL_PROCESSOR_INFORMATION::Relationship));
}

int cpu_threads() { return std::max(1, static_cast<int>(std::thread::hardware_concurrency())); }

std::optional<std::int64_t> total_memory() {
  const auto status = memory_status();
  return status ? std::optional(static_cast<std::int64_t>(status->ullTotalPhys)) : std::nullopt;
}

std::optional<std::int64_t> free_memory() {
  const auto status = memory_status();
  return status ? std::optional(static_cast<std::int64_t>(status->ullAvailPhys)) : std::nullopt;
}

std::optional<bool> on_battery() {
  constexpr BYTE unknown = 255;
  const auto status = power_status();
  return status && status->ACLineStatus != unknown ? std::optional(status->ACLineStatus == 0) : std::nullopt;
}

// Battery saver is the fourth byte, which older headers call Reserved1 and newer ones SystemStatusFlag.
std::optional<bool> low_power_mode() {
  const auto status = power_status();
  return status ? std::optional(reinterpret_cast<const BYTE*>(&*status)[3] == 1) : std::nullopt;
}

double seconds_asleep() {
  ULONGLONG awake = 0;  // in units of 100 ns
  QueryUnbiasedInterruptTime(&awake);
  return (static_cast<double>(GetTickCount64()) * 1e-3) - (static_cast<double>(awake) * 1e-7);
}

// The execution state belongs to a thread: the token must be dropped on the thread that took it.
Token stay_awake() {
  SetThreadExecutionState(ES_CONTINUOUS | ES_SYSTEM_REQUIRED | ES_DISPLAY_REQUIRED);
  forbid_throttling(true);
  return {GetCurrentProcess(), [](void*) {
            SetThreadExecutionState(ES_CONTINUOUS);
            forbid_throttling(false);
          }};
}

void settle_allocator() {}

void with_release_pool(const std::function<void()>& work) { work(); }

}  // namespace breakeven::os
