#include "core/experiment/models/model_notes.h"

namespace breakeven {

Notes model_notes(const Experiment& experiment) {
  if (!experiment.own) return {};
  const OwnModel& own = *experiment.own;
  Notes notes = own.assumed;
  if (!own.taken.empty()) notes.push_back(Note("Taken from {file}: {settings:and}.", own.name, own.taken));
  notes.push_back(Note("The data loading and the training loop of {file} were not timed.", own.name));
  return notes;
}

// The usual assumptions go into one list. The rare ones need their whole sentences.
Notes brief_model_notes(const Experiment& experiment) {
  static const std::map<std::string, Note> short_forms{{"model:assumed-batch", Note("the batch size")},
                                                       {"model:assumed-optimizer", Note("the optimizer")},
                                                       {"model:assumed-loss", Note("the loss")},
                                                       {"model:assumed-for-loss", Note("the loss")},
                                                       {"model:assumed-input", Note("the input shape")},
                                                       {"model:assumed-targets", Note("the targets")},
                                                       {"model:assumed-call", Note("the model's arguments")}};
  if (!experiment.own) return {};
  Notes notes{Note("The data loading and the training loop of {file} were not timed.", experiment.own->name)};
  Notes usual;
  for (const Note& assumed : experiment.own->assumed) {
    if (const auto found = short_forms.find(assumed.code); found != short_forms.end()) {
      usual.push_back(found->second);
    } else {
      notes.push_back(assumed);
    }
  }
  if (!usual.empty()) notes.insert(notes.begin() + 1, Note("Assumed: {settings:and}.", usual));
  return notes;
}

}  // namespace breakeven
