// How the Lab finds out what a user's model is.
#include "core/lab/consent.h"
#include "core/lab/lab.h"

namespace breakeven {

Experiment Lab::with_model(Experiment experiment, Control& control, std::vector<std::int64_t> widths) {
  validate(experiment);
  experiment.own.reset();
  if (experiment.workload != Workload::own) return experiment;
  const OwnModel model = locate_model(experiment);
  if (!is_trusted(model)) refuse("model:needs-consent", model.local.source);
  const DataShape shape = data(experiment, control)->shape();
  if (widths.empty()) widths = {experiment.width};
  control.report({Note("model:trying", model.name)});
  experiment.own = backend_->try_model(experiment, model, shape, widths, control);
  return experiment;
}

}  // namespace breakeven
