#pragma once

// Without its exceptions, whose class Clang rejects under C++20; every status goes through `check`.
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <cstdint>
#include <mutex>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

namespace breakeven::opencl {

using Argument = std::variant<cl_mem, cl_uint, cl_float>;

// One device with a context and a single in-order queue. That order is what makes it safe to reuse a
// buffer while work on it is still queued. LibTorch's backward pass calls in from a thread of its own.
class Device {
 public:
  explicit Device(const cl::Device& device);

  // Runs the kernel `run` of `source` for `count` work items, compiling it on first use.
  void launch(const std::string& source, std::size_t count, std::size_t group_size,
              const std::vector<Argument>& arguments);

  const cl::Device handle;
  const cl::Context context;
  const cl::CommandQueue queue;
  const bool gpu;

 private:
  std::mutex mutex_;
  std::unordered_map<std::string, cl::Kernel> kernels_;
};

int device_count();
// Opens the device on first use. Devices are never destroyed, since tensors may outlive any scope.
Device& device(int index);
// What the allocator may take: the device's memory, or BREAKEVEN_OPENCL_MEMORY_MB if that is less.
std::int64_t memory_budget(const cl::Device& device);

// Throws "Launching a kernel failed with OpenCL error -4 (out of memory)." for any status but success.
void check(cl_int status, const char* action);
cl::Buffer make_buffer(const Device& device, std::size_t bytes);

}  // namespace breakeven::opencl
