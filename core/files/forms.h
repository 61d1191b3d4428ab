#pragma once

#include "core/measure/map/between_cells.h"
#include "core/protocol/wire/forms.h"
#include "core/protocol/wire/json.h"

// The JSON form of each value type, for files and the library. Keys may be added;
// none is ever renamed or given another meaning.
namespace breakeven {

Json encode(const Contender& contender);
void decode(const Json& json, Contender& contender, const Place& path);
Json encode(const Experiment& experiment);
void decode(const Json& json, Experiment& experiment, const Place& path);

void describe(Fields& fields, ScriptCall& script);
void describe(Fields& fields, ModelFacts& model);
void describe(Fields& fields, DataSummary& data);
void describe(Fields& fields, Steps& steps);
void describe(Fields& fields, Profile& profile);
void describe(Fields& fields, Glimpse& glimpse);
void describe(Fields& fields, Round& round);
void describe(Fields& fields, Epoch& epoch);
void describe(Fields& fields, Verdict& verdict);
void describe(Fields& fields, TriedMove& move);
void describe(Fields& fields, Energy& energy);
void describe(Fields& fields, BreakEven& point);
void describe(Fields& fields, FarComputer& computer);
void describe(Fields& fields, ContenderResult& contender);
void describe(Fields& fields, Result& result);
void describe(Fields& fields, MapGrid& plan);
void describe(Fields& fields, Cell& cell);
void describe(Fields& fields, MapResult& map);

void describe_tuning(Fields& fields, Result& result);
void describe_repeats(Fields& fields, std::vector<Run>& repeats);
void describe_visits(Fields& fields, Cell& cell);

constexpr int format_version = 1;
constexpr int format_revision = 9;  // counts the additions to results and maps
constexpr const char* result_format = "breakeven-result";
constexpr const char* tuning_format = "breakeven-tuning";
constexpr const char* map_format = "breakeven-map";
constexpr const char* experiment_format = "breakeven-experiment";

}  // namespace breakeven
