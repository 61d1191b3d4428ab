#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "core/basics/note.h"

namespace breakeven {

struct HttpRequest {
  Note server;  // what a problem calls it
  std::string address;
  std::int64_t byte_limit = 0;
  std::chrono::milliseconds patience{};  // for a server that sends nothing
  // Gets the share that has arrived, if the size is known, at least once a second. False ends the transfer.
  std::function<bool(std::optional<double>)> progress;
  std::optional<std::int64_t> first_byte;  // asks for only `range_bytes` from there on
  std::int64_t range_bytes = 0;
};

struct HttpReply {
  std::string body;
  std::optional<Note> problem;  // "the server answered with status 403"
  bool partial = false;         // the server gave the range, and not the whole
};

// The certificates that downloads trust. None leaves the choice to the system.
std::optional<std::string> certificate_file();

// Follows redirects, and goes through the proxy of the environment or else of the system.
HttpReply http_get(const HttpRequest& request);

// By its first bytes. Servers and proxies often send one in place of a file.
bool is_web_page(std::string_view start);

}  // namespace breakeven
