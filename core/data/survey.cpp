#include "core/data/survey.h"

#include <array>

#include "core/basics/errors.h"
#include "core/data/picture_folders.h"
#include "core/data/survey_entries.h"
#include "core/platform/files.h"

namespace breakeven {
namespace {

namespace fs = std::filesystem;
using Kind = Entry::Kind;

constexpr int deepest = 5;
constexpr std::size_t most_files = 2000;  // that are no pictures

// Of sets whose names say nothing, the larger is the training split, if there are just two.
Entries training_candidates(const Entries& entries, Kind kind) {
  Entries found =
      distinct(entries, [&](const Entry& e) { return e.kind == kind && e.split == SplitName::train; });
  if (!found.empty()) return found;
  found = distinct(entries, [&](const Entry& e) { return e.kind == kind && e.split == SplitName::none; });
  if (found.size() == 2 && found[0].count != found[1].count)
    found.erase(found.begin() + (found[0].count > found[1].count ? 1 : 0));
  return found;
}

std::optional<SplitFiles> held_out_among(const Entries& entries, Kind kind) {
  for (const SplitName split : {SplitName::test, SplitName::validation}) {
    const Entries tests =
        distinct(entries, [&](const Entry& e) { return e.kind == kind && e.split == split; });
    if (tests.size() != 1) continue;
    try {
      return SplitFiles{{tests[0].item}, labels_for(tests[0], entries)};
    } catch (const InputError&) {
      return SplitFiles{{tests[0].item}};  // the reader reports that it has no usable labels
    }
  }
  return std::nullopt;
}

DataFiles cifar_set(const Entries& batches, const Entries& entries) {
  DataFiles files{.held_out = held_out_among(entries, Kind::cifar), .form = DataFiles::Form::cifar};
  for (const Entry& batch : batches) files.train.images.push_back(batch.item);
  for (const Entry& entry : entries) {
    if (entry.name == "batches.meta.txt" || entry.name == "fine_label_names.txt")
      files.class_names = entry.item;
    if (entry.kind == Kind::other && contains(entry.name, "data_batch") && contains(entry.name, ".bin"))
      throw InputError(entry.problem);
  }
  return files;
}

std::optional<DataFiles> set_among(const std::string& place, const Entries& entries) {
  Entries found;
  for (const Kind kind : {Kind::images, Kind::cifar, Kind::table}) {
    if (found.empty()) found = training_candidates(entries, kind);
  }
  if (found.empty() || found[0].split != SplitName::train) {
    for (const Entry& entry : entries) {
      if (entry.kind != Kind::other || entry.split != SplitName::train) continue;
      if (entry.prefix("image") || contains(entry.name, ".np") || contains(entry.name, "_batch"))
        throw InputError(entry.problem);
      if (contains(entry.name, ".csv")) return DataFiles{{{entry.item}}};  // reading it names what is wrong
    }
  }
  if (found.empty()) return std::nullopt;
  const auto is_batch = [](const Entry& e) { return e.kind == Kind::cifar && contains(e.name, "batch"); };
  if (found.size() > 1 && !std::ranges::all_of(found, is_batch)) {
    const auto within = [&](const Entry& e) {
      return utf8(path_from(e.item.name()).lexically_relative(path_from(place)));
    };
    refuse("data:holds-several-data", place, within(found[0]), within(found[1]));
  }
  if (found[0].kind == Kind::cifar) return cifar_set(found, entries);
  return DataFiles{{{found[0].item}, labels_for(found[0], entries)}, held_out_among(entries, found[0].kind)};
}

bool is_other_picture(const Item& item) {
  return std::ranges::any_of(
      std::array{".bmp", ".gif", ".webp", ".tif", ".tiff", ".heic", ".pgm", ".ppm"},
      [name = lower(item.path)](const char* ending) { return name.ends_with(ending); });
}

[[noreturn]] void refuse_empty(const std::string& place, const Entries& entries) {
  for (const Entry& entry : entries) {
    if (entry.kind == Kind::images || entry.kind == Kind::table || entry.kind == Kind::cifar)
      refuse("data:no-training-split", place, entry.item.name());
    if (entry.name == "[content_types].xml")
      refuse("idx:is", place,
             Note("list:spaced", Notes{Note("content:excel-workbook"), Note("content:save-sheet-csv")}));
    if (entry.kind == Kind::other && (contains(entry.name, ".np") || entry.name.ends_with(".pkl")))
      throw InputError(entry.problem);
  }
  refuse("data:holds-no-idx", place);
}

// Archives among the files are opened only if nothing else is there, since they are often its packed copy.
DataFiles search(const std::string& place, Items items, const std::string& encoding, const Control& control,
                 bool may_open) {
  DataFiles pictures{.form = DataFiles::Form::pictures,
                     .other_pictures = std::ranges::count_if(items, is_other_picture)};
  Items others;
  for (Item& item : std::exchange(items, {})) {
    if (!is_other_picture(item))
      (is_named_like_picture(item) ? pictures.train.images : others).push_back(std::move(item));
  }
  const std::size_t named = pictures.train.images.size();
  if (others.size() > most_files) {
    if (2 * named >= others.size()) return pictures;
    refuse("data:holds-more-files", place, most_files);
  }
  Entries entries = inspect(others, encoding, control);
  // Beside many pictures, a train.csv that is no table of pixels only lists them.
  if (named > others.size()) std::erase_if(entries, [](const Entry& e) { return e.kind == Kind::other; });
  if (const auto found = set_among(place, entries)) return *found;
  Items inside;
  for (const Entry& entry : entries) {
    if (entry.kind == Kind::picture) pictures.train.images.push_back(entry.item);
    if (entry.kind == Kind::archive && may_open && named <= others.size())
      std::ranges::move(members_of(entry.item, control), std::back_inserter(inside));
  }
  if (!inside.empty() && pictures.train.images.size() < std::max<std::size_t>(inside.size(), 3))
    return search(place, std::move(inside), encoding, control, false);
  if (!pictures.train.images.empty()) return pictures;
  if (entries.size() == 1 && entries[0].item.archive) return {{{entries[0].item}}};  // reading it says more
  refuse_empty(place, entries);
}

Entries neighbours_of(const Entry& file, const Control& control) {
  // Kaggle puts each file into a folder of its own name.
  const fs::path folder = fs::absolute(path_from(file.item.on_disk())).parent_path();
  const bool wrapped = file.prefix("image") && contains(lower(utf8(folder.filename())), "images-idx");
  Items nearby;
  for (const Item& item : files_under(wrapped ? folder.parent_path() : folder, wrapped ? 1 : 0, control)) {
    if (!is_named_like_picture(item) &&
        (nearby.size() < most_files || contains(lower(item.file_name()), "label")))
      nearby.push_back(item);
  }
  return inspect(nearby, std::nullopt, control);
}

// UCI and libsvm name a set's splits by their endings.
std::optional<SplitFiles> test_beside(fs::path path) {
  const std::map<std::string, std::string> endings{{".tra", ".tes"}, {".trn", ".tst"}, {".train", ".test"}};
  const auto ending = endings.find(utf8(path.extension()));
  if (std::error_code error;
      ending == endings.end() || !fs::exists(path.replace_extension(ending->second), error))
    return std::nullopt;
  return SplitFiles{{{utf8(path)}}};
}

}  // namespace

DataFiles find_data_files(const fs::path& path, const std::string& encoding, const Control& control) {
  std::error_code error;
  if (fs::is_directory(path, error))
    return search(utf8(path), files_under(path, deepest, control), encoding, control, true);
  if (!fs::exists(path, error)) {
    refuse("data:data-does-not", utf8(path));
  }
  const Item file{utf8(path)};
  if (!fs::is_regular_file(path, error)) return {{{file}}};  // a pipe can be read only once
  const Entries entries = inspect({file}, std::nullopt, control);
  // Kuzushiji-MNIST has its images in one .npz file, and their labels in another.
  const bool alone = entries.size() == 1 && entries[0].kind != Kind::archive;
  if (alone && entries[0].kind == Kind::images)
    return {{{entries[0].item}, labels_for(entries[0], neighbours_of(entries[0], control))}};
  if (alone && entries[0].kind == Kind::cifar) return cifar_set(entries, {});
  if (alone && entries[0].kind == Kind::other && lower(file.path).ends_with(".npz"))
    throw InputError(entries[0].problem);
  if (alone) return {{{entries[0].item}}, test_beside(path)};
  return search(file.path, members_of(file, control), encoding, control, true);
}

}  // namespace breakeven
