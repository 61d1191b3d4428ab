#include "core/experiment/model_notes.h"

namespace breakeven {

Notes model_notes(const Experiment& experiment) {
  if (!experiment.own) return {};
  return {Note("model:loop-not-timed", experiment.own->name)};
}

}  // namespace breakeven
