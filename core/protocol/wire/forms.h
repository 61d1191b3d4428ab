#pragma once

#include "core/protocol/engine.h"
#include "core/protocol/wire/json.h"

namespace breakeven {

// The JSON form of the values that cross the pipe. Files hold most of them too, so keys may be added, but
// none is renamed or given another meaning.

Json encode(const DeviceId& id);
void decode(const Json& json, DeviceId& id, const Place& path);
Json encode(const Plan& plan);
void decode(const Json& json, Plan& plan, const Place& path);

void describe(Fields& fields, OwnModel::Size& size);
void describe(Fields& fields, OwnModel::Optimizer& optimizer);
void describe(Fields& fields, OwnModel& model);
void describe(Fields& fields, ScriptWork& script);
void describe(Fields& fields, ScriptLength& length);
void describe(Fields& fields, Patch& patch);
void describe(Fields& fields, Offer& offer);
void describe(Fields& fields, ScriptStart& start);
void describe(Fields& fields, Opening& opening);
void describe(Fields& fields, BlamedLine& line);
void describe(Fields& fields, TraceOrder& order);
void describe(Fields& fields, RankTime& rank);
void describe(Fields& fields, Trace& trace);
void describe(Fields& fields, Stage& stage);
void describe(Fields& fields, DeviceInfo& device);
void describe(Fields& fields, CardWithoutCuda& card);
void describe(Fields& fields, DeviceList& list);
void describe(Fields& fields, DataShape& shape);
void describe(Fields& fields, Machine& machine);
void describe(Fields& fields, Startup& startup);
void describe(Fields& fields, Example& example);
void describe(Fields& fields, CurvePoint& point);
void describe(Fields& fields, Evaluation& evaluation);
void describe(Fields& fields, Abilities& abilities);
void describe(Fields& fields, Greeting& greeting);
// The prompt and what was written, if there is any.
void describe_text(Fields& fields, Evaluation& answers);

}  // namespace breakeven
