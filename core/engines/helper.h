#pragma once

#include "core/protocol/wire/messages.h"

namespace breakeven {

// Seconds that a helper is given.
struct Patience {
  double start = 120;   // to load its libraries, from a cold disk
  double silence = 20;  // between two heartbeats
  double stop = 1.5;    // to answer a stop, beyond the work in hand
  double call = 900;    // for any call but a round
  double round = 60;    // for a round, beyond twenty times what it should take
  double leave = 0.5;   // to end once its input is closed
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

// What answers the calls of docs/contributing/protocol.md: a process of ours, or those behind agents.
class Helper {
 public:
  Helper() = default;
  Helper(const Helper&) = delete;
  Helper& operator=(const Helper&) = delete;
  virtual ~Helper() = default;

  // Returns the reply's "done". Stages go to `control`, and its stop and skip go to the helper.
  virtual Json call(const Request& request, Control& control, double seconds_allowed) = 0;
  // Also notices one that was killed between calls.
  [[nodiscard]] virtual bool running() = 0;
  [[nodiscard]] virtual const Note& title() const = 0;
  [[nodiscard]] virtual const Patience& patience() const = 0;
  [[nodiscard]] virtual const Greeting& greeting() const = 0;

  // The data that it has been told to keep, by its owner.
  [[nodiscard]] virtual bool keeps(const std::shared_ptr<const void>& data) const = 0;
  virtual void note_kept(const std::shared_ptr<const void>& data) = 0;
  // Each engine that shares it takes one.
  std::int64_t new_slot() { return ++slots_used_; }

 private:
  std::int64_t slots_used_ = 0;
};

}  // namespace breakeven
