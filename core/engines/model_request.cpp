#include "core/engines/model_request.h"

namespace breakeven {

Request inspect_request(const Experiment& experiment, const OwnModel& model, const DataShape& shape,
                        const std::vector<std::int64_t>& widths, double seconds) {
  return {{{"call", "inspect"},
           {"own", whole_value(model)},
           {"shape", to_value(shape)},
           {"widths", widths},
           {"seed", experiment.seed},
           {"generated", is_generated(experiment)},
           {"algorithm", to_value(experiment.algorithm)},
           {"learning_rate", to_value(experiment.learning_rate)},
           {"wants_batch", experiment.batch_from_model},
           {"form", to_value(experiment.model_input)},
           {"loss", to_value(experiment.loss)},
           {"seconds", seconds}}};
}

}  // namespace breakeven
