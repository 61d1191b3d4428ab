#pragma once

#include <system_error>
#include "core/platform/system.h"
#include "core/protocol/wire/messages.h"

struct reproc_t;

namespace breakeven {

// Seconds that a helper is given.
struct Patience {
  double start = 120;   // to load its libraries, from a cold disk
  double silence = 20;  // between two heartbeats
  double stop = 1.5;    // to answer a stop, beyond the work in hand
  double call = 900;    // for any call but a round
  double round = 60;    // for a round, beyond twenty times what it should take
};

struct EngineCommand {
  Note title;  // "The OpenCL helper"
  std::vector<std::string> arguments;
  std::optional<std::vector<std::string>> environment;  // KEY=value; empty to inherit
  Patience patience;
};

// An error that the engine itself reported, with what it knows about it.
class EngineError : public Failure {
 public:
  EngineError(const Note& note, Json facts)
      : Failure(note), facts_(std::make_shared<Json>(std::move(facts))) {}
  [[nodiscard]] const Json& facts() const { return *facts_; }

 private:
  std::shared_ptr<const Json> facts_;
};

// "The helper ended with status 3.", for the status that reproc gives.
Note ending_of(const Note& program, int status);
Note why_not_started(const Note& title, const std::string& program, std::error_code error);

// A running helper process. One that crashes, hangs or breaks the protocol is killed, and the call throws
// a note that says which. It ends by itself when its input closes, so it cannot outlive this program.
class EngineProcess {
 public:
  EngineProcess(EngineCommand command, Control& control);
  EngineProcess(const EngineProcess&) = delete;
  EngineProcess& operator=(const EngineProcess&) = delete;
  ~EngineProcess();

  // Returns the reply's "done". Stages go to `control`, and its stop and skip go to the helper.
  Json call(const Request& request, Control& control, double seconds_allowed);
  // Also notices one that was killed between calls.
  [[nodiscard]] bool running();
  [[nodiscard]] const EngineCommand& command() const { return command_; }
  [[nodiscard]] const Greeting& greeting() const { return greeting_; }

  // What the engines that share it keep track of.
  std::int64_t slots_used = 0;
  std::weak_ptr<const void> kept_data;

 private:
  Json exchange(std::string outgoing, Control& control, double seconds_allowed, double silence_allowed);
  bool pump(std::string& outgoing, std::size_t& sent);
  std::optional<Json> take_reply(Control& control);
  [[noreturn]] void give_up(const Note& fate);
  [[noreturn]] void report_exit();
  void end(const Note& fate);

  EngineCommand command_;
  os::Token tie_;  // before process_, so that the helper can first leave by itself
  std::shared_ptr<reproc_t> process_;
  Greeting greeting_;
  Note fate_;  // why it is no longer running, which each engine that shared it is told
  std::string incoming_;
  std::string complaints_;  // the end of its standard error
};

}  // namespace breakeven
