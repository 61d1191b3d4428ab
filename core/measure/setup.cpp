#include "core/measure/setup.h"

#include <fmt/chrono.h>

#include "core/basics/stored.h"
#include "core/experiment/memory.h"
#include "core/experiment/planning.h"
#include "core/experiment/subject.h"
#include "core/measure/judge/doubts.h"
#include "core/platform/files.h"

namespace breakeven {
namespace {

// Why the contenders must run one after the other, if they must.
std::optional<Note> reason_for_sequence(const Result& record, const Host& host) {
  const Experiment& experiment = record.experiment;
  const bool fits = fits_together(experiment, record.data.shape, host.devices, host.memory());
  if (experiment.contenders.size() < 2) return std::nullopt;
  if (experiment.schedule == Schedule::sequential) return coded("race:sequential-as-asked");
  if (!fits) return coded("race:sequential-for-memory");
  if (is_script(experiment)) return std::nullopt;  // its workers stand still between its turns
  if (std::ranges::any_of(record.contenders, [](const ContenderResult& c) { return c.plan.workers > 0; }))
    return coded("race:sequential-for-workers");
  return std::nullopt;
}

// Other computers and DDP train only in Python, so their gap to a contender in LibTorch is partly the
// engines'.
std::optional<Note> mixed_engines(const Result& result) {
  Notes in_python;
  Notes in_libtorch;
  for (const ContenderResult& contender : result.contenders) {
    if (contender.plan.needs_agent()) in_python.push_back(contender.name);
    if (contender.plan.engine == EngineKind::libtorch) in_libtorch.push_back(contender.name);
  }
  if (in_python.empty() || in_libtorch.empty()) return std::nullopt;
  return coded("host:other-engine", in_python, in_libtorch);
}

void add_far_computers(ContenderResult& contender, const DeviceList& devices) {
  for (const Site& site : contender.contender.sites()) {
    if (site.is_far()) contender.computers.push_back({site.host, devices.machines.at(site)});
  }
  for (const DeviceId& id : contender.contender.devices) {
    const Facts& facts = devices.find(id)->facts;
    if (facts.contains(fact::other_load))
      contender.warnings.push_back(coded("host:busy-gpu", to_string(id), facts.at(fact::other_load)));
  }
  contender.facts.erase("Python");  // its path, where the engine will give its version
}

}  // namespace

Record new_record(const Experiment& experiment, const DataSummary& data, const Host& host) {
  Record record{.id = random_id(),
                .created = fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr))),
                .machine = host.machine,
                .experiment = experiment,
                .data = data,
                .warnings = machine_doubts(host.machine)};
  for (const Note& note : host.devices.notes) {
    if (has_code(note, "script:gpu-unseen")) record.warnings.push_back(note);
  }
  auto& contenders = record.experiment.contenders;
  if (contenders.empty()) contenders = default_contenders(host.devices);
  for (Contender& contender : contenders) contender = resolve_devices(contender, host.devices);
  return record;
}

void name_contenders(Result& result, const DeviceList& devices) {
  std::vector<Contender> running;
  running.reserve(result.contenders.size());
  // Beside a contender that could have either engine, a far one names its own.
  const bool shows_engine = !subject_of(result.experiment).is_users_code &&
                            !std::ranges::all_of(result.experiment.contenders, &Contender::needs_agent);
  for (const ContenderResult& contender : result.contenders) {
    running.push_back(as_run(contender.contender, contender.plan));
    if (contender.plan.is_far() && shows_engine) running.back().engine = EngineKind::python;
  }
  const ContenderNames names = contender_names(running, devices);
  for (std::size_t i = 0; i < names.size(); ++i) result.contenders[i].name = names[i];
}

Result set_up_race(const Experiment& experiment, const DataSummary& data, const Host& host) {
  validate(experiment, data.shape);
  Result result{new_record(experiment, data, host)};

  const ModelSize size = model_size(experiment, data.shape);
  result.model = {size.parameters, size.flops > 0 ? std::optional(size.flops) : std::nullopt};

  for (const Contender& asked : result.experiment.contenders) {
    const DeviceInfo& device = *host.devices.find(asked.devices.front());
    const Plan plan = make_plan(asked, experiment, data.shape, host.devices);

    result.contenders.push_back({.contender = asked,
                                 .plan = plan,
                                 .device = device.name,
                                 .route = device.route,
                                 .gpu = device.gpu,
                                 .facts = device.facts,
                                 .warnings = plan.dropped});
    add_far_computers(result.contenders.back(), host.devices);
  }
  name_contenders(result, host.devices);
  if (const auto warning = mixed_engines(result)) result.warnings.push_back(*warning);
  if (const auto reason = reason_for_sequence(result, host)) {
    result.sequential = true;
    result.warnings.push_back(*reason);
  }
  return result;
}

}  // namespace breakeven
