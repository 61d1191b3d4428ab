// macOS: all that its kernel and C library answer. macos.mm has the few calls that need a framework.
#include <mach-o/dyld.h>
#include <mach/mach.h>
#include <sys/sysctl.h>

#include <algorithm>
#include <array>
#include <ctime>

#include "core/platform/system.h"

namespace breakeven::os {
namespace {

// The kernel writes 4 or 8 bytes; both read correctly into a zeroed little-endian integer.
std::optional<std::int64_t> sysctl_number(const char* key) {
  std::int64_t value = 0;
  std::size_t size = sizeof value;
  if (sysctlbyname(key, &value, &size, nullptr, 0) != 0) return std::nullopt;
  return value;
}

std::optional<std::string> sysctl_text(const char* key) {
  std::array<char, 256> text{};
  std::size_t size = text.size() - 1;
  if (sysctlbyname(key, text.data(), &size, nullptr, 0) != 0) return std::nullopt;
  return text.data();
}

}  // namespace

std::string name() {
  const auto version = sysctl_text("kern.osproductversion");
  if (!version) return "macOS";
  // macOS 26 calls itself 16 to a program built with older tools.
  return "macOS " + (version->starts_with("16.") ? "26" : *version);
}

std::string cpu_name() { return sysctl_text("machdep.cpu.brand_string").value_or("Unknown processor"); }
int cpu_cores() { return static_cast<int>(sysctl_number("hw.physicalcpu").value_or(1)); }
int cpu_threads() { return static_cast<int>(sysctl_number("hw.logicalcpu").value_or(1)); }

// Level 0 is the fastest kind, and the only one that PyTorch gives threads by default.
int slower_cores() {
  return cpu_cores() - static_cast<int>(sysctl_number("hw.perflevel0.physicalcpu").value_or(cpu_cores()));
}

std::optional<std::int64_t> total_memory() { return sysctl_number("hw.memsize"); }

// macOS keeps few pages free, so what it can drop or reuse without swapping counts as well.
std::int64_t thread_bytes() { return 0; }

std::optional<std::int64_t> free_memory() {
  vm_statistics64_data_t pages{};
  mach_msg_type_number_t count = HOST_VM_INFO64_COUNT;
  static const mach_port_t host = mach_host_self();  // each call takes a reference
  if (host_statistics64(host, HOST_VM_INFO64, reinterpret_cast<host_info64_t>(&pages), &count) !=
      KERN_SUCCESS) {
    return std::nullopt;
  }
  const std::int64_t reusable = std::int64_t{pages.free_count} + pages.purgeable_count +
                                std::max(pages.inactive_count, pages.external_page_count);
  return reusable * static_cast<std::int64_t>(vm_kernel_page_size);
}

// Core by core, because host_statistics answers from a cache when it is asked often.
std::optional<double> busy_seconds() {
  static const mach_port_t host = mach_host_self();
  natural_t cores = 0;
  processor_info_array_t ticks = nullptr;
  mach_msg_type_number_t count = 0;
  if (host_processor_info(host, PROCESSOR_CPU_LOAD_INFO, &cores, &ticks, &count) != KERN_SUCCESS)
    return std::nullopt;
  double busy = 0;
  for (mach_msg_type_number_t i = 0; i < count; ++i)
    busy += i % CPU_STATE_MAX == CPU_STATE_IDLE ? 0 : static_cast<unsigned>(ticks[i]);
  vm_deallocate(mach_task_self(), reinterpret_cast<vm_address_t>(ticks), count * sizeof *ticks);
  constexpr double ticks_per_second = 100;
  return busy / ticks_per_second;
}

double seconds_asleep() {
  const auto awake = static_cast<double>(clock_gettime_nsec_np(CLOCK_UPTIME_RAW));
  return (static_cast<double>(clock_gettime_nsec_np(CLOCK_MONOTONIC_RAW)) - awake) * 1e-9;
}

void settle_allocator() {}

std::filesystem::path user_data_folder() { return user_home() / "Library/Application Support/Breakeven"; }

std::filesystem::path executable() {
  std::array<char, 4096> text{};
  auto size = static_cast<std::uint32_t>(text.size());
  std::error_code error;
  return _NSGetExecutablePath(text.data(), &size) == 0 ? std::filesystem::canonical(text.data(), error) : "";
}

}  // namespace breakeven::os
