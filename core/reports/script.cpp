#include "core/reports/script.h"

#include <set>

#include "core/data/arrays/idx.h"
#include "core/explain/tuning_sentences.h"
#include "core/platform/files.h"
#include "core/platform/outputs.h"
#include "core/protocol/wire/json.h"
#include "resources/resources.h"

namespace breakeven {
namespace {

// The files beside a script, by the constants that name them there.
std::map<std::string, std::string> side_files(const Experiment& experiment) {
  if (is_script(experiment)) refuse("This race is of a script already, so there is none to export.");
  const WorkloadInfo& info = info_of(experiment.workload);
  std::map<std::string, std::string> endings;
  if (info.takes == Takes::images) endings["IMAGES"] = "-images-idx3-ubyte.gz";
  if (info.takes == Takes::text) endings["TEXT"] = "-text-idx1-ubyte.gz";
  if (info.needs_labels || experiment.workload == Workload::own) endings["LABELS"] = "-labels-idx1-ubyte.gz";
  if (experiment.workload == Workload::own) endings["MODEL_FILE"] = "-model.py";
  return endings;
}

std::string side_content(const std::string& key, const Experiment& experiment, const Images& images) {
  if (key == "MODEL_FILE") return experiment.own.value_or(OwnModel{}).local.code;
  if (key == "IMAGES") return gzip(to_idx_images(images));
  Images numbers{.labels = key == "TEXT" ? images.text : images.labels};
  if (numbers.labels.empty()) numbers.labels.resize(images.count);
  numbers.count = std::ssize(numbers.labels);
  return gzip(to_idx_labels(numbers));
}

OutputKind kind_beside(const std::filesystem::path& script, const std::filesystem::path& file) {
  return file == script ? OutputKind::named : OutputKind::side;
}

std::string in_python(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

// The engine's files whose names start so, end to end, each without its imports.
std::string engine_source(const std::string& start) {
  std::string source;
  for (const auto& [name, content] : embedded_files()) {
    if (!name.starts_with("python/breakeven_engine/" + start)) continue;
    if (!source.empty()) source += "\n\n";
    source += content.substr(content.find("\n\n\n") + 3);
  }
  return source;
}

// In the template, a line "# if TAG…" opens a part that is kept if any tag holds, and "# end" closes it.
// The lines "# model" and "# augmenting" stand for those files of the engine, and a line "NAME = …" takes the
// value given for NAME.
std::string fill_template(std::string_view text, const std::set<std::string>& tags,
                          const std::map<std::string, std::string>& values) {
  std::string out;
  bool keep = true;
  for (std::size_t at = 0, end = 0; (end = text.find('\n', at)) != std::string_view::npos; at = end + 1) {
    const std::string_view line = text.substr(at, end - at);
    const Names words = split(trim(line), ' ');
    if (trim(line).starts_with("# if ")) {
      keep = std::ranges::any_of(words, [&](const std::string& word) { return tags.contains(word); });
    } else if (trim(line) == "# end") {
      keep = true;
    } else if (keep) {
      const auto value = line.starts_with(words[0] + " = ") ? values.find(words[0]) : values.end();
      out += (value == values.end() ? std::string(line) : value->first + " = " + value->second) + "\n";
    }
  }
  while (contains(out, "\n\n\n\n")) out = replace_all(out, "\n\n\n\n", "\n\n\n");
  return out;
}

// A planned step or a CUDA graph has no form in plain PyTorch, so torch.compile stands for it.
void add_settings(const ContenderResult& contender, std::set<std::string>& tags,
                  std::map<std::string, std::string>& values) {
  const Plan& plan = contender.plan;
  const bool is_half = plan.precision == Precision::bf16 || plan.precision == Precision::fp16;
  const bool has_loader = plan.workers > 0 || plan.pin;
  const bool has_threads = plan.threads || (plan.search_threads && contender.threads);
  tags.insert({is_half ? "half" : "single", plan.precision == Precision::fp16 ? "scaled" : "unscaled",
               plan.precision == Precision::tf32 ? "tf32" : "no-tf32", has_loader ? "loader" : "by-hand"});
  const std::map<std::string, bool> flags{{"threads", has_threads},
                                          {"flush", plan.flush_denormals},
                                          {"cudnn-benchmark", plan.cudnn_benchmark},
                                          {"deterministic", plan.deterministic},
                                          {"compile", plan.step != Step::autograd},
                                          {"resident", plan.feed == Feed::resident}};
  for (const auto& [tag, holds] : flags) {
    if (holds) tags.insert(tag);
  }
  if (plan.kind().native && plan.type() != DeviceType::gpu)
    values["DEVICE"] = in_python(to_string(plan.devices.front().at_home()));
  values["FUSED"] = plan.fused ? "True" : "None";
  values["THREADS"] = std::to_string(plan.threads.value_or(contender.threads.value_or(1)));
  values["WORKERS"] = std::to_string(plan.workers);
  values["PIN"] = plan.pin ? "True" : "False";
  values["HALF"] = plan.precision == Precision::fp16 ? "torch.float16" : "torch.bfloat16";
}

}  // namespace

ContenderResult contender_to_export(const Result& result) {
  return result.contenders.at(proven_gain(result) ? 1 : 0);
}

std::vector<std::filesystem::path> export_script(const std::filesystem::path& path,
                                                 const Experiment& experiment, const Dataset& data,
                                                 const ContenderResult& contender) {
  const std::map<std::string, std::string> beside = side_files(experiment);
  const WorkloadInfo& info = info_of(experiment.workload);
  const DataShape shape = data.shape();
  const bool shuffled = info.takes != Takes::points || steps_per_epoch(experiment, shape) > 1;
  std::set<std::string> tags{Names{"images", "text", "drawn"}.at(static_cast<std::size_t>(info.takes)),
                             experiment.own ? "own" : name_of(algorithm_of(experiment)),
                             shuffled ? "shuffled" : "unshuffled"};
  if (info.takes == Takes::images) tags.insert(beside.contains("LABELS") ? "labels" : "unlabelled");
  if (experiment.augment) tags.insert("augment");
  if (experiment.vary_size) tags.insert("vary-size");
  std::map<std::string, std::string> values{
      {"SEED", std::to_string(experiment.seed)},
      {"SAMPLES", std::to_string(shape.count)},
      {"BATCH", std::to_string(batch_of(experiment, shape))},
      {"WIDTH", std::to_string(experiment.width)},
      {"EPOCHS", std::to_string(experiment.epochs)},
      {"LEARNING_RATE", fmt::format("{}", learning_rate_of(experiment))},
      {"ROWS", std::to_string(shape.height)},
      {"COLUMNS", std::to_string(shape.width)},
      {"CLASSES", std::to_string(shape.classes)},
      {"CHANNELS", std::to_string(shape.channels)}};
  add_settings(contender, tags, values);
  if (experiment.own) values["MODEL"] = "json.loads(" + in_python(experiment.own->local.facts) + ")";
  std::map<std::filesystem::path, std::string> files;
  for (const auto& [key, ending] : beside) {
    files[path.parent_path() / path_from(utf8(path.stem()) + ending)] =
        side_content(key, experiment, data.train);
    values[key] = in_python(utf8(path.stem()) + ending);
  }
  const std::string script =
      fill_template(embedded_files().at("python/breakeven_engine/script.py"), tags, values);
  files[path] = replace_all(replace_all(script, "# augmenting\n", engine_source("augmenting")), "# model\n",
                            engine_source("models/" + name_of(experiment.workload)));
  std::vector<Output> outputs;
  outputs.reserve(files.size());
  for (const auto& [file, bytes] : files) outputs.push_back({file, bytes, kind_beside(path, file)});
  write_outputs(outputs);
  return script_files(path, experiment);
}

std::vector<std::filesystem::path> script_files(const std::filesystem::path& path,
                                                const Experiment& experiment) {
  std::vector<std::filesystem::path> files{path};
  for (const auto& [key, ending] : side_files(experiment))
    files.push_back(path.parent_path() / path_from(utf8(path.stem()) + ending));
  return files;
}

void check_script_files(const std::filesystem::path& path, const Experiment& experiment) {
  for (const std::filesystem::path& file : script_files(path, experiment))
    check_output(file, kind_beside(path, file));
}

}  // namespace breakeven
