#include "core/engines/engine_table.h"

#include "core/basics/stored.h"
#include "core/engines/cuda_libraries.h"
#include "core/engines/helper_program.h"

namespace breakeven {

const ProcessSource& EngineTable::shared() {
  const auto cuda = shared_ ? std::nullopt : added_cuda();
  if (!shared_)
    shared_ = process_of(helper_command(cuda ? coded("cuda:helper") : coded("helper:title"), cuda));
  return shared_;
}

EngineTable EngineTable::always_apart() {
  EngineTable table(std::nullopt);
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
  return place == "process" || added_cuda();
}

Facts EngineTable::versions(Control& control) {
  return is_apart() ? shared()(control)->versions() : built_in_->versions;
}

DeviceList EngineTable::native_devices(Control& control) {
  if (!is_apart()) return built_in_->native_devices();
  shared()(control);  // without it nothing can be trained, which is an error and no note
  return probe_remote_devices(shared(), "native", control);
}

// In a process that ends again, since a driver may crash or hang.
DeviceList EngineTable::opencl_devices(Control& control) {
  return probe_remote_devices(process_of(helper_command(coded("engine:opencl-helper"))), "opencl", control);
}

std::unique_ptr<Engine> EngineTable::make_engine(const Plan& plan) {
  if (plan.type() == DeviceType::opencl)
    return make_remote_engine(process_of(helper_command(coded("engine:opencl-helper"))));
  if (plan.own_process)
    return make_remote_engine(process_of(helper_command(coded("helper:title"), added_cuda())));
  return is_apart() ? make_remote_engine(shared()) : built_in_->make_engine(plan);
}

}  // namespace breakeven
