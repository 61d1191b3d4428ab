#pragma once

#include "core/protocol/wire/server.h"

namespace breakeven {

// The engines of one helper. Each contender that shares the process has a slot.
class Slots {
 public:
  explicit Slots(Service service) : service_(std::move(service)) {}
  // Gives a call's "done", or throws.
  Json answer(Request request, Control& control);

 private:
  Service service_;
  WorkData kept_;
  std::map<std::int64_t, std::unique_ptr<Engine>> engines_;
};

}  // namespace breakeven
