#include "core/data/load.h"

#include <set>
#include "core/basics/encoding.h"
#include "core/basics/errors.h"
#include "core/data/arrays/arrays.h"
#include "core/data/arrays/cifar.h"
#include "core/data/bytes/content.h"
#include "core/data/catalog.h"
#include "core/data/classes.h"
#include "core/data/digits.h"
#include "core/data/pixels.h"
#include "core/data/survey/survey.h"
#include "core/data/tables/csv.h"
#include "core/platform/files.h"
#include "core/platform/inputs.h"

namespace breakeven {
namespace {

namespace fs = std::filesystem;

bool is_builtin(const std::string& source) { return lower(source) == "builtin"; }

// EMNIST's own files hold each image column by column.
bool is_emnist(const Item& item) { return lower(item.file_name()).starts_with("emnist"); }

Dataset read_files(const SplitFiles& split, DataFiles::Form form, const std::string& encoding,
                   const Control& control) {
  const Item& first = split.images.front();
  if (form == DataFiles::Form::cifar) {
    Dataset data = read_cifar(split.images, control);
    data.reading = {Note("CIFAR's binary records, from {files:#file}.", split.images.size())};
    return data;
  }
  const auto source = open_item(first, control);
  Dataset data = read_images(*source, encoding);
  const std::string file = valid_utf8(first.file_name());
  data.reading.insert(data.reading.begin(), source->packed()
                                                ? Note("Images from {file}, compressed with gzip.", file)
                                                : Note("Images from {file}.", file));
  if (split.labels) {
    Dataset labels = read_array_labels(*open_item(*split.labels, control));
    if (std::ssize(labels.train.labels) != data.train.count)
      refuse("{file} changed while it was read.", split.labels->name());
    data.train.labels = std::move(labels.train.labels);
    data.class_names = labels.class_names;
    data.reading.push_back(Note("Labels from {file}.", valid_utf8(split.labels->file_name())));
    data.reading.insert(data.reading.end(), labels.reading.begin(), labels.reading.end());
  }
  if (is_emnist(first) && !contains(lower(first.file_name()), ".np")) {
    transpose(data.train);
    data.reading.push_back(Note("EMNIST stores its images on their side, so they were set upright."));
  }
  return data;
}

// Training does not need the test split, so its faults are reported and not refused.
void add_held_out(Dataset& data, const SplitFiles& split, DataFiles::Form form, const std::string& encoding,
                  const Control& control) {
  const std::string name = valid_utf8(split.images.front().file_name());
  try {
    Dataset test = read_files(split, form, encoding, control);
    if (test.train.height != data.train.height || test.train.image_bytes() != data.train.image_bytes())
      refuse("its images have another size.");
    renumber_for(data, test);
    data.held_out = test.train.slice(0, std::min(test.train.count, most_held_out));
    data.reading.push_back(Note("{images:#held-out image} from {file}.", data.held_out.count, name));
  } catch (const InputError& error) {
    data.reading.push_back(Note("The test split {file} was left out: {cause}", name, note_of(error)));
  }
}

Names listed_names(const Item& list, const Control& control) {
  Names names;
  for (const std::string& line :
       split(valid_utf8(decode_text(open_item(list, control)->read(100'000))), '\n')) {
    if (!trim(line).empty()) names.emplace_back(trim(line));
  }
  return names;
}

// A folder changes when a file comes or goes. Of many pictures, a few hundred stand for all.
Names watched(const fs::path& path, const DataFiles& files) {
  std::set<std::string> names{utf8(path)};
  const auto watch = [&](const Item& item) {
    names.insert(item.on_disk());
    if (!files.train.labels && !item.archive) names.insert(utf8(path_from(item.path).parent_path()));
  };
  for (const Item& item : files.train.images) watch(item);
  for (const Item& table : files.pictures.layout.tables) names.insert(table.on_disk());
  const std::vector<std::size_t>& pictures = files.pictures.layout.train.pictures;
  for (std::size_t i = 0; i < pictures.size(); i += 1 + (pictures.size() / 300))
    watch(files.pictures.files[pictures[i]].item);
  if (files.train.labels) names.insert(files.train.labels->on_disk());
  return {names.begin(), names.end()};
}

// Those of a table may lie anywhere near it.
void note_picture_folders(const PictureSet& set) {
  std::set<fs::path> folders;
  for (const PictureSplit* split : {&set.layout.train, &set.layout.held_out}) {
    for (const std::size_t index : split->pictures) {
      const Item& item = set.files[index].item;
      if (!item.archive) folders.insert(path_from(item.path).parent_path());
    }
  }
  for (const fs::path& folder : folders) note_input_folder(folder);
}

Dataset read_path(const fs::path& path, const std::string& encoding, const Control& control) {
  const DataFiles files = find_data_files(path, encoding, control);
  if (std::error_code error; !fs::is_directory(path, error)) note_picture_folders(files.pictures);
  const Names to_watch = watched(path, files);
  Dataset data;
  if (files.form == DataFiles::Form::pictures) {
    data = read_pictures(utf8(path), files.pictures, control);
  } else {
    data = read_files(files.train, files.form, encoding, control);
    if (files.held_out && data.held_out.count == 0)
      add_held_out(data, *files.held_out, files.form, encoding, control);
    if (files.class_names) data.class_names = listed_names(*files.class_names, control);
    if (files.form == DataFiles::Form::single) stretch_dark(data);
  }
  count_classes(data);
  if (files.form == DataFiles::Form::single && is_emnist(files.train.images.front()) &&
      data.first_label == 1 && data.classes <= 26) {
    for (std::int64_t i = 0; i < data.classes; ++i) data.class_names[i] = static_cast<char>('A' + i);
  }
  const fs::path whole = fs::absolute(path).lexically_normal();
  data.name = valid_utf8(utf8((whole.has_filename() ? whole : whole.parent_path()).filename()));
  data.reading.insert(data.reading.end(), data.doubts.begin(), data.doubts.end());
  data.files = to_watch;
  return data;
}

Dataset with_known_classes(Dataset data) {
  for (const NamedSet& set : named_sets()) {
    if (!data.class_names.empty() || data.classes != std::ssize(set.class_names) || set.pixel_sum == 0 ||
        summarize(data).pixel_sum != set.pixel_sum)
      continue;
    data.class_names = set.class_names;
    data.reading.push_back(Note("These are the images of {set}, so they get its class names.", set.title));
  }
  return data;
}

}  // namespace

Dataset read_images(ByteSource& source, const std::string& encoding) {
  const std::string_view start = source.peek(sniffed_bytes);
  if (const auto what = foreign_content(source.name(), start, encoding)) refuse(*what);
  return looks_like_array(start) ? read_array_images(source) : read_csv(source, encoding);
}

bool is_data_path(const std::string& source) {
  return !is_builtin(source) && find_named_set(source) == nullptr;
}

void require_named_data(const Experiment& experiment) {
  std::error_code error;
  const fs::path path = path_from(experiment.data);
  if (info_of(experiment.workload).takes != Takes::points && is_data_path(experiment.data) &&
      !fs::exists(path, error)) {
    refuse(
        "The data {data:quoted} is not in {folder}. A saved result or map keeps only its name, so put it "
        "there, or say where it is with --data.",
        utf8(path.filename()), utf8(path.parent_path()));
  }
}

Dataset load_data(const std::string& source, const Control& control, const std::string& encoding) {
  if (is_builtin(source)) return builtin_digits(generated_shape(default_experiment()).count, control);
  const NamedSet* set = find_named_set(source);
  if (set == nullptr) {
    const fs::path path = path_from(source);
    if (std::error_code error; fs::is_directory(path, error)) note_input_folder(path);
    return with_known_classes(read_path(path, encoding, control));
  }
  Dataset data = read_path(obtain(*set, control), "", control);
  data.name = set->title;
  data.class_names = set->class_names;
  data.reading.push_back(set->credit);
  return data;
}

}  // namespace breakeven
