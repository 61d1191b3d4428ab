#pragma once

#include "core/files/json.h"
#include "core/measure/between_cells.h"

// The JSON form of each value type, for files, the library and the helper protocol. Keys may be added;
// none is ever renamed or given another meaning.
namespace breakeven {

Json encode(const Contender& contender);
void decode(const Json& json, Contender& contender, const Place& path);
Json encode(const DeviceId& id);
void decode(const Json& json, DeviceId& id, const Place& path);
Json encode(const Experiment& experiment);
void decode(const Json& json, Experiment& experiment, const Place& path);

Json encode(const Plan& plan);
void decode(const Json& json, Plan& plan, const Place& path);

void describe(Fields& fields, ModelFacts& model);
void describe(Fields& fields, OwnModel::Size& size);
void describe(Fields& fields, OwnModel::Optimizer& optimizer);
void describe(Fields& fields, OwnModel& model);
void describe(Fields& fields, Stage& stage);
void describe(Fields& fields, DeviceInfo& device);
void describe(Fields& fields, CardWithoutCuda& card);
void describe(Fields& fields, DeviceList& list);
void describe(Fields& fields, DataShape& shape);
void describe(Fields& fields, DataSummary& data);
void describe(Fields& fields, Machine& machine);
void describe(Fields& fields, Startup& startup);
void describe(Fields& fields, Steps& steps);
void describe(Fields& fields, Profile& profile);
void describe(Fields& fields, Example& example);
void describe(Fields& fields, CurvePoint& point);
void describe(Fields& fields, Evaluation& evaluation);
void describe(Fields& fields, Glimpse& glimpse);
void describe(Fields& fields, Round& round);
void describe(Fields& fields, Epoch& epoch);
void describe(Fields& fields, Verdict& verdict);
void describe(Fields& fields, Energy& energy);
void describe(Fields& fields, BreakEven& point);
void describe(Fields& fields, ContenderResult& contender);
void describe(Fields& fields, Result& result);
void describe(Fields& fields, MapGrid& plan);
void describe(Fields& fields, Cell& cell);
void describe(Fields& fields, MapResult& map);

constexpr int format_version = 1;
constexpr int format_revision = 6;  // counts the additions to results and maps
constexpr const char* result_format = "breakeven-result";
constexpr const char* map_format = "breakeven-map";
constexpr const char* experiment_format = "breakeven-experiment";

}  // namespace breakeven
