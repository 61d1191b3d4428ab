#include "core/reports/differences.h"

#include "core/basics/wording.h"
#include "core/experiment/subject.h"
#include "core/explain/answer.h"

namespace breakeven {

namespace {

Note choice_title(const std::string& word) {
  static const std::map<std::string, Note> titles{
      {"textbook", Note("As tutorials write it")},
      {"tuned", Note("Tuned for speed")},
      {"host", Note("The computer's memory")},
      {"device", Note("The device itself")},
      {"single", Note("From one process")},
      {"ddp", Note("A process each (DDP)")},
      {"standard", Note("Standard")},
      {"fused", Note("Fused into one operation")},
      {"fp32", Note("Single (fp32)")},
      {"tf32", Note("Faster single (tf32)")},
      {"bf16", Note("Half, wide range (bf16)")},
      {"fp16", Note("Half (fp16)")},
      {"libtorch", Note("LibTorch, unless the code is yours")},
      {"python", Note("My Python and PyTorch")},
      {"none", Note("None")},
      {"no-wait", Note("Not waiting for the device")},
      {"no-warm-up", Note("No warm-up")},
      {"read-loss", Note("Reading the loss at every step")},
      {"interleaved", Note("Taking turns")},
      {"sequential", Note("One after the other")},
      {"adam", Note("Adam")},
      {"sgd", Note("SGD")},
      {"auto", Note("Automatic")},
      {"script", Note("As in the script")},
      {"off", Note("Off")},
      {"on", Note("On")},
      {"full", Note("All")},
      {"first", Note("The first ones")},
      {"random", Note("From the whole file")},
      {"image", Note("As it is")},
      {"flat", Note("Flattened")},
      {"rows", Note("A sequence of rows")},
      {"colour", Note("Grey as three colours")},
      {"tokens", Note("Token numbers")},
      {"cross-entropy", Note("Cross-entropy")},
      {"mse", Note("Mean squared error")},
      {"bce", Note("Binary cross-entropy")},
      {"l1", Note("Mean absolute error")},
      {"huber", Note("Huber")},
      {"file", Note("The file's own")},
      {"fastest", Note("As fast as it gets")},
  };
  return titles.contains(word) ? titles.at(word) : foreign(word);
}

}  // namespace

Note plain_value(const SettingInfo& setting, const std::string& value) {
  if (setting.key == "workload") {
    const bool known = std::ranges::count(setting.choices, value) > 0;
    return known ? info_of(parse_name<Workload>(value, setting.key)).title : foreign(value);
  }
  const bool word =
      !value.empty() && (value == setting.unset || std::ranges::count(setting.choices, value) > 0 ||
                         ((setting.key == "batch" || setting.key == "epochs") && value == "auto"));
  return word ? choice_title(value) : Note("{term:term}", value);
}

std::string shown_value(const Setting<Experiment>& setting, const Experiment& experiment) {
  if (setting.key == "workload") return workload_name(experiment);
  if (setting.key == "model") return model_identity(experiment);
  if (!experiment.own) return setting.get(experiment);
  if (setting.key == "algorithm" && uses_files_optimizer(experiment)) return optimizer_title(experiment);
  return setting.get(with_settings_of_model(experiment));
}

Differences differences_of(std::span<const Result> results) {
  Differences differences;
  std::vector<Notes> own(results.size());
  const auto add = [&](const SettingInfo& setting, const std::function<Note(const Result&)>& value_of) {
    const Note& label = setting.label;
    Notes values;
    for (const Result& result : results) add_once(values, value_of(result));
    if (values.size() < 2) return;
    differences.changed.push_back(Note("{label} ({values:*, })", label, values));
    for (std::size_t i = 0; i < results.size(); ++i) {
      if (is_script(results[i].experiment) && !own[i].empty()) continue;  // its name says it all
      own[i].push_back(setting.key == "workload" ? value_of(results[i])
                                                 : Note("{label} {value}", label, value_of(results[i])));
    }
  };
  for (const auto& setting : experiment_settings()) {
    if (!setting.changes_the_work) continue;
    add(setting, [&](const Result& result) {
      if (setting.key == "workload" && subject_of(result.experiment).is_users_code)
        return foreign(model_title(result.experiment));
      return plain_value(setting, setting.key == "data"      ? result.data.name
                                  : setting.key == "samples" ? std::to_string(result.data.shape.count)
                                                             : shown_value(setting, result.experiment));
    });
  }
  Notes occasional;
  for (const Result& result : results) {
    for (const Name& name : titles_of(result)) {
      if (std::ranges::any_of(
              results, [&](const Result& other) { return std::ranges::count(titles_of(other), name) == 0; }))
        add_once(occasional, name);
    }
  }
  if (!occasional.empty())
    differences.changed.push_back(Note("Contenders ({contenders:and} only in some)", occasional));
  const auto& batch = find_setting(experiment_settings(), "batch");
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (own[i].empty())
      own[i] = {Note("{label} {value}", batch.label, plain_value(batch, batch.get(results[i].experiment)))};
    own[i].resize(std::min<std::size_t>(own[i].size(), 2));
    differences.titles.push_back(listed(own[i]));
  }
  return differences;
}

}  // namespace breakeven
