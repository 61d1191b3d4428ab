#include "core/data/pictures/picture_labels.h"

#include <map>
#include <set>

#include "core/basics/encoding.h"
#include "core/data/bytes/listing.h"
#include "core/data/pictures/label_tables.h"
#include "core/data/pictures/picture_folders.h"
#include "core/data/pictures/picture_names.h"
#include "core/data/problems.h"
#include "core/platform/files.h"

namespace breakeven {
namespace {

namespace fs = std::filesystem;

struct FoundTables {
  std::vector<LabelTable> tables;
  std::optional<DataError> refusal;  // of the first that is damaged, or leaves a doubt
  std::optional<Note> no_classes;    // of the first that lists pictures without one class for each
};

FoundTables read_label_tables(const std::string& place, Items items, const PictureFiles& files,
                              const std::string& encoding, const Control& control) {
  std::erase_if(items, [](const Item& item) { return !may_hold_labels(item); });
  if (items.empty()) return {};
  const PictureIndex index(files);
  // A text with the name of a picture describes that picture alone.
  std::erase_if(items, [&](const Item& item) {
    const std::string name = item.file_name();
    return item.ending() == ".txt" && index.knows(name.substr(0, name.rfind('.')), false);
  });
  std::map<std::size_t, LabelTable> in_order;
  FoundTables found;
  visit_items(items, control, [&](std::size_t at, const Opener& open) {
    const PictureFile table{items[at], way_below(place, items[at])};
    try {
      const TextTable text = read_text_table(*open(), encoding, may_list_pictures);
      if (auto read = read_label_table(table, text, files, index)) in_order.emplace(at, std::move(*read));
    } catch (const NoClasses& error) {
      if (!found.no_classes && split_of_file(table.way) <= SplitName::train) found.no_classes = error.note();
    } catch (const InputError& error) {
      const bool needed = split_of_file(table.way) <= SplitName::train;
      if (!found.refusal && needed) found.refusal = DataError(problem_of(error), error.note());
    }
  });
  for (auto& [at, table] : in_order) found.tables.push_back(std::move(table));
  return found;
}

// Folders may only part a large set, or hold one patient each. They give way to a table that says it has the
// labels of most of their pictures, and groups them otherwise.
bool overrules_folders(const PictureLayout& listed, const FoundTables& found, const PictureLayout& folders) {
  std::unordered_map<std::size_t, std::string_view> by_folder;
  for (std::size_t i = 0; i < folders.train.pictures.size(); ++i)
    by_folder[folders.train.pictures[i]] = folders.train.labels[i];
  std::set<std::pair<std::string_view, std::string_view>> pairs;
  std::set<std::string_view> classes;
  std::set<std::string_view> labels;
  std::size_t shared = 0;
  for (std::size_t i = 0; i < listed.train.pictures.size(); ++i) {
    const auto folder = by_folder.find(listed.train.pictures[i]);
    if (folder == by_folder.end()) continue;
    ++shared;
    pairs.emplace(folder->second, listed.train.labels[i]);
    classes.insert(folder->second);
    labels.insert(listed.train.labels[i]);
  }
  for (const std::size_t picture : listed.held_out.pictures) shared += by_folder.count(picture);
  const bool alike = pairs.size() == classes.size() && pairs.size() == labels.size();
  const bool holds_out =
      std::ranges::any_of(listed.held_out.pictures, [&](std::size_t i) { return by_folder.contains(i); });
  const bool named = std::ranges::any_of(found.tables, &LabelTable::named);
  return 2 * shared >= by_folder.size() && (alike ? holds_out : named);
}

void count_unlisted(PictureSet& set) {
  PictureLayout& layout = set.layout;
  const std::size_t unlisted =
      set.files.size() - layout.train.pictures.size() - layout.held_out.pictures.size();
  if (unlisted > 0)
    layout.reading.push_back(
        Note("Left out {pictures:#other picture}, for which no table gives a label that is used.", unlisted));
}

void note_unread_labels(PictureLayout& layout, const Items& others) {
  const auto unread = std::ranges::find_if(others, [](const Item& item) {
    return is_among(item.ending(), {".xlsx", ".xls", ".ods", ".jsonl", ".parquet"}) ||
           (is_among(item.ending(), {".json", ".mat", ".npy"}) && contains(lower(item.file_name()), "label"));
  });
  if (unread != others.end())
    layout.reading.push_back(
        Note("If {file} holds the labels, save it as CSV, with a picture's name and its label in each row.",
             valid_utf8(unread->file_name())));
}

// The tables beside it that are named for a split to hold out.
Items held_out_tables(const Item& table, const Items& files) {
  Items found;
  if (split_of_file(table.file_name()) != SplitName::train) return found;
  const fs::path folder = path_from(table.path).parent_path();
  std::ranges::copy_if(files, std::back_inserter(found), [&](const Item& item) {
    return may_hold_labels(item) && split_of_file(item.file_name()) > SplitName::train &&
           path_from(item.path).parent_path() == folder;
  });
  return found;
}

std::optional<PictureSet> listed_below(const fs::path& folder, int depth, const Item& table,
                                       const TextTable& text, const std::string& encoding,
                                       const Control& control) {
  const std::string place = utf8(folder);
  const Items files = files_under(folder, depth, control);
  Items pictures;
  std::ranges::copy_if(files, std::back_inserter(pictures),
                       [](const Item& item) { return is_named_like_picture(item.path); });
  PictureSet set{pictures_below(place, std::move(pictures), encoding)};
  auto own = read_label_table({table, way_below(place, table)}, text, set.files, PictureIndex(set.files));
  if (!own) return std::nullopt;
  // Whoever opens a test table wants to train on it.
  const auto is_for_training = [](const LabelledPicture& row) { return row.split <= SplitName::train; };
  if (std::ranges::none_of(own->rows, is_for_training)) {
    for (LabelledPicture& row : own->rows) row.split = SplitName::train;
  }
  std::vector<LabelTable> tables =
      read_label_tables(place, held_out_tables(table, files), set.files, encoding, control).tables;
  tables.insert(tables.begin(), std::move(*own));
  set.layout = layout_of_tables(tables, set.files);
  return set;
}

}  // namespace

bool may_hold_labels(const Item& item) {
  const bool answers =
      has_word(item.file_name(), {"submission", "submissions", "submit", "prediction", "predictions"}) ||
      contains(lower(item.file_name()), "submission");
  return is_among(item.ending(), {".csv", ".tsv", ".txt", ".lst"}) && !answers;
}

PictureSet arrange_pictures(const std::string& place, Items pictures, const Items& others,
                            const std::string& encoding, const Control& control) {
  PictureSet set{pictures_below(place, std::move(pictures), encoding)};
  set.layout = layout_of_folders(place, set.files);
  PictureLayout& layout = set.layout;
  const bool sorted = layout.from == PictureLayout::Labels::folders;
  const FoundTables found = read_label_tables(place, others, set.files, encoding, control);
  PictureLayout listed;
  try {
    listed = layout_of_tables(found.tables, set.files);
    if (found.refusal && listed.train.pictures.empty()) throw DataError(*found.refusal);
  } catch (const InputError& error) {
    // Class folders need no table. But folders that each hold the table's pictures are copies, and no
    // classes.
    if (!sorted || problem_of(error) == Problem::two_pictures) throw;
  }
  // A table of test pictures alone, such as a model's answers, gives no training set.
  const auto is_trained = [&](std::size_t i) { return split_of_way(set.files[i].way) != SplitName::test; };
  if (std::ranges::any_of(listed.train.pictures, is_trained) &&
      (!sorted || overrules_folders(listed, found, layout))) {
    layout = std::move(listed);
    count_unlisted(set);
  } else if (layout.from == PictureLayout::Labels::none) {
    if (found.no_classes) layout.reading.push_back(*found.no_classes);
    note_unread_labels(layout, others);
  } else if (layout.held_out.labels.empty() && !listed.held_out.pictures.empty()) {
    const std::set<std::size_t> trained(layout.train.pictures.begin(), layout.train.pictures.end());
    if (std::ranges::none_of(listed.held_out.pictures, [&](std::size_t i) { return trained.contains(i); })) {
      layout.held_out = listed.held_out;
      layout.tables = listed.tables;
    }
  }
  return set;
}

// Only names with a picture's ending are worth a search of the folder above, which may be a large one.
std::optional<PictureSet> pictures_of_table(const Item& table, const std::string& encoding,
                                            const Control& control) {
  const Item whole{utf8(fs::absolute(path_from(table.path)).lexically_normal())};
  const TextTable text = read_text_table(*open_item(table, control), encoding, may_list_pictures);
  if (text.rows.empty()) return std::nullopt;
  const bool with_endings = std::ranges::any_of(text.rows.back().cells, is_named_like_picture);
  const fs::path folder = path_from(whole.path).parent_path();
  if (auto set = listed_below(folder, with_endings ? 5 : 3, whole, text, encoding, control)) return set;
  const bool set_apart =
      has_word(utf8(folder.filename()), {"labels", "annotations", "csv", "meta", "metadata", "splits"});
  if (!with_endings && !set_apart) return std::nullopt;
  return listed_below(folder.parent_path(), 3, whole, text, encoding, control);
}

}  // namespace breakeven
