#include "core/measure/reference.h"

#include "core/basics/stored.h"
#include "core/measure/agreement.h"
#include "core/measure/race.h"

namespace breakeven {

void take_reference(Result& result, const std::shared_ptr<const Dataset>& data, const Host& world,
                    TrainerPool& pool, Control& control, double seconds) {
  const std::size_t slot = result.contenders.size();
  const auto serves = [&](const ContenderResult& c) { return is_reference(result.experiment, c.plan); };
  if (randomness_of(result.experiment) == Randomness::more || !result.reference_losses.empty() ||
      std::ranges::any_of(result.contenders, serves))
    return;
  control.report({Note("Computing the CPU's first losses, to check against")});
  try {
    Experiment alone = result.experiment;
    alone.contenders = {parse_spec("cpu,optimizer=fused")};
    fits_together(alone, result.data.shape, world.devices, world.memory());
    Job cpu = make_job(alone, alone.contenders[0], data, world.devices);
    if (randomness_of(alone) == Randomness::dropout) cpu.pass = OwnPass::steady;
    Trainer& reference = pool.trainer(slot, cpu.plan);
    reference.prepare(cpu, control);
    auto& losses = result.reference_losses;
    for (double spent = 0;
         std::ssize(losses) < compared_steps(result) && (losses.size() < 2 || spent < seconds);) {
      const Steps step = reference.run(1, control);
      control.throw_if_stopping();
      losses.push_back(step.losses.at(0));
      spent += step.seconds;
    }
  } catch (const Cancelled&) {
    throw;
  } catch (const std::exception& error) {
    result.warnings.push_back(coded("race:no-reference", failure_note(error)));
  }
  pool.discard(slot);
}

}  // namespace breakeven
