#include "core/experiment/model_notes.h"

namespace breakeven {

Notes model_notes(const Experiment& experiment) {
  if (!experiment.own) return {};
  const OwnModel& own = *experiment.own;
  Notes notes = own.assumed;
  if (!own.taken.empty()) notes.emplace_back("model:taken", own.name, own.taken);
  notes.push_back(Note("model:loop-not-timed", own.name));
  return notes;
}

}  // namespace breakeven
