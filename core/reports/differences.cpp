#include "core/reports/differences.h"

#include "core/measure/answer.h"
#include "core/wording/wording.h"

namespace breakeven {

Note plain_value(const SettingInfo& setting, const std::string& value) {
  if (setting.key == "workload") {
    const bool known = std::ranges::count(setting.choices, value) > 0;
    return known ? info_of(parse_name<Workload>(value, setting.key)).title : foreign(value);
  }
  const bool word =
      !value.empty() && (value == setting.unset || std::ranges::count(setting.choices, value) > 0 ||
                         (setting.key == "batch" && value == "auto"));
  return word ? Note("choice:" + value) : Note("text:term", value);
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
  const auto add = [&](const Note& label, const std::function<Note(const Result&)>& value_of) {
    Notes values;
    for (const Result& result : results) add_once(values, value_of(result));
    if (values.size() < 2) return;
    differences.changed.push_back(Note("answer:values", label, values));
    for (std::size_t i = 0; i < results.size(); ++i)
      own[i].push_back(Note("answer:setting", label, value_of(results[i])));
  };
  for (const auto& setting : experiment_settings()) {
    if (setting.key == "label" || setting.key == "encoding" || setting.key == "trials" ||
        setting.key == "energy")
      continue;
    add(setting.label(), [&](const Result& result) {
      return plain_value(setting, setting.key == "data"      ? result.data.name
                                  : setting.key == "samples" ? std::to_string(result.data.shape.count)
                                                             : shown_value(setting, result.experiment));
    });
  }
  Notes occasional;
  for (const Result& result : results) {
    for (const Note& name : titles_of(result)) {
      if (std::ranges::any_of(results, [&](const Result& other) {
            return std::ranges::count(worded(titles_of(other)), worded(name)) == 0;
          }))
        add_once(occasional, name);
    }
  }
  if (!occasional.empty()) differences.changed.emplace_back("answer:contenders", occasional);
  const auto& batch = find_setting(experiment_settings(), "batch");
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (own[i].empty())
      own[i] = {Note("answer:setting", batch.label(), plain_value(batch, batch.get(results[i].experiment)))};
    own[i].resize(std::min<std::size_t>(own[i].size(), 2));
    differences.titles.push_back(Note("list:commas", own[i]));
  }
  return differences;
}

}  // namespace breakeven
