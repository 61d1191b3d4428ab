#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

// What each operating system answers in its own way. All text is UTF-8, and no probe throws.
namespace breakeven::os {

std::string name();
std::string cpu_name();
int cpu_cores();    // physical cores that this process may use
int cpu_threads();  // hardware threads that this process may use
std::optional<std::int64_t> total_memory();
// What can be allocated without swapping, within any limit set on this process.
std::optional<std::int64_t> free_memory();
std::optional<bool> on_battery();
std::optional<bool> low_power_mode();
// Grows while the computer sleeps. Only differences mean anything.
double seconds_asleep();

// Holds something of the system's until it is destroyed.
using Token = std::shared_ptr<void>;
// Opts out of idle sleep, App Nap and power throttling.
Token stay_awake();
// Empty if someone else holds the lock. The system frees it when its process dies, however it dies.
Token try_lock(const std::filesystem::path& file);
// glibc returns freed memory to the kernel by thresholds that grow with what a process has freed so far, so
// the same step costs page faults in one process and none in another. This sets them to where they end.
void settle_allocator();
// Wraps a stretch of work in an autorelease pool on macOS.
void with_release_pool(const std::function<void()>& work);

std::optional<std::string> variable(const std::string& key);
std::vector<std::string> environment();  // KEY=value
std::filesystem::path user_home();
std::filesystem::path user_data_folder();
std::filesystem::path executable();
// "host:port" from the system's settings. Proxy variables are not reported: libcurl reads those itself.
std::optional<std::string> proxy();

// A function of a shared library, which is loaded and kept. Null if either is missing.
void* library_function(const char* library, const char* function);
// A function of the OpenMP runtime that is already loaded, or null.
void* openmp_function(const char* function);

// Null on failure, with errno set.
std::FILE* open_file(const std::filesystem::path& path, const char* mode);
bool flush_to_disk(std::FILE* file);

// Makes writes to a closed pipe or past a file size limit fail, where they would kill the process.
void survive_failed_writes();
void use_utf8_terminal();
bool error_stream_is_terminal();
// Gives a private binary stream to the real standard output, and points standard output at standard
// error, so that a driver that prints cannot corrupt the protocol. Standard input becomes binary.
std::FILE* take_standard_output();

}  // namespace breakeven::os
