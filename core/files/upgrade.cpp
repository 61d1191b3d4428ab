#include "core/files/upgrade.h"

#include "core/basics/stored.h"
#include "core/basics/wording.h"
#include "core/experiment/device.h"
#include "core/files/first_release.h"
#include "core/measure/judge/doubts.h"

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

void add_codes(MapResult& map) {
  DeviceList devices{{{.route = "CPU", .threads = map.machine.cores}}};

  for (const Contender& contender : map.experiment.contenders) {
    devices.devices.push_back(
        {.id = contender.devices.front(), .route = kind_of(contender.type()).route, .gpu = true});
  }
  for (Name& name : map.contenders) recognize(name, contender_names(map.experiment.contenders, devices));
}

// Until revision 6, an experiment that named no pick took the first samples even of a sorted file.
void keep_first_samples(Record& record, std::int64_t revision) {
  if (revision < 6 && has_code(record.warnings, "data:sorted")) record.experiment.pick = Pick::first;
}

// Until revision 7 a trial kept only its rounds, and was taken to have run as the race did.
void add_trial_details(Result& result) {
  for (ContenderResult& contender : result.contenders) {
    for (Run& run : contender.repeats) {
      run.step = contender.plan.step;
      run.workers = contender.plan.workers;
      run.alone = result.sequential;
    }
  }
}

// A resumed map meets these warnings again, and must know them for the same.
void recode_warnings(MapResult& map) {
  for (Note& warning : map.warnings) {
    recognize(warning, general_warnings(map));
    const auto* text = warning.args.empty() ? nullptr : std::get_if<Notes>(&warning.args.back());
    if (has_code(warning, "name:leading") && text != nullptr && !text->empty() &&
        severity_of(text->front()) != Severity::remark)
      warning.code = Code("map:contender-caution").name;
  }
}

// A map has no plans. Workers ran wherever the batches came from a loader.
void add_visit_details(const MapResult& map, Cell& cell) {
  for (Trial& visit : cell.visits) {
    for (std::size_t i = 0; i < visit.runs.size(); ++i) {
      const Contender& asked = map.experiment.contenders.at(i);
      const bool from_host = asked.data ? asked.data == DataPlace::host : asked.recipe == Recipe::textbook;
      visit.runs[i].workers = from_host || map.experiment.augment ? asked.workers : 0;
      visit.runs[i].alone = map.sequential;
    }
  }
}

}  // namespace

void upgrade(Result& result, std::int64_t revision) {
  if (revision < 1) add_plans_and_codes(result);
  keep_first_samples(result, revision);
  if (revision < 7) add_trial_details(result);
}

void upgrade(MapResult& map, std::int64_t revision) {
  if (revision < 1) add_codes(map);
  keep_first_samples(map, revision);
  if (revision >= 7) return;
  recode_warnings(map);
  for (Cell& cell : map.cells) add_visit_details(map, cell);
  for (Cell& cell : map.sample_cells) add_visit_details(map, cell);
}

}  // namespace breakeven
