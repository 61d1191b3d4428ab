#pragma once

#include <string>

#include "core/platform/system.h"

namespace breakeven {

// A graphics driver's library, which may be missing.
class Driver {
 public:
  explicit Driver(const char* library) : library_(library) {}

  // The function's status, where 0 is success, or -1 if it is missing.
  template <typename... Args>
  int call(const std::string& name, Args... args) const {
    auto* function = reinterpret_cast<int (*)(Args...)>(os::library_function(library_, name.c_str()));
    return function == nullptr ? -1 : function(args...);
  }

 private:
  const char* library_;
};

}  // namespace breakeven
