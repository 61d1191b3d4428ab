#pragma once

#include "core/protocol/wire/forms.h"

// The messages between Breakeven and an engine's process. docs/contributing/protocol.md describes them.
namespace breakeven {

constexpr int protocol_version = 3;

struct Request {
  Json message;
  std::string payload;  // raw bytes that follow the message's line
};

// Without `with_data` the engine uses the data that it was last told to keep.
Request prepare_request(const Work& work, bool with_data);
Work work_from(Request request, const WorkData& kept);

// A user's model, with the part that no file holds.
Json whole_value(OwnModel model);
OwnModel model_from(const Json& reply);

void describe(Fields& fields, OwnModel::Local& local);
void describe(Fields& fields, EvaluationOrder& order);
void describe(Fields& fields, StepOrder& order);
void describe(Fields& fields, Timings& timings);

std::string to_line(const Json& message);

}  // namespace breakeven
