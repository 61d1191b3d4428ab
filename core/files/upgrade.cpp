#include "core/files/upgrade.h"

#include "core/basics/stored.h"
#include "core/basics/wording.h"
#include "core/experiment/device.h"
#include "core/files/first_release.h"
#include "core/measure/doubts.h"

namespace breakeven {
namespace {

// Version 1 has names and warnings in English alone. Where its figures give a note of the very same words,
// that note takes their place, and so can be translated.
template <typename Kind>
void recognize(Kind& stored, const std::vector<Kind>& candidates) {
  const auto same = std::ranges::find(candidates, in_english(stored), in_english);
  if (same != candidates.end()) stored = *same;
}

Notes general_warnings(const Record& record) {
  Notes notes = machine_doubts(record.machine);
  notes.push_back(coded("race:sequential-as-asked"));
  notes.push_back(coded("race:sequential-for-memory"));
  notes.push_back(coded("race:sequential-for-workers"));
  return notes;
}

void add_plans_and_codes(Result& result) {
  result.model.flops = model_size(result.experiment, result.data.shape).flops;
  DeviceList devices{{{.route = "CPU"}}};
  std::vector<Contender> running;
  for (ContenderResult& contender : result.contenders) {
    const Contender& asked = contender.contender;
    devices.devices.push_back({.id = asked.devices.front(),
                               .route = contender.route,
                               .gpu = contender.gpu,
                               .facts = contender.facts});
    contender.plan = first_release_plan(result, contender);
    running.push_back(as_run(asked, contender.plan));
    if (!asked.threads && asked.recipe == Recipe::textbook)
      devices.devices.front().threads = contender.threads;
  }
  const std::vector<Name> names = contender_names(running, devices);
  for (std::size_t i = 0; i < names.size(); ++i) {
    ContenderResult& contender = result.contenders[i];
    recognize(contender.name, {names[i]});
    for (Note& warning : contender.warnings) {
      recognize(warning, contender.plan.dropped);
      warning = first_release_doubt(warning);
    }
  }
  for (Note& warning : result.warnings) recognize(warning, general_warnings(result));
}

void add_visits_and_codes(MapResult& map) {
  for (auto* cells : {&map.cells, &map.sample_cells}) {
    for (Cell& cell : *cells) {
      if (!cell.rounds.empty()) cell.trials = {std::ssize(cell.rounds[0])};
    }
  }
  DeviceList devices{{{.route = "CPU", .threads = map.machine.cores}}};
  const Names routes{"CPU", "", "CUDA", "MPS", "XPU", "OpenCL", "DirectML"};  // in the order of DeviceType
  for (const Contender& contender : map.experiment.contenders) {
    devices.devices.push_back({.id = contender.devices.front(),
                               .route = routes.at(static_cast<std::size_t>(contender.type())),
                               .gpu = true});
  }
  for (Name& name : map.contenders) recognize(name, contender_names(map.experiment.contenders, devices));
  for (Note& warning : map.warnings) recognize(warning, general_warnings(map));
}

// Until revision 6, an experiment that named no pick took the first samples even of a sorted file.
void keep_first_samples(Record& record, std::int64_t revision) {
  if (revision < 6 && has_code(record.warnings, "data:sorted")) record.experiment.pick = Pick::first;
}

}  // namespace

void upgrade(Result& result, std::int64_t revision) {
  if (revision < 1) add_plans_and_codes(result);
  keep_first_samples(result, revision);
}

void upgrade(MapResult& map, std::int64_t revision) {
  if (revision < 1) add_visits_and_codes(map);
  keep_first_samples(map, revision);
}

}  // namespace breakeven
