#pragma once

#include "core/engines/remote_engine.h"
#include "core/engines/server.h"

namespace breakeven {

// Where the LibTorch engine lives: on the calling thread, or in breakeven-helper. Nothing else knows.
class EngineTable {
 public:
  explicit EngineTable(std::optional<Service> built_in) : built_in_(std::move(built_in)) {}
  // Whatever BREAKEVEN_ENGINE says.
  static EngineTable always_apart();

  // Refuses a BREAKEVEN_ENGINE that this program cannot follow.
  [[nodiscard]] bool is_apart() const;

  Facts versions(Control& control);
  // Apart, this also leaves the shared helper started, so that a race need not wait for it.
  DeviceList native_devices(Control& control);
  static DeviceList opencl_devices(Control& control);
  std::unique_ptr<Engine> make_engine(const Plan& plan);
  // Lets go of the shared helper, so that the next one starts with the libraries as they then are.
  void restart() { shared_ = nullptr; }

 private:
  const ProcessSource& shared();

  std::optional<Service> built_in_;
  bool always_apart_ = false;
  // Ordinary contenders share one, as they would the thread: one CUDA context, and one copy of the data.
  ProcessSource shared_;
};

}  // namespace breakeven
