#import <CFNetwork/CFNetwork.h>
#import <Foundation/Foundation.h>
#include <IOKit/ps/IOPSKeys.h>
#include <IOKit/ps/IOPowerSources.h>
#include <mach/mach.h>
#include <sys/sysctl.h>
#include <time.h>

#include <algorithm>
#include <array>
#include <exception>

#include "core/basics/errors.h"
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

}  // namespace

std::string name() {
  const NSOperatingSystemVersion version = NSProcessInfo.processInfo.operatingSystemVersion;
  return fmt::format("macOS {}.{}", version.majorVersion, version.minorVersion);
}

std::string cpu_name() {
  std::array<char, 256> text{};
  std::size_t size = text.size() - 1;
  if (sysctlbyname("machdep.cpu.brand_string", text.data(), &size, nullptr, 0) != 0)
    return "Unknown processor";
  return text.data();
}

int cpu_cores() { return static_cast<int>(sysctl_number("hw.physicalcpu").value_or(1)); }
int cpu_threads() { return static_cast<int>(sysctl_number("hw.logicalcpu").value_or(1)); }
std::optional<std::int64_t> total_memory() { return sysctl_number("hw.memsize"); }

// macOS keeps few pages free, so what it can drop or reuse without swapping counts as well.
std::optional<std::int64_t> free_memory() {
  vm_statistics64_data_t pages{};
  mach_msg_type_number_t count = HOST_VM_INFO64_COUNT;
  if (host_statistics64(mach_host_self(), HOST_VM_INFO64, reinterpret_cast<host_info64_t>(&pages), &count) !=
      KERN_SUCCESS) {
    return std::nullopt;
  }
  const std::int64_t reusable = std::int64_t{pages.free_count} + pages.purgeable_count +
                                std::max(pages.inactive_count, pages.external_page_count);
  return reusable * static_cast<std::int64_t>(vm_page_size);
}

std::optional<bool> on_battery() {
  const CFTypeRef sources = IOPSCopyPowerSourcesInfo();
  if (sources == nullptr) return std::nullopt;
  const CFStringRef source = IOPSGetProvidingPowerSourceType(sources);
  const bool battery = source != nullptr && CFEqual(source, CFSTR(kIOPSBatteryPowerValue));
  CFRelease(sources);
  return battery;
}

std::optional<bool> low_power_mode() {
  return static_cast<bool>(NSProcessInfo.processInfo.lowPowerModeEnabled);
}

double seconds_asleep() {
  const auto awake = static_cast<double>(clock_gettime_nsec_np(CLOCK_UPTIME_RAW));
  return (static_cast<double>(clock_gettime_nsec_np(CLOCK_MONOTONIC_RAW)) - awake) * 1e-9;
}

Token stay_awake() {
  id activity = [NSProcessInfo.processInfo beginActivityWithOptions:NSActivityUserInitiated
                                                             reason:@"A race is running"];
  return {const_cast<void*>(CFBridgingRetain(activity)),
          [](void* held) { [NSProcessInfo.processInfo endActivity:CFBridgingRelease(held)]; }};
}

void settle_allocator() {}

// An exception that leaves an autorelease pool would leave it undrained.
void with_release_pool(const std::function<void()>& work) {
  std::exception_ptr error;
  @autoreleasepool {
    try {
      work();
    } catch (...) {
      error = std::current_exception();
    }
  }
  if (error) std::rethrow_exception(error);
}

std::filesystem::path user_data_folder() { return user_home() / "Library/Application Support/Breakeven"; }

std::filesystem::path executable() {
  std::error_code error;
  return std::filesystem::canonical(NSBundle.mainBundle.executablePath.fileSystemRepresentation, error);
}

std::optional<std::string> proxy() {
  NSDictionary* settings = CFBridgingRelease(CFNetworkCopySystemProxySettings());
  NSString* host = settings[@"HTTPSProxy"];
  if (![settings[@"HTTPSEnable"] boolValue] || host == nil) return std::nullopt;
  return fmt::format("{}:{}", host.UTF8String, [settings[@"HTTPSPort"] intValue]);
}

}  // namespace breakeven::os
