#include "core/engines/engine_table.h"

#include "core/basics/stored.h"
#include "core/engines/helper_program.h"
#include "core/engines/python.h"
#include "core/experiment/placement.h"

namespace breakeven {

const ProcessSource& EngineTable::shared() {
  const auto cuda = shared_ ? std::nullopt : sources_.cuda_libraries();
  if (!shared_)
    shared_ = process_of(helper_command(cuda ? coded("cuda:helper") : coded("helper:title"), cuda));
  return shared_;
}

EngineTable EngineTable::always_apart(EngineSources sources) {
  EngineTable table(std::nullopt, std::move(sources));
  table.always_apart_ = true;
  return table;
}

bool EngineTable::is_apart() const {
  if (always_apart_) return true;
  const std::string place = os::variable("BREAKEVEN_ENGINE").value_or(built_in_ ? "thread" : "process");
  if (place != "process" && place != "thread")
    refuse("BREAKEVEN_ENGINE must be process or thread, not {text:quoted}.", place);
  if (place == "thread" && !built_in_)
    refuse("This package trains in breakeven-helper only. Unset BREAKEVEN_ENGINE.");
  return place == "process" || sources_.cuda_libraries();
}

Greeting EngineTable::greeting(Control& control) {
  return is_apart() ? shared()(control)->greeting() : built_in_->greeting;
}

DeviceList EngineTable::native_devices(Control& control) {
  if (!is_apart()) {
    DeviceList list = built_in_->native_devices();
    list.abilities[EngineKind::libtorch] = built_in_->greeting.abilities;
    return list;
  }
  shared()(control);  // without it nothing can be trained, which is an error and no note
  return probe_remote_devices(shared(), EngineKind::libtorch, "native", control);
}

// In a process that ends again, since a driver may crash or hang.
DeviceList EngineTable::opencl_devices(Control& control) {
  return probe_remote_devices(process_of(helper_command(coded("engine:opencl-helper"))), EngineKind::libtorch,
                              "opencl", control);
}

EngineCommand EngineTable::own_helper(const Plan& plan) const {
  if (plan.type() == DeviceType::opencl) return helper_command(coded("engine:opencl-helper"));
  return helper_command(coded("helper:title"), sources_.cuda_libraries());
}

AgentSource EngineTable::agents_for(const Plan& plan) const {
  return [plan, sources = sources_](const Site& site, Control& control) {
    if (site.is_far()) return sources.far_agent(site, control);
    return std::make_shared<Agent>(site, agent_command(sources.python(plan)), control);
  };
}

std::unique_ptr<Engine> EngineTable::make_engine(const Plan& plan) {
  switch (place_of(plan, is_apart())) {
    case EnginePlace::python: return make_remote_engine(process_of(python_command(sources_.python(plan))));
    case EnginePlace::script: return make_remote_engine(process_of(script_command(sources_.python(plan))));
    case EnginePlace::agent: return make_agent_engine(plan, agents_for(plan));
    case EnginePlace::own_helper: return make_remote_engine(process_of(own_helper(plan)));
    case EnginePlace::shared_helper: return make_remote_engine(shared());
    case EnginePlace::thread: break;
  }
  return built_in_->make_engine(plan);
}

}  // namespace breakeven
