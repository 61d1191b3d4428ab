#include "core/data/survey/survey.h"

#include <map>

#include "core/basics/encoding.h"
#include "core/basics/stored.h"
#include "core/data/bytes/content.h"
#include "core/data/bytes/listing.h"
#include "core/data/pictures/picture_labels.h"
#include "core/data/pictures/picture_names.h"
#include "core/data/problems.h"
#include "core/data/survey/survey_refusals.h"
#include "core/platform/files.h"
#include "core/platform/receipts.h"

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
      throw entry.error();
  }
  return files;
}

// One that does not start like a table of pixels.
bool is_training_table(const Entry& entry) {
  return entry.kind == Kind::other && entry.split == SplitName::train && entry.item.ending() == ".csv";
}

std::optional<DataFiles> set_among(const std::string& place, const Entries& entries) {
  Entries found;
  for (const Kind kind : {Kind::images, Kind::cifar, Kind::table}) {
    if (found.empty()) found = training_candidates(entries, kind);
  }
  if (found.empty()) return std::nullopt;
  if (found[0].split != SplitName::train) {
    refuse_damaged_training_file(entries);
    if (std::ranges::any_of(entries, is_training_table)) return std::nullopt;
  }
  const auto is_batch = [](const Entry& e) { return e.kind == Kind::cifar && contains(e.name, "batch"); };
  if (found.size() > 1 && !std::ranges::all_of(found, is_batch)) {
    const auto within = [&](const Entry& e) {
      return utf8(path_from(e.item.name()).lexically_relative(path_from(place)));
    };
    refuse("{folder} holds several data sets, such as {one} and {other}. Choose one file or subfolder.",
           place, within(found[0]), within(found[1]));
  }
  if (found[0].kind == Kind::cifar) return cifar_set(found, entries);
  return DataFiles{{{found[0].item}, labels_for(found[0], entries)}, held_out_among(entries, found[0].kind)};
}

struct SortedFiles {
  Items pictures;
  Items other_pictures;  // in formats that are not read
  Items others;
};

SortedFiles sorted_by_name(Items items) {
  SortedFiles files;
  for (Item& item : items) {
    if (is_named_like_picture(item.path)) {
      files.pictures.push_back(std::move(item));
    } else {
      (is_named_like_other_picture(item.path) ? files.other_pictures : files.others)
          .push_back(std::move(item));
    }
  }
  return files;
}

// A few pictures beside other data only illustrate it.
DataFiles picture_set(const std::string& place, SortedFiles files, const Entries& entries,
                      const std::string& encoding, const Control& control) {
  constexpr std::size_t few = 10;
  if (files.other_pictures.size() > 2 * files.pictures.size())
    refuse_other_pictures(place, files.other_pictures);
  const std::size_t count = files.pictures.size();
  DataFiles found{
      .form = DataFiles::Form::pictures,
      .pictures = arrange_pictures(place, std::move(files.pictures), files.others, encoding, control)};
  PictureLayout& layout = found.pictures.layout;
  const Notes unread = unread_data(entries);
  const bool unlabelled = layout.from == PictureLayout::Labels::none;
  const bool outnumbered = count < unread.size() && layout.from != PictureLayout::Labels::table;
  if (!unread.empty() && (outnumbered || (unlabelled && count < few && layout.reading.empty())))
    refuse(unread.front());
  if (!files.other_pictures.empty()) {
    layout.doubts.push_back(coded("picture:formats-left-out", files.other_pictures.size(),
                                  valid_utf8(way_below(place, files.other_pictures.front()))));
  }
  return found;
}

// Archives among the files are opened only if nothing else is there, since they are often its packed copy.
DataFiles search(const std::string& place, Items items, const std::string& encoding, const Control& control,
                 bool may_open) {
  SortedFiles files = sorted_by_name(std::move(items));
  const std::size_t named = files.pictures.size();
  if (files.others.size() > most_files) {
    if (2 * named >= files.others.size()) return picture_set(place, std::move(files), {}, encoding, control);
    refuse(
        "{folder} holds more than {limit:count} files that are no pictures. Choose the data set's own folder "
        "or file.",
        place, most_files);
  }
  const Entries entries = inspect(files.others, encoding, control);
  if (const auto found = set_among(place, entries)) return *found;
  Items inside;
  for (const Entry& entry : entries) {
    if (entry.kind == Kind::picture) files.pictures.push_back(entry.item);
    if (entry.kind == Kind::archive && may_open && named <= files.others.size())
      std::ranges::move(members_of(entry.item, control), std::back_inserter(inside));
  }
  if (!inside.empty() && files.pictures.size() < std::max<std::size_t>(inside.size(), 3)) {
    // A competition's download has its table of labels beside the archives of pictures.
    for (const Entry& entry : entries) {
      if (entry.kind == Kind::other && may_hold_labels(entry.item)) inside.push_back(entry.item);
    }
    return search(place, std::move(inside), encoding, control, false);
  }
  if (named <= files.others.size()) refuse_damaged_training_file(entries);
  if (!files.pictures.empty()) return picture_set(place, std::move(files), entries, encoding, control);
  if (!files.other_pictures.empty()) refuse_other_pictures(place, files.other_pictures);
  // Reading it names what is wrong.
  for (const Entry& entry : entries) {
    if (is_training_table(entry) || (entries.size() == 1 && entry.item.archive)) return {{{entry.item}}};
  }
  refuse_empty(place, entries);
}

Items written_by(Author author, const Items& items) {
  const Receipts receipts;
  Items found;
  for (const Item& item : items) {
    if (receipts.author_of(path_from(item.path)) == author) found.push_back(item);
  }
  return found;
}

// Breakeven's own outputs are no part of the data that they lie beside. The side files of an exported script
// are a data set of their own, which serves where the user's files hold none.
DataFiles search_folder(const fs::path& folder, const std::string& encoding, const Control& control) {
  const Items items = files_under(folder, deepest, control);
  try {
    return search(utf8(folder), written_by(Author::user, items), encoding, control, true);
  } catch (const InputError& error) {
    Items side_files = written_by(Author::side_file, items);
    if (problem_of(error) != Problem::no_data_set || side_files.empty()) throw;
    return search(utf8(folder), std::move(side_files), encoding, control, true);
  }
}

// Whatever is looked at counts as an input, which no output may replace.
bool may_be_array(const Item& item) {
  return !is_named_like_picture(item.path) &&
         !is_among(item.ending(), {".json", ".html", ".svg", ".pdf", ".csv", ".py", ".diff"});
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

// A table that is not one of pixels may list pictures.
DataFiles single_file(const Item& item, const fs::path& path, const std::string& encoding,
                      const Control& control) {
  const bool text =
      !item.archive && !foreign_content(item.name(), open_item(item, control)->peek(sniffed_bytes), encoding);
  if (text && std::ranges::count(inspect({item}, encoding, control), Kind::table, &Entry::kind) == 0) {
    if (auto listed = pictures_of_table(item, encoding, control))
      return {.form = DataFiles::Form::pictures, .pictures = std::move(*listed)};
  }
  return {{{item}}, test_beside(path)};
}

Entries neighbours_of(const Entry& file, const Control& control) {
  // Kaggle puts each file into a folder of its own name.
  const fs::path folder = fs::absolute(path_from(file.item.on_disk())).parent_path();
  const bool wrapped = file.prefix("image") && contains(lower(utf8(folder.filename())), "images-idx");
  Items nearby;
  for (const Item& item : files_under(wrapped ? folder.parent_path() : folder, wrapped ? 1 : 0, control)) {
    if (may_be_array(item) && (nearby.size() < most_files || contains(lower(item.file_name()), "label")))
      nearby.push_back(item);
  }
  const Author author = Receipts().author_of(path_from(file.item.on_disk()));
  return inspect(written_by(author, nearby), std::nullopt, control);
}

}  // namespace

DataFiles find_data_files(const fs::path& path, const std::string& encoding, const Control& control) {
  std::error_code error;
  if (fs::is_directory(path, error)) return search_folder(path, encoding, control);
  if (!fs::exists(path, error)) {
    refuse(
        "The data {path} does not exist. Choose builtin, mnist, fashion-mnist, cifar-10, or a file or "
        "folder.",
        utf8(path));
  }
  const Item file{utf8(path)};
  if (!fs::is_regular_file(path, error)) return {{{file}}};  // a pipe can be read only once
  const Entries entries = inspect({file}, std::nullopt, control);
  // Kuzushiji-MNIST has its images in one .npz file, and their labels in another.
  const bool alone = entries.size() == 1 && entries[0].kind != Kind::archive;
  if (alone && entries[0].kind == Kind::images)
    return {{{entries[0].item}, labels_for(entries[0], neighbours_of(entries[0], control))}};
  if (alone && entries[0].kind == Kind::cifar) return cifar_set(entries, {});
  if (alone && entries[0].kind == Kind::other && lower(file.path).ends_with(".npz")) throw entries[0].error();
  if (alone) return single_file(entries[0].item, path, encoding, control);
  return search(file.path, members_of(file, control), encoding, control, true);
}

}  // namespace breakeven
