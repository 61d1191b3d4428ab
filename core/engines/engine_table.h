#pragma once

#include "core/engines/hosts/agent_engine.h"
#include "core/engines/remote_engine.h"
#include "core/protocol/wire/server.h"

namespace breakeven {

// The programs that an engine may need, which the user can add or choose.
struct EngineSources {
  std::function<std::optional<std::filesystem::path>()> cuda_libraries = [] { return std::nullopt; };
  std::function<std::filesystem::path(const Plan&)> python;
  AgentSource far_agent;
};

// Starts each engine in the place that `place_of` names.
class EngineTable {
 public:
  EngineTable(std::optional<Service> built_in, EngineSources sources)
      : built_in_(std::move(built_in)), sources_(std::move(sources)) {}
  // Its engines live in processes that nothing has run in yet, whatever BREAKEVEN_ENGINE says.
  static EngineTable always_apart(EngineSources sources);

  // Whether the calling thread never trains. Refuses a BREAKEVEN_ENGINE that this program cannot follow.
  [[nodiscard]] bool is_apart() const;

  // The LibTorch engine's.
  Greeting greeting(Control& control);
  // Apart, this also leaves the shared helper started, so that a race need not wait for it.
  DeviceList native_devices(Control& control);
  static DeviceList opencl_devices(Control& control);
  std::unique_ptr<Engine> make_engine(const Plan& plan);
  // Lets go of the shared helper, so that the next one starts with the libraries as they then are.
  void restart() { shared_ = nullptr; }

 private:
  const ProcessSource& shared();
  [[nodiscard]] EngineCommand own_helper(const Plan& plan) const;
  [[nodiscard]] AgentSource agents_for(const Plan& plan) const;

  std::optional<Service> built_in_;
  EngineSources sources_;
  bool always_apart_ = false;
  // Ordinary contenders share one, as they would the thread: one CUDA context, and one copy of the data.
  ProcessSource shared_;
};

}  // namespace breakeven
