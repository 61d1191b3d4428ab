#include "core/measure/setup.h"

#include <fmt/chrono.h>

#include "core/basics/stored.h"
#include "core/experiment/memory.h"
#include "core/experiment/planning.h"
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
  if (std::ranges::any_of(record.contenders, [](const ContenderResult& c) { return c.plan.workers > 0; }))
    return coded("race:sequential-for-workers");
  return std::nullopt;
}

}  // namespace

Record new_record(const Experiment& experiment, const DataSummary& data, const Host& host) {
  Record record{.id = random_id(),
                .created = fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr))),
                .machine = host.machine,
                .experiment = experiment,
                .data = data,
                .warnings = machine_doubts(host.machine)};
  auto& contenders = record.experiment.contenders;
  if (contenders.empty()) contenders = default_contenders(host.devices);
  for (Contender& contender : contenders) contender = resolve_devices(contender, host.devices);
  return record;
}

Result set_up_race(const Experiment& experiment, const DataSummary& data, const Host& host) {
  validate(experiment, data.shape);
  Result result{new_record(experiment, data, host)};

  const ModelSize size = model_size(experiment, data.shape);
  result.model = {size.parameters, size.flops > 0 ? std::optional(size.flops) : std::nullopt};
  std::vector<Contender> running;
  for (const Contender& asked : result.experiment.contenders) {
    const DeviceInfo& device = *host.devices.find(asked.devices.front());
    const Plan plan = make_plan(asked, experiment, data.shape, host.devices);
    running.push_back(as_run(asked, plan));
    result.contenders.push_back({.contender = asked,
                                 .plan = plan,
                                 .device = device.name,
                                 .route = device.route,
                                 .gpu = device.gpu,
                                 .facts = device.facts,
                                 .warnings = plan.dropped});
  }
  const ContenderNames names = contender_names(running, host.devices);
  for (std::size_t i = 0; i < names.size(); ++i) result.contenders[i].name = names[i];
  if (const auto reason = reason_for_sequence(result, host)) {
    result.sequential = true;
    result.warnings.push_back(*reason);
  }
  return result;
}

}  // namespace breakeven
