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

#ifdef _WIN32
constexpr bool is_windows = true;
#else
constexpr bool is_windows = false;
#endif

std::string name();
std::string cpu_name();
int cpu_cores();    // physical cores that this process may use
int cpu_threads();  // hardware threads that this process may use
// How many of the cores are slower than the fastest kind; 0 where all are alike.
int slower_cores();
// Whether this is an x64 program that Windows on Arm translates. A Mac's package and build are always native.
bool is_emulated();
struct HalfArithmetic {
  bool fp16 = false;
  bool bf16 = false;
};
// Whether the processor multiplies such numbers itself.
std::optional<HalfArithmetic> half_arithmetic();
// Measures what so many threads do in fp32 multiply-adds alone, with the widest vectors they have. It takes a
// tenth of a second.
std::optional<double> multiply_add_gflops(int threads);
std::optional<std::int64_t> total_memory();
// What can be allocated without swapping, within any limit set on this process.
std::optional<std::int64_t> free_memory();
// What a thread's stack takes of that. Only a limit counts memory that is never touched, so it is 0 without
// one.
std::int64_t thread_bytes();
std::optional<bool> on_battery();
// The processor time that all programs have used on this process's cores, and that this process has. Only
// differences mean anything.
std::optional<double> busy_seconds();
double own_busy_seconds();

struct PowerMode {
  std::string name;  // the system's own, in English
  bool saves_power = false;
};
std::optional<PowerMode> power_mode();
// Grows while the computer sleeps or is in standby. Only differences mean anything.
double seconds_asleep();

// Holds something of the system's until it is destroyed.
using Token = std::shared_ptr<void>;
// Opts out of idle sleep, App Nap and power throttling.
Token stay_awake();
// The last of those alone. Windows ranks each process by itself, so a helper needs its own.
Token run_at_full_speed();
// Ends a child, and its children, when the token or this process goes. Outside Windows only the token does
// that, and only for a child that leads a process group; the end of the child's input has to do the rest.
Token tie_to_this_process(int process_id);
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
// Where any user may make a folder with a short and plain path. Only Windows limits paths enough to need one.
std::optional<std::filesystem::path> short_paths_folder();
// Makes a folder that no other user can enter. Fails if it exists.
bool make_private_folder(const std::filesystem::path& folder);
std::filesystem::path executable();
// The interpreters in Windows' registry (PEP 514).
std::vector<std::filesystem::path> registered_pythons();
// "host:port" for this address, by the system's settings or its automatic script. That can take seconds.
std::optional<std::string> proxy(const std::string& address);

// A function of a shared library, which is loaded and kept. Null if either is missing.
void* library_function(const char* library, const char* function);
// A function of the OpenMP runtime or the BLAS that is already loaded, or null.
void* loaded_function(const char* function);

// Null on failure, with errno set.
std::FILE* open_file(const std::filesystem::path& path, const char* mode);
bool flush_to_disk(std::FILE* file);
// Whether another program has the file open, where that keeps it from being replaced, as on Windows.
bool is_held_open(const std::filesystem::path& path);

// Makes writes to a closed pipe or past a file size limit fail, where they would kill the process.
void survive_failed_writes();
void use_utf8_terminal();
bool error_stream_is_terminal();

struct Streams {
  std::FILE* input = nullptr;
  std::FILE* output = nullptr;
};
// Gives private binary streams to the real standard input and output. Standard output then goes to standard
// error and standard input is empty, so that a driver can neither corrupt the protocol nor wait on our read.
Streams take_standard_streams();

}  // namespace breakeven::os
