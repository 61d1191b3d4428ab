#include "core/opencl/drivers.h"

#include <clblast.h>

#include <array>
#include <iterator>

#include "core/basics/stored.h"
#include "core/opencl/opencl.h"
#include "core/opencl/twins.h"
#include "core/platform/system.h"

namespace breakeven::opencl {
namespace {

// Fixed, because PoCL compiles a kernel anew for each size that it chooses itself.
// Windows resets a GPU that is busy with one launch for 2 s.
constexpr std::size_t items_per_launch = std::size_t{1} << 24U;

struct Inventory {
  std::vector<cl::Device> devices;
  Notes notes;
  std::mutex mutex;
  std::unordered_map<int, std::unique_ptr<Device>> opened;
};

Inventory& inventory() {
  static Inventory* const found = [] {
    auto* all = new Inventory;
    cl_uint platforms = 0;
    if (clGetPlatformIDs(0, nullptr, &platforms) != CL_SUCCESS) platforms = 0;  // -1001 means no driver
    std::vector<cl_platform_id> ids(platforms);
    if (platforms > 0) clGetPlatformIDs(platforms, ids.data(), nullptr);
    for (cl_platform_id id : ids) {
      std::vector<cl::Device> devices;
      const cl_int status = cl::Platform(id).getDevices(CL_DEVICE_TYPE_ALL, &devices);
      if (status != CL_SUCCESS && status != CL_DEVICE_NOT_FOUND)
        all->notes.push_back(Note("An OpenCL driver is broken (error {error}).", status));
      std::ranges::copy_if(devices, std::back_inserter(all->devices), [](const cl::Device& device) {
        cl_bool compiles = CL_FALSE;
        return device.getInfo(CL_DEVICE_COMPILER_AVAILABLE, &compiles) == CL_SUCCESS && compiles != CL_FALSE;
      });
    }
    return all;
  }();
  return *found;
}

// Simulators claim every type at once, and Windows' software renderer claims to be a GPU.
bool is_gpu(const cl::Device& device) {
  constexpr cl_uint microsoft = 0x1414;
  const cl_device_type type = device.getInfo<CL_DEVICE_TYPE>();
  const std::string name = lower(device.getInfo<CL_DEVICE_NAME>());
  return (type & CL_DEVICE_TYPE_GPU) != 0 && (type & CL_DEVICE_TYPE_CPU) == 0 &&
         device.getInfo<CL_DEVICE_VENDOR_ID>() != microsoft && !contains(name, "basic render") &&
         !contains(name, "llvmpipe");
}

// AMD's drivers give a code name such as gfx1103, and the name on the box only through an extension.
std::string name_of(const cl::Device& device) {
  constexpr cl_device_info board_name_amd = 0x4038;
  std::array<char, 256> board{};
  if (contains(device.getInfo<CL_DEVICE_EXTENSIONS>(), "cl_amd_device_attribute_query")) {
    clGetDeviceInfo(device(), board_name_amd, board.size() - 1, board.data(), nullptr);
  }
  return std::string(trim(board[0] != 0 ? board.data() : device.getInfo<CL_DEVICE_NAME>()));
}

std::string platform_name(const cl::Device& device) {
  return cl::Platform(device.getInfo<CL_DEVICE_PLATFORM>()).getInfo<CL_PLATFORM_NAME>();
}

std::vector<Listing> listings_of(const std::vector<cl::Device>& devices) {
  constexpr cl_device_info uuid_khr = 0x106A;
  const auto platform = [](const cl::Device& device) {
    return cl::Platform(device.getInfo<CL_DEVICE_PLATFORM>())();
  };
  std::vector<Listing> listings;
  for (const cl::Device& device : devices) {
    std::string uuid(16, '\0');
    if (contains(device.getInfo<CL_DEVICE_EXTENSIONS>(), "cl_khr_device_uuid"))
      clGetDeviceInfo(device(), uuid_khr, uuid.size(), uuid.data(), nullptr);
    if (uuid == std::string(16, '\0')) uuid.clear();
    // Two entries for one driver give the very same devices again, which count as another platform's.
    const auto repeats =
        std::ranges::count(devices.data(), &device, device(), [](const cl::Device& d) { return d(); });
    const auto first = std::ranges::find(devices, platform(device), platform) - devices.begin();
    // A maker's driver for the processor must not pass for the one for its GPU.
    listings.push_back({static_cast<int>(first + (repeats * std::ssize(devices))), name_of(device),
                        is_gpu(device) ? device.getInfo<CL_DEVICE_VENDOR_ID>() : 0, uuid,
                        platform_name(device) == "OpenCLOn12" && is_gpu(device)});
  }
  return listings;
}

}  // namespace

Device::Device(const cl::Device& device)
    : handle(device), context(device), queue(context, device), gpu(is_gpu(device)) {
  if (queue() == nullptr) fail(coded("opencl:opencl-driver-cannot", name_of(device)));
}

void Device::launch(const std::string& source, std::size_t count, std::size_t group_size,
                    const std::vector<Argument>& arguments) {
  const std::scoped_lock lock(mutex_);
  auto found = kernels_.find(source);
  if (found == kernels_.end()) {
    const cl::Program program(context, source);
    if (clBuildProgram(program(), 0, nullptr, "-w", nullptr, nullptr) != CL_SUCCESS) {
      fail(coded("opencl:opencl-driver-cannot-compile",
                 replace_all(program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(handle), "\n", " ")));
    }
    found = kernels_.emplace(source, cl::Kernel(program, "run")).first;
  }
  cl::Kernel& kernel = found->second;
  for (cl_uint i = 0; i < arguments.size(); ++i) {
    // NOLINTBEGIN(bugprone-sizeof-expression): a buffer is passed as its handle
    const auto set = [&](auto value) {
      return kernel.setArg(i + 1, sizeof value, static_cast<const void*>(&value));
    };
    // NOLINTEND(bugprone-sizeof-expression)
    check(std::visit(set, arguments[i]), "Preparing a kernel");
  }
  for (std::size_t first = 0; first < count; first += items_per_launch) {
    const std::size_t groups = (std::min(count - first, items_per_launch) + group_size - 1) / group_size;
    check(kernel.setArg(0, static_cast<cl_uint>(first)), "Preparing a kernel");
    check(queue.enqueueNDRangeKernel(kernel, cl::NullRange, groups * group_size, group_size),
          "Launching a kernel");
  }
}

int device_count() { return static_cast<int>(inventory().devices.size()); }

Device& device(int index) {
  Inventory& all = inventory();
  const std::scoped_lock lock(all.mutex);
  if (index < 0 || index >= device_count()) fail(coded("opencl:no-device-opencl", index));
  auto& opened = all.opened[index];
  if (!opened) opened = std::make_unique<Device>(all.devices[index]);
  return *opened;
}

std::int64_t memory_budget(const cl::Device& device) {
  const auto total = static_cast<std::int64_t>(device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>());
  const auto megabytes = parse_integer(os::variable("BREAKEVEN_OPENCL_MEMORY_MB").value_or(""));
  return megabytes && *megabytes > 0 && *megabytes < total / 1'000'000 ? *megabytes * 1'000'000 : total;
}

void check(cl_int status, const char* action) {
  const bool memory = status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_RESOURCES ||
                      status == CL_OUT_OF_HOST_MEMORY;
  if (memory) fail(coded("opencl:out-of-memory", action, status));
  if (status != CL_SUCCESS) fail(coded("opencl:failed", action, status));
}

cl::Buffer make_buffer(const Device& device, std::size_t bytes) {
  cl_int status = CL_SUCCESS;
  cl::Buffer buffer(device.context, CL_MEM_READ_WRITE, bytes, nullptr, &status);
  check(status, "Allocating a buffer");
  return buffer;
}

DeviceList probe_devices() {
  DeviceList list{.notes = inventory().notes};
  const std::vector<Listing> listings = listings_of(inventory().devices);
  const auto twins = find_twins(listings);
  for (int index = 0; index < device_count(); ++index) {
    const cl::Device& found = inventory().devices[index];
    cl_bool unified = CL_FALSE;
    found.getInfo(CL_DEVICE_HOST_UNIFIED_MEMORY, &unified);
    list.devices.push_back(
        {.id = {DeviceType::opencl, index},
         .name = name_of(found),
         .route = listings[index].translated ? "OpenCL on Direct3D" : "OpenCL",
         .gpu = is_gpu(found),
         .shares_memory = !is_gpu(found) || unified != CL_FALSE,
         .memory_bytes = memory_budget(found),
         .same_as = twins[index] ? std::optional(DeviceId{DeviceType::opencl, *twins[index]}) : std::nullopt,
         .facts = {{as_term("platform"), platform_name(found)},
                   {as_term("driver"), found.getInfo<CL_DRIVER_VERSION>()},
                   {"CLBlast", fmt::format("{}.{}.{}", CLBLAST_VERSION_MAJOR, CLBLAST_VERSION_MINOR,
                                           CLBLAST_VERSION_PATCH)}}});
  }
  if (std::ranges::none_of(list.devices, &DeviceInfo::gpu)) {
    list.absent_drivers.push_back(
        Note("No OpenCL driver offers a GPU. For an AMD or Intel GPU, install its maker's graphics driver."));
  }
  return list;
}

}  // namespace breakeven::opencl
