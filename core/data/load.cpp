#include "core/data/load.h"

#include "core/basics/encoding.h"
#include "core/basics/errors.h"
#include "core/data/catalog.h"
#include "core/data/content.h"
#include "core/data/csv.h"
#include "core/data/digits.h"
#include "core/data/idx.h"
#include "core/data/survey.h"
#include "core/platform/files.h"

namespace breakeven {
namespace {

namespace fs = std::filesystem;

bool is_builtin(const std::string& source) { return lower(source) == "builtin"; }

Dataset read_split(const SplitFiles& split, const std::string& encoding, const Control& control) {
  ByteSource source(split.images, control);
  Dataset data = read_images(source, encoding);
  data.reading.insert(data.reading.begin(), Note("data:images", utf8(split.images.filename()),
                                                 source.packed() ? Note("data:packed-gzip") : Note()));
  if (split.labels) {
    ByteSource labels(*split.labels, control);
    data.train.labels = read_idx_labels(labels);
    if (std::ssize(data.train.labels) != data.train.count) refuse("data:changed-while-read", labels.name());
    data.reading.emplace_back("data:labels", utf8(split.labels->filename()));
  }
  return data;
}

// Training does not need the test split, so its faults are reported and not refused.
void add_held_out(Dataset& data, const SplitFiles& split, const std::string& encoding,
                  const Control& control) {
  try {
    Dataset test = read_split(split, encoding, control);
    if (test.train.height != data.train.height || test.train.width != data.train.width)
      refuse("data:images-another-size");
    if (test.train.labels.empty() != data.train.labels.empty() || test.class_names != data.class_names) {
      refuse("data:labels-missing-do");
    }
    data.held_out = test.train.slice(0, std::min(test.train.count, most_held_out));
    data.reading.emplace_back("data:held-out-from", data.held_out.count, utf8(split.images.filename()));
  } catch (const InputError& error) {
    data.reading.push_back(Note("data:test-split-left", utf8(split.images.filename()), note_of(error)));
  }
}

Dataset read_path(const fs::path& path, const std::string& encoding, const Control& control) {
  const DataFiles files = find_data_files(path, encoding, control);
  Dataset data = read_split(files.train, encoding, control);
  if (files.held_out) add_held_out(data, *files.held_out, encoding, control);
  const fs::path whole = fs::absolute(path).lexically_normal();
  data.name = valid_utf8(utf8((whole.has_filename() ? whole : whole.parent_path()).filename()));
  count_classes(data);
  if (data.encoding_doubt) data.reading.push_back(*data.encoding_doubt);
  return data;
}

Dataset with_known_classes(Dataset data) {
  for (const NamedSet& set : named_sets()) {
    if (!data.class_names.empty() || data.classes != std::ssize(set.class_names) || set.pixel_sum == 0 ||
        summarize(data).pixel_sum != set.pixel_sum)
      continue;
    data.class_names = set.class_names;
    data.reading.push_back(Note("data:recognized", set.title));
  }
  return data;
}

// Changes whenever one of the set's files does.
std::string stamp_of(const std::string& source, const std::string& encoding, const Control& control) {
  std::string stamp = source + "|" + encoding;
  if (!is_data_path(source)) return stamp;
  const SplitFiles train = find_data_files(path_from(source), encoding, control).train;
  for (const fs::path& file : {train.images, train.labels.value_or(train.images)}) {
    std::error_code error;
    stamp +=
        fmt::format("|{}|{}|{}", utf8(file), fs::file_size(file, error),
                    static_cast<std::int64_t>(fs::last_write_time(file, error).time_since_epoch().count()));
  }
  return stamp;
}

}  // namespace

Dataset read_images(ByteSource& source, const std::string& encoding) {
  const std::string_view start = source.peek(sniffed_bytes);
  if (const auto what = foreign_content(start, encoding)) refuse("idx:is", source.name(), *what);
  return looks_like_idx(start) ? Dataset{.train = read_idx_images(source)} : read_csv(source, encoding);
}

bool is_data_path(const std::string& source) {
  return !is_builtin(source) && find_named_set(source) == nullptr;
}

void require_named_data(const Experiment& experiment) {
  std::error_code error;
  const fs::path path = path_from(experiment.data);
  if (info_of(experiment.workload).uses_images && is_data_path(experiment.data) && !fs::exists(path, error)) {
    refuse("data:data-not-saved", utf8(path.filename()), utf8(path.parent_path()));
  }
}

Dataset load_data(const std::string& source, const Control& control, const std::string& encoding) {
  if (is_builtin(source)) return builtin_digits(generated_shape(default_experiment()).count, control);
  const NamedSet* set = find_named_set(source);
  if (set == nullptr) return with_known_classes(read_path(path_from(source), encoding, control));
  Dataset data = read_path(obtain(*set, control), "", control);
  data.name = set->title;
  data.class_names = set->class_names;
  data.reading.push_back(set->credit);
  return data;
}

std::shared_ptr<const Dataset> DataCache::get(const Experiment& experiment, const Control& control) {
  const std::int64_t generated = generated_shape(experiment).count;
  if (!info_of(experiment.workload).uses_images) {
    return std::make_shared<Dataset>(
        Dataset{.name = "noisy parabola", .synthetic = true, .train = {generated, 1, 1}});
  }
  const bool builtin = is_builtin(experiment.data);
  const std::string key =
      builtin ? std::to_string(generated) : "=" + stamp_of(experiment.data, experiment.encoding, control);
  if (!whole_ || key != key_) {
    whole_ = part_ = nullptr;
    control.report({builtin ? Note("data:drawing-digits") : Note("data:opening-data")});
    whole_ = std::make_shared<Dataset>(builtin ? builtin_digits(generated, control)
                                               : load_data(experiment.data, control, experiment.encoding));
    key_ = key;
  }
  const std::int64_t wanted = experiment.samples.value_or(whole_->train.count);
  if (wanted == whole_->train.count) return whole_;
  if (!part_ || part_->train.count != wanted)
    part_ = std::make_shared<Dataset>(first_samples(*whole_, wanted));
  return part_;
}

}  // namespace breakeven
