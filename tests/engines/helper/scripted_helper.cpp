// A helper process for the tests. Its argument says how it misbehaves at step 30.
#include <csignal>
#include <thread>

#include "core/protocol/wire/server.h"
#include "tests/support/scripted_engine.h"

int main(int argc, char** argv) {
  using namespace breakeven;
  const std::string fault = argc > 1 ? argv[1] : "";
  if (fault == "rubbish") std::puts("Welcome to the driver!");
  std::fflush(stdout);
  if (fault == "deaf") std::this_thread::sleep_for(std::chrono::minutes(2));
  testing::ScriptedWorld world;
  const auto on_step = [&](std::int64_t step, Control& control) {
    if (step != 30) return;
    control.report({foreign("step 30")});
    std::puts("The driver's last words");
    std::fflush(stdout);
    if (fault == "crash") std::_Exit(3);
    if (fault == "missing library") std::_Exit(static_cast<int>(0xC0000135U));
    if (fault == "reads" && std::getchar() != EOF) fail(foreign("It read the protocol."));
    if (fault == "error") fail(foreign("Out of memory"));
#ifdef SIGSTOP
    if (fault == "freeze") std::raise(SIGSTOP);
#endif
    if (fault == "hang" || fault == "freeze") std::this_thread::sleep_for(std::chrono::hours(1));
  };
  const auto devices = [&] { return world.devices; };
  serve({testing::ScriptedEngine().greeting(), devices, devices,
         [&](const Plan&) { return std::make_unique<testing::ScriptedEngine>(on_step); }});
}
