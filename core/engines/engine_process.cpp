#include "core/engines/engine_process.h"

// The C interface, since reproc++ 14.2.5, which conda-forge has for Windows, takes `nonblocking` for `fork`.
#include <reproc/reproc.h>
#include <spdlog/spdlog.h>

#include "core/basics/encoding.h"
#include "core/basics/scope_exit.h"
#include "core/basics/stored.h"
#include "core/basics/wording.h"
#include "core/platform/system.h"

namespace breakeven {
namespace {

constexpr std::size_t longest_line = 64'000'000;
constexpr std::size_t block_size = 65536;

// reproc's functions give the system's error, negated.
std::error_code error_of(int result) { return {std::max(-result, 0), std::system_category()}; }

// On Windows the pipes are sockets, which a process that dies resets.
bool is_closed(int result) {
  return result == REPROC_EPIPE || error_of(result) == std::errc::connection_reset ||
         error_of(result) == std::errc::connection_aborted;
}

std::vector<const char*> null_ended(const Names& texts) {
  std::vector<const char*> list(texts.size() + 1);
  std::ranges::transform(texts, list.begin(), [](const std::string& text) { return text.c_str(); });
  return list;
}

// Appends what waits, and returns whether more can come.
bool read_into(std::string& text, reproc_t* process, REPROC_STREAM stream) {
  std::array<std::uint8_t, block_size> block;
  const int count = reproc_read(process, stream, block.data(), block.size());
  text.append(reinterpret_cast<const char*>(block.data()), std::max(count, 0));
  return !is_closed(count);
}

}  // namespace

std::string last_line(std::string_view text) {
  text = trim(text);
  return valid_utf8(text.substr(text.rfind('\n') + 1, 300));
}

Note ending_of(const Note& program, int status) {
  constexpr int by_signal = 128;
  if (status > by_signal && status < 256) return coded("process:killed", program, status - by_signal);
  if (status >= 0) return coded("process:exited", program, status);
  // reproc's own errors are small negative numbers, and Windows' status codes large ones.
  const auto code = static_cast<std::uint32_t>(status);
  if (code >= 0xFFFF0000U) return coded("process:closed-output", program);
  const std::string digits = fmt::format("{:08X}", code);
  switch (code) {
    case 0xC0000005U: return coded("process:access-violation", program, digits);
    case 0xC0000017U: return coded("process:no-memory", program, digits);
    case 0xC000001DU: return coded("process:illegal-instruction", program, digits);
    case 0xC000007BU: return coded("process:dll-damaged", program, digits);
    case 0xC00000FDU: return coded("process:stack-overflow", program, digits);
    case 0xC0000135U: return coded("process:dll-missing", program, digits);
    case 0xC0000139U: return coded("process:dll-version", program, digits);
    case 0xC0000142U: return coded("process:dll-failed", program, digits);
    case 0xC0E90002U: return coded("process:dll-blocked", program, digits);
    default: return coded("process:crashed", program, digits);
  }
}

Note why_not_started(const Note& title, const std::string& program, std::error_code error) {
  constexpr int blocked_by_policy = 4551;  // Windows' own number, which no other system uses
  if (error.value() == blocked_by_policy) return coded("helper:blocked", title, program);
  return coded("helper:could-not-started", title, program, error.message());
}

EngineProcess::EngineProcess(EngineCommand command, Control& control)
    : command_(std::move(command)), process_(reproc_new(), reproc_destroy) {
  os::survive_failed_writes();
  reproc_options options{};
  options.nonblocking = true;
  options.redirect.err.type = REPROC_REDIRECT_PIPE;
  // Closing the input is the signal to leave; one that does not is killed.
  options.stop = {
      {REPROC_STOP_WAIT, static_cast<int>(1000 * command_.patience.leave)}, {REPROC_STOP_KILL, 2000}, {}};
  std::vector<const char*> variables;
  if (command_.environment) {
    variables = null_ended(*command_.environment);
    options.env = {REPROC_ENV_EMPTY, variables.data()};
  }
  if (const auto error =
          error_of(reproc_start(process_.get(), null_ended(command_.arguments).data(), options))) {
    fail(why_not_started(command_.title, command_.arguments.front(), error));
  }
  tie_ = os::tie_to_this_process(reproc_pid(process_.get()));
  const Json hello = greeting_after_overtures(control);
  if (!hello.is_object() || hello.value("protocol", Json()) != protocol_version)
    give_up(coded("process:other-version", command_.title));
  greeting_ = from_value<Greeting>(hello, {.text = "greeting", .tolerant = true});
  if (!hello.contains("machine")) greeting_.machine = describe_machine();
  has_greeted_ = true;
}

Json EngineProcess::greeting_after_overtures(Control& control) {
  Json answer;
  for (const Overture& overture : command_.link ? command_.link->overtures : std::vector<Overture>(1)) {
    if (!overture.stage.empty()) control.report({overture.stage});
    queue_ = overture.is_queue ? overture.stage : Note();
    const double seconds = overture.is_queue ? HUGE_VAL : command_.patience.start;
    answer = exchange(overture.text, control, seconds, seconds);
  }
  return answer;
}

// A write this short is whole or fails.
void EngineProcess::ping() {
  const std::unique_lock lock(in_use_, std::try_to_lock);
  const std::string line = to_line({{"call", "ping"}});
  if (lock && process_)
    reproc_write(process_.get(), reinterpret_cast<const std::uint8_t*>(line.data()), line.size());
}

void EngineProcess::show_queue(Control& control) {
  if (const std::string words = last_line(complaints_); !words.empty()) queue_words_ = words;
  if (!queue_words_.empty()) control.report({about(queue_, foreign(queue_words_))});
}

EngineProcess::~EngineProcess() {
  if (!process_) return;
  reproc_close(process_.get(), REPROC_STREAM_IN);
  if (command_.link && !closes_output_within(command_.patience.leave)) reproc_kill(process_.get());
}

// reproc sees an end by a pipe that the child inherits. ssh closes that one at once, after which reproc_wait
// would ignore its time limit.
bool EngineProcess::closes_output_within(double seconds) {
  const double deadline = steady_seconds() + seconds;
  reproc_event_source source{process_.get(), REPROC_EVENT_OUT, 0};
  for (bool is_first = true; is_first || steady_seconds() < deadline; is_first = false) {
    const int events = reproc_poll(&source, 1, is_first ? 0 : 50);
    if (is_closed(events) || (events > 0 && !read_into(incoming_, process_.get(), REPROC_STREAM_OUT)))
      return true;
  }
  return false;
}

Json EngineProcess::call(const Request& request, Control& control, double seconds_allowed) {
  const std::scoped_lock lock(in_use_);
  if (!process_) fail(fate_);
  const ScopeExit log([this] {
    if (!trim(complaints_).empty() && process_)
      spdlog::info("{} wrote: {}", in_english(command_.title),
                   valid_utf8(trim(std::exchange(complaints_, {}))));
  });
  return exchange(to_line(request.message) + request.payload, control, seconds_allowed,
                  command_.patience.silence);
}

// Time is counted in short waits, so that being suspended, or asleep, is not taken for a hang.
Json EngineProcess::exchange(std::string outgoing, Control& control, double seconds_allowed,
                             double silence_allowed) {
  std::size_t sent = 0;
  double elapsed = 0;
  double heard = 0;
  double pinged = 0;
  std::optional<double> stopped;
  for (;;) {
    const double before = steady_seconds();
    const bool news = pump(outgoing, sent, control);
    elapsed += std::min(steady_seconds() - before, 0.5);
    if (news) heard = elapsed;
    if (auto reply = take_reply(control)) return std::move(*reply);
    if (!queue_.empty()) show_queue(control);
    if (command_.link && has_greeted_ && sent == outgoing.size() && elapsed - pinged > ping_seconds) {
      pinged = elapsed;
      outgoing += to_line({{"call", "ping"}});
    }
    if (has_greeted_ && control.take_skip()) outgoing += to_line({{"call", "skip"}});
    if (control.stopping() && !stopped) {
      stopped = elapsed;
      outgoing += to_line({{"call", "stop"}});
    }
    if (stopped && (!has_greeted_ || elapsed - *stopped > command_.patience.stop)) {
      end(Cancelled().note());
      throw Cancelled();
    }
    if (elapsed - heard > silence_allowed) give_up(coded("process:silent", command_.title, silence_allowed));
    if (elapsed > seconds_allowed) give_up(coded("process:hung", command_.title, seconds_allowed));
  }
}

// Moves what can be moved within one short wait, and returns whether the helper took or gave anything. What
// ssh takes says nothing of the far end.
bool EngineProcess::pump(std::string& outgoing, std::size_t& sent, const Control& control) {
  const int interests = REPROC_EVENT_OUT | REPROC_EVENT_ERR | (sent < outgoing.size() ? REPROC_EVENT_IN : 0);
  reproc_event_source source{process_.get(), interests, 0};
  const std::error_code error = error_of(reproc_poll(&source, 1, 50));
  if (error == std::errc::interrupted) return false;
  if (error) report_exit(control);
  if ((source.events & REPROC_EVENT_ERR) != 0) {
    read_into(complaints_, process_.get(), REPROC_STREAM_ERR);
    complaints_.erase(0, complaints_.size() - std::min<std::size_t>(complaints_.size(), 4096));
  }
  if ((source.events & REPROC_EVENT_OUT) != 0 && !read_into(incoming_, process_.get(), REPROC_STREAM_OUT))
    report_exit(control);
  if ((source.events & REPROC_EVENT_IN) != 0) {
    const int count = reproc_write(process_.get(), reinterpret_cast<const std::uint8_t*>(&outgoing[sent]),
                                   std::min(outgoing.size() - sent, block_size));
    // If the helper has gone, its output ends too, and may still say why.
    sent = is_closed(count) ? outgoing.size() : sent + std::max(count, 0);
  }
  return (source.events & (command_.link ? REPROC_EVENT_OUT : REPROC_EVENT_OUT | REPROC_EVENT_IN)) != 0;
}

std::optional<Json> EngineProcess::take_reply(Control& control) {
  for (std::size_t end = 0; (end = incoming_.find('\n')) != std::string::npos;) {
    const std::string line(trim(std::string_view(incoming_).substr(0, end)));
    incoming_.erase(0, end + 1);
    Json reply;
    try {
      reply = parse_json(line);
      if (reply.contains("stage")) control.report(from_value<Stage>(reply["stage"]));
    } catch (const InputError&) {
      reply = nullptr;
    }
    if (reply.contains("done")) return reply["done"];
    if (reply.contains("cancelled")) throw Cancelled();
    if (reply.contains("error"))
      throw EngineError(from_value<Note>(reply["error"], {"error"}), reply.value("facts", Json::object()));
    if (!reply.contains("stage") && !reply.contains("alive") && !command_.link)
      give_up(coded("process:no-reply", command_.title, valid_utf8(line)));
  }
  if (incoming_.size() > longest_line) give_up(coded("process:endless-line", command_.title));
  return std::nullopt;
}

void EngineProcess::give_up(const Note& fate) {
  end(fate);
  fail(fate_);
}

bool EngineProcess::running() {
  const std::scoped_lock lock(in_use_);
  if (!process_) return false;
  if (command_.link && !closes_output_within(0)) return true;
  const int status = reproc_wait(process_.get(), command_.link ? 1000 : 0);
  if (status != REPROC_ETIMEDOUT) end(why_ended(status));
  return process_ != nullptr;
}

Note EngineProcess::why_ended(int status) {
  read_into(complaints_, process_.get(), REPROC_STREAM_ERR);
  if (command_.link) return command_.link->why_ended(status, complaints_, has_greeted_);
  const std::string words = last_line(complaints_);
  const Note ending = ending_of(command_.title, status);
  return words.empty() ? ending : coded("process:last-line", ending, words);
}

// Ctrl-C ends ssh too.
void EngineProcess::report_exit(const Control& control) {
  end(why_ended(reproc_wait(process_.get(), 1000)));
  if (command_.link) control.throw_if_stopping();
  fail(fate_);
}

void EngineProcess::end(const Note& fate) {
  fate_ = fate;
  if (!complaints_.empty()) spdlog::warn("{} wrote: {}", in_english(command_.title), valid_utf8(complaints_));
  reproc_kill(process_.get());  // fails only if it has ended already
  process_.reset();
  tie_.reset();
}

}  // namespace breakeven
