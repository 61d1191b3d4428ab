#pragma once

#include "core/results/forms.h"

// The messages between Breakeven and a helper process. docs/protocol.md describes them.
namespace breakeven {

constexpr int protocol_version = 1;

struct Request {
  Json message;
  std::string payload;  // raw bytes that follow the message's line
};

// Without `with_data` the helper keeps the data of its last job.
Request prepare_request(const Job& job, bool with_data);
Job job_from(const Request& request, std::shared_ptr<const Dataset> last_data);

std::string to_line(const Json& message);

}  // namespace breakeven
