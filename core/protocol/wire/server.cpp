#include "core/protocol/wire/server.h"

#include <condition_variable>
#include <csignal>
#include <deque>
#include <mutex>
#include <thread>

#include "core/basics/wording.h"
#include "core/platform/system.h"
#include "core/protocol/wire/slots.h"

namespace breakeven {
namespace {

// Three threads: one listens, so that a stop or the end of the input is seen in mid-call; one beats while
// a call is in hand; the main one works.
class Server {
 public:
  explicit Server(const Service& service) : slots_(service), streams_(os::take_standard_streams()) {}

  [[noreturn]] void run(const Json& greeting) {
    std::thread([this] { listen(); }).detach();
    std::thread([this] { beat(); }).detach();
    send({{"done", greeting}});
    for (;;) {
      std::unique_lock lock(mutex_);
      changed_.wait(lock, [&] { return !calls_.empty(); });
      auto [request, control] = std::move(calls_.front());
      lock.unlock();
      const Json reply = reply_to(std::move(request), *control);
      lock.lock();
      calls_.pop_front();
      send(reply);
    }
  }

 private:
  void send(const Json& message) {
    const std::string line = to_line(message);
    const std::scoped_lock lock(output_mutex_);
    if (std::fwrite(line.data(), 1, line.size(), streams_.output) != line.size() ||
        std::fflush(streams_.output) != 0)
      std::_Exit(0);
  }

  [[nodiscard]] Request read_request() const {
    std::string line;
    for (int c = 0; (c = std::fgetc(streams_.input)) != '\n'; line += static_cast<char>(c)) {
      if (c == EOF) std::_Exit(0);
    }
    Request request{Json::parse(line, nullptr, false)};
    if (!request.message.is_object()) {
      fmt::print(stderr, "{}\n", worded("This program is started by Breakeven, and reads its protocol."));
      std::_Exit(2);
    }
    request.payload.resize(request.message.value("bytes", std::size_t{0}));
    if (std::fread(request.payload.data(), 1, request.payload.size(), streams_.input) !=
        request.payload.size())
      std::_Exit(0);
    return request;
  }

  [[noreturn]] void listen() {
    auto control = std::make_shared<Control>();
    for (;;) {
      Request request = read_request();
      const std::string call = request.message.value("call", "");
      if (call == "stop") {
        control->request_stop();
      } else if (call == "skip") {
        control->request_skip();
      } else {
        control =
            std::make_shared<Control>([this](const Stage& stage) { send({{"stage", to_value(stage)}}); });
        const std::scoped_lock lock(mutex_);
        calls_.emplace_back(std::move(request), control);
        changed_.notify_all();
      }
    }
  }

  [[noreturn]] void beat() {
    for (;;) {
      std::this_thread::sleep_for(std::chrono::seconds(1));
      const std::scoped_lock lock(mutex_);
      if (!calls_.empty()) send({{"alive", true}});
    }
  }

  Json reply_to(Request request, Control& control) {
    try {
      return {{"done", slots_.answer(std::move(request), control)}};
    } catch (const Cancelled&) {
      return {{"cancelled", true}};
    } catch (const std::exception& error) {
      return {{"error", to_value(note_of(error))}};
    }
  }

  Slots slots_;

  os::Streams streams_;
  std::mutex output_mutex_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::pair<Request, std::shared_ptr<Control>>> calls_;  // the first is in hand
};

}  // namespace

void serve(const Service& service) {
  std::signal(SIGINT, SIG_IGN);  // Ctrl-C reaches Breakeven, which then asks for a stop
  os::survive_failed_writes();
  const os::Token full_speed = os::run_at_full_speed();
  Json greeting = to_value(service.greeting);
  greeting["protocol"] = protocol_version;
  Server(service).run(greeting);
}

}  // namespace breakeven
