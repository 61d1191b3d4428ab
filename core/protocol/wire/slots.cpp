#include "core/protocol/wire/slots.h"

#include "core/platform/system.h"

namespace breakeven {

Json Slots::answer(Request request, Control& control) {
  const Json message = request.message;
  const std::string call = message.value("call", "");
  if (call == "devices")
    return to_value(message.value("route", "") == "opencl" ? service_.opencl_devices()
                                                           : service_.native_devices());
  const std::int64_t slot = message.value("slot", 0);
  if (call == "release") {
    engines_.erase(slot);
    return Json::object();
  }
  if (call == "prepare") {
    const Work work = work_from(std::move(request), kept_);
    if (message.value("keep", true)) kept_ = work.data;
    engines_[slot] = service_.make_engine(work.plan);
    return to_value(engines_[slot]->prepare(work, control));
  }
  if (!engines_.contains(slot)) fail("The trainer has no job.");
  Engine& engine = *engines_[slot];
  if (call == "steps") {
    const double before = os::own_busy_seconds();
    Timings timings = engine.steps(from_value<StepOrder>(message, {.tolerant = true}), control);
    timings.helper_seconds = os::own_busy_seconds() - before;
    return to_value(timings);
  }
  if (call == "matmul") return engine.matmul(message.at("size"), message.at("count"), control);
  if (call == "tensor_cost") return engine.tensor_cost(message.at("copied"), message.at("count"), control);
  if (call == "status") return to_value(engine.status(control));
  if (call == "evaluate")
    return to_value(engine.evaluate(from_value<EvaluationOrder>(message, {.tolerant = true}), control));
  if (call == "rewind") {
    engine.rewind(message.at("step"), control);
  } else if (call == "threads") {
    engine.threads(message.at("count"), control);
  } else {
    fail("There is no call {call:quoted}.", call);
  }
  return Json::object();
}

}  // namespace breakeven
