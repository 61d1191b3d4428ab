#pragma once

#include <mutex>
#include <system_error>
#include "core/engines/helper.h"
#include "core/platform/system.h"

struct reproc_t;

namespace breakeven {

// What a helper must be sent before it can greet. It answers each, and the last answer is its greeting.
struct Overture {
  std::string text;
  Note stage;
  bool is_queue = false;  // there is no limit to the wait, and the last words of the command are shown
};

// What it takes to reach a helper across a network. Logins print banners there, which are passed over.
struct FarLink {
  std::vector<Overture> overtures;
  // From its status, the end of its standard error, and whether it had greeted.
  std::function<Note(int, const std::string&, bool)> why_ended;
};

struct EngineCommand {
  Note title;  // "The OpenCL helper"
  std::vector<std::string> arguments;
  std::optional<std::vector<std::string>> environment;  // KEY=value; empty to inherit
  Patience patience;
  std::optional<FarLink> link;
};

// At most 300 bytes of it.
std::string last_line(std::string_view text);
// "The helper ended with status 3.", for the status that reproc gives.
Note ending_of(const Note& program, int status);
Note why_not_started(const Note& title, const std::string& program, std::error_code error);

// A running helper process. One that crashes, hangs or breaks the protocol is killed, and the call throws
// a note that says which. It ends by itself when its input closes, so it cannot outlive this program.
class EngineProcess final : public Helper {
 public:
  EngineProcess(EngineCommand command, Control& control);
  EngineProcess(const EngineProcess&) = delete;
  EngineProcess& operator=(const EngineProcess&) = delete;
  ~EngineProcess() override;

  Json call(const Request& request, Control& control, double seconds_allowed) override;
  [[nodiscard]] bool running() override;
  [[nodiscard]] const Note& title() const override { return command_.title; }
  [[nodiscard]] const Patience& patience() const override { return command_.patience; }
  [[nodiscard]] const Greeting& greeting() const override { return greeting_; }
  [[nodiscard]] bool keeps(const std::shared_ptr<const void>& data) const override {
    return kept_data_.lock() == data;
  }
  void note_kept(const std::shared_ptr<const void>& data) override { kept_data_ = data; }

  // Tells a far helper that the link stands. Safe from any thread. A call in hand does so itself.
  void ping();
  static constexpr double ping_seconds = 2;

 private:
  Json greeting_after_overtures(Control& control);
  Json exchange(std::string outgoing, Control& control, double seconds_allowed, double silence_allowed);
  bool pump(std::string& outgoing, std::size_t& sent, const Control& control);
  std::optional<Json> take_reply(Control& control);
  [[noreturn]] void give_up(const Note& fate);
  bool closes_output_within(double seconds);
  Note why_ended(int status);
  [[noreturn]] void report_exit(const Control& control);
  void show_queue(Control& control);
  void end(const Note& fate);

  EngineCommand command_;
  os::Token tie_;  // before process_, so that the helper can first leave by itself
  std::shared_ptr<reproc_t> process_;
  std::mutex in_use_;
  Greeting greeting_;
  bool has_greeted_ = false;
  Note queue_;  // the stage of the one that it waits in
  std::string queue_words_;
  std::weak_ptr<const void> kept_data_;
  Note fate_;  // why it is no longer running, which each engine that shared it is told
  std::string incoming_;
  std::string complaints_;  // the end of its standard error
};

}  // namespace breakeven
