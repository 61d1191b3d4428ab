#include "core/explain/script_sentences.h"
#include <algorithm>
#include "core/basics/stored.h"
#include "core/measure/judge/trial.h"
#include "core/measure/script/script_pace.h"

namespace breakeven {

namespace {

Note line_sentence(const BlamedLine& line) {
  if (line.function.empty())
    return Note("{share:percent} of each step is in {place}.", line.share, place_of(line));
  return Note("{share:percent} of each step is in {place}, in {function}.", line.share, place_of(line),
              line.function);
}

Note total_sentence(Activity activity, double share) {
  switch (activity) {
    case Activity::loader: return Note("Loading data takes {share:percent} in all.", share);
    case Activity::copies: return Note("Copying to the device takes {share:percent} in all.", share);
    case Activity::forward: return Note("The forward pass takes {share:percent} in all.", share);
    case Activity::backward: return Note("The backward pass takes {share:percent} in all.", share);
    case Activity::optimizer: return Note("The optimizer takes {share:percent} in all.", share);
    case Activity::waits: return Note("Waiting for the device takes {share:percent} in all.", share);
    case Activity::validation: return Note("Validation and inference take {share:percent} in all.", share);
    case Activity::saving: return Note("Saving takes {share:percent} in all.", share);
    case Activity::other: break;
  }
  return Note("Code outside the model and the loader takes {share:percent} in all.", share);
}

bool has_timed(const ContenderResult& contender) {
  return std::ranges::any_of(contender.rounds, &Round::counts);
}

}  // namespace

Note place_of(const BlamedLine& line) {
  return line.cell ? coded("model:cell", line.file, *line.cell, line.line)
                   : coded("model:line", line.file, line.line);
}

Note activity_title(Activity activity) {
  switch (activity) {
    case Activity::loader: return Note("Loading data");
    case Activity::copies: return Note("Copying");
    case Activity::forward: return Note("Forward");
    case Activity::backward: return Note("Backward");
    case Activity::optimizer: return Note("Optimizer");
    case Activity::waits: return Note("Waiting for the device");
    case Activity::validation: return Note("Validation, inference");
    case Activity::saving: return Note("Saving");
    case Activity::other: break;
  }
  return Note("Other code");
}

std::optional<Activity> main_activity(const ContenderResult& contender) {
  if (contender.activities.empty()) return std::nullopt;
  return std::ranges::max_element(contender.activities, {}, [](const auto& each) { return each.second; })
      ->first;
}

Note script_cause(const ContenderResult& contender) {
  const std::optional<Activity> activity = main_activity(contender);
  if (!activity) return {};
  const double share = contender.activities.at(*activity);
  const auto line = std::ranges::find(contender.lines, *activity, &BlamedLine::activity);
  Notes said;
  if (line != contender.lines.end()) said.push_back(line_sentence(*line));
  if (said.empty() || share > line->share + 0.05) said.push_back(total_sentence(*activity, share));
  if (activity == Activity::loader || activity == Activity::saving)
    said.push_back(Note("A GPU cannot help with that."));
  if (activity == Activity::waits)
    said.push_back(Note("There the script waits for the work that it has given the device."));
  return sentences(said);
}

Note job_sentence(const Result& result) {
  if (!is_script(result.experiment)) return {};
  Notes times;
  for (const ContenderResult& contender : result.contenders) {
    if (const auto seconds = job_seconds(result, contender);
        seconds && has_timed(contender) && !objection(result, contender))
      times.push_back(Note("{time:seconds} on {contender}", *seconds, contender.title()));
  }
  if (times.empty()) return {};
  const std::int64_t steps = job_steps(result).value_or(1);
  const bool is_bound = result.length.may_end_early && result.experiment.epochs_from_script;
  const Note limit =
      sentences({is_bound ? Note("The script may stop sooner.") : Note(),
                 result.length.trains_again ? Note("It then goes on to more training, which is not counted.")
                                            : Note()});
  if (result.has_epochs() && steps % result.epoch_steps() == 0)
    return sentences(
        {Note("This whole job of {epochs:#epoch} takes {times:and}.", steps / result.epoch_steps(), times),
         limit});
  return sentences({Note("This whole job of {steps:count} steps takes {times:and}.", steps, times), limit});
}

std::optional<Note> unseen_epoch_end(const Result& result) {
  if (!is_script(result.experiment) || result.status == Status::running) return std::nullopt;
  const bool misses_period = std::ranges::any_of(result.contenders, [&](const ContenderResult& contender) {
    return has_timed_opening(contender) && std::ssize(contender.epochs) < result.length.period &&
           std::ssize(contender.epochs) + 1 < result.length.epochs;
  });
  if (misses_period && result.length.period > 1)
    return Note(
        "The script does something once in {epochs:#epoch}, and fewer were seen, so the times may be wrong. "
        "Measure longer.",
        result.length.period);
  if (result.epoch_steps() == 1) return std::nullopt;
  const bool is_unseen = std::ranges::any_of(result.contenders, [](const ContenderResult& contender) {
    return contender.status != Status::failed && has_timed(contender) && !has_timed_opening(contender) &&
           !contender.opening_seconds;
  });
  if (!is_unseen) return std::nullopt;
  return Note(
      "The end of an epoch was not seen, so the times leave out validation, saving and restarting workers. A "
      "longer time limit may reach it.");
}

Notes script_details(const Result& result) {
  const auto timed = std::ranges::find_if(result.contenders, has_timed);
  if (!is_script(result.experiment) || timed == result.contenders.end()) return {};
  Notes details;
  if (timed->opening_seconds)
    details.push_back(
        Note("No whole epoch was seen, so its time is estimated from the first steps, and from the end of an "
             "epoch that was cut short. Later epochs are taken to be alike."));
  if (std::ranges::any_of(timed->rounds, &Round::restarted)) {
    details.push_back(Note("The script ended before the race did, and was started again off the clock."));
  } else if (std::ssize(timed->losses) < result.length.steps.value_or(INT64_MAX)) {
    details.push_back(
        Note("Only the first {steps:count} steps were seen. What the script does less often or later is not "
             "counted.",
             timed->losses.size()));
  }
  const auto has_own_length = [](const ContenderResult& each) { return each.length.has_value(); };
  if (!result.has_epochs() && std::ranges::any_of(result.contenders, has_own_length))
    details.push_back(
        Note("The script has no epochs, so the verdict is for as many steps. A step of several processes may "
             "hold more samples."));
  if (!job_steps(result))
    details.push_back(result.has_epochs() ? Note("The script's number of epochs is not known. Give it "
                                                 "(--epochs) for the time of the whole job.")
                                          : Note("The script's loop shows neither its epochs nor its length, "
                                                 "so the whole job's time is not known."));
  return details;
}

}  // namespace breakeven
