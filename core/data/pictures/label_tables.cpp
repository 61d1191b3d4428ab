#include "core/data/pictures/label_tables.h"

#include <set>

#include "core/basics/encoding.h"
#include "core/basics/limits.h"

namespace breakeven {
namespace {

struct JoinedRows {
  PictureSplit split;
  std::vector<const LabelTable*> tables;
};

// Without the pictures in `taken`.
JoinedRows rows_in_split(const std::vector<LabelTable>& tables, SplitName split, const PictureFiles& files,
                         const std::vector<std::size_t>& taken = {}) {
  const std::set<std::size_t> left_out(taken.begin(), taken.end());
  JoinedRows joined;
  std::unordered_map<std::size_t, std::pair<const LabelTable*, std::string_view>> seen;
  for (const LabelTable& table : tables) {
    for (const LabelledPicture& row : table.rows) {
      if (row.split != split || left_out.contains(row.picture)) continue;
      const auto [earlier, fresh] = seen.try_emplace(row.picture, &table, row.label);
      const auto [first_table, first_label] = earlier->second;
      if (first_label != row.label) {
        refuse("Both {one} and {other} could be the labels of {data}. Move one of them away.",
               first_table->item.name(), table.item.name(), valid_utf8(files[row.picture].way));
      }
      if (!fresh) continue;
      joined.split.pictures.push_back(row.picture);
      joined.split.labels.push_back(row.label);
      if (joined.tables.empty() || joined.tables.back() != &table) joined.tables.push_back(&table);
    }
  }
  if (joined.tables.empty()) return joined;
  const std::string name = valid_utf8(joined.tables[0]->item.file_name());
  joined.split.origin = joined.tables.size() == 1
                            ? foreign(name)
                            : Note("{file} and {tables:#more table}", name, joined.tables.size() - 1);
  return joined;
}

// A competition's test table may give every picture the same label, only to fill the column.
JoinedRows held_out_rows(const std::vector<LabelTable>& tables, const PictureFiles& files,
                         const PictureSplit& train) {
  for (const SplitName split : {SplitName::test, SplitName::validation}) {
    JoinedRows held = rows_in_split(tables, split, files, train.pictures);
    const Names& labels = held.split.labels;
    if (std::ranges::adjacent_find(labels, std::not_equal_to()) != labels.end()) return held;
  }
  return {};
}

// Numbers that leave most classes empty, such as 1002 and 4711, are names.
bool are_class_numbers(const Names& labels) {
  constexpr std::int64_t few = 20;
  const std::set<std::string> kinds(labels.begin(), labels.end());
  const std::int64_t limit = std::min(std::max<std::int64_t>(few, 2 * std::ssize(kinds)), limits::classes);
  return std::ranges::all_of(kinds, [&](const std::string& label) {
    return is_digits(label) && parse_integer(label).value_or(limit) < limit;
  });
}

}  // namespace

PictureLayout layout_of_tables(const std::vector<LabelTable>& tables, const PictureFiles& files) {
  JoinedRows train = rows_in_split(tables, SplitName::train, files);
  const JoinedRows held = held_out_rows(tables, files, train.split);
  if (train.tables.empty()) train = rows_in_split(tables, SplitName::none, files, held.split.pictures);
  PictureLayout layout{PictureLayout::Labels::table, train.split, held.split};
  if (!train.tables.empty()) {
    layout.class_order = train.tables[0]->class_order;
    layout.numbered = layout.class_order.empty() && are_class_numbers(train.split.labels);
    layout.reading = train.tables[0]->reading;
  }
  for (const auto& used : {train.tables, held.tables}) {
    for (const LabelTable* table : used) {
      layout.tables.push_back(table->item);
      for (const Note& doubt : table->doubts) add_once(layout.doubts, doubt);
    }
  }
  return layout;
}

}  // namespace breakeven
