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

// The usual assumptions go into one list. The rare ones need their whole sentences.
Notes brief_model_notes(const Experiment& experiment) {
  static const std::map<std::string, std::string> short_forms{
      {"model:assumed-batch", "model:the-batch"},   {"model:assumed-optimizer", "model:the-optimizer"},
      {"model:assumed-loss", "model:the-loss"},     {"model:assumed-for-loss", "model:the-loss"},
      {"model:assumed-input", "model:the-input"},   {"model:assumed-targets", "model:the-targets"},
      {"model:assumed-call", "model:the-arguments"}};
  if (!experiment.own) return {};
  Notes notes{Note("model:loop-not-timed", experiment.own->name)};
  Notes listed;
  for (const Note& assumed : experiment.own->assumed) {
    if (const auto found = short_forms.find(assumed.code); found != short_forms.end()) {
      listed.emplace_back(found->second);
    } else {
      notes.push_back(assumed);
    }
  }
  if (!listed.empty()) notes.insert(notes.begin() + 1, Note("model:assumed-list", listed));
  return notes;
}

}  // namespace breakeven
