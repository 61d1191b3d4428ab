// Makes OpenCL a LibTorch device: its guard, its hooks, and the registration of all the parts.
#include "core/opencl/allocator.h"
#include "core/opencl/opencl.h"
#include "core/opencl/operators.h"

namespace breakeven::opencl {
namespace {

// Each device has one stream, which is its in-order queue.
class Guard final : public c10::impl::DeviceGuardImplInterface {
 public:
  [[nodiscard]] c10::DeviceType type() const override { return at::kPrivateUse1; }
  [[nodiscard]] c10::Device getDevice() const override { return {type(), current_device()}; }
  void uncheckedSetDevice(c10::Device target) const noexcept override {
    if (target.has_index()) current_device() = target.index();
  }
  void setDevice(c10::Device target) const override {
    TORCH_CHECK(target.index() < device_count(), "There is no device ", target, ".");
    uncheckedSetDevice(target);
  }
  [[nodiscard]] c10::Device exchangeDevice(c10::Device target) const override {
    const c10::Device before = getDevice();
    setDevice(target);
    return before;
  }
  [[nodiscard]] c10::Stream getStream(c10::Device target) const override {
    return c10::Stream(c10::Stream::DEFAULT, target);
  }
  [[nodiscard]] c10::Stream getDefaultStream(c10::Device target) const override { return getStream(target); }
  [[nodiscard]] c10::Stream exchangeStream(c10::Stream stream) const override { return stream; }
  [[nodiscard]] c10::DeviceIndex deviceCount() const noexcept override {
    return static_cast<c10::DeviceIndex>(device_count());
  }
  void synchronizeDevice(c10::DeviceIndex index) const override {
    check(device(index).queue.finish(), "Waiting for the device");
  }
  void synchronizeStream(const c10::Stream& stream) const override {
    synchronizeDevice(stream.device_index());
  }
};

class Hooks final : public at::PrivateUse1HooksInterface {
 public:
  [[nodiscard]] bool isBuilt() const override { return true; }
  [[nodiscard]] bool isAvailable() const override { return device_count() > 0; }
  [[nodiscard]] bool hasPrimaryContext(c10::DeviceIndex /*index*/) const override { return true; }
};

}  // namespace

// What is registered lives until the process ends.
void register_backend() {
  [[maybe_unused]] static const torch::Library* const operators = [] {
    c10::register_privateuse1_backend("opencl");
    c10::impl::DeviceGuardImplRegistrar(at::kPrivateUse1, new Guard);
    at::RegisterPrivateUse1HooksInterface(new Hooks);
    c10::SetAllocator(at::kPrivateUse1, &allocator());
    auto* library =
        new torch::Library(torch::Library::IMPL, "aten", c10::DispatchKey::PrivateUse1, "opencl", 0);
    for (const auto add :
         {register_storage, register_arithmetic, register_matrices, register_vision, register_normalization})
      add(*library);
    register_planned();
    return library;
  }();
}

}  // namespace breakeven::opencl
