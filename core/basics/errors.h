#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace breakeven {

// Something that the user can mend: a setting, a file, an absent device. The message names the cause.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Thrown by work that was asked to stop and has nothing to hand back.
class Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("Stopped.") {}
};

template <typename... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> message, Args&&... args) {
  throw InputError(fmt::format(message, std::forward<Args>(args)...));
}

template <typename... Args>
[[noreturn]] void fail(fmt::format_string<Args...> message, Args&&... args) {
  throw std::runtime_error(fmt::format(message, std::forward<Args>(args)...));
}

}  // namespace breakeven
