#include "core/data/pictures/label_table.h"

#include <set>

#include "core/basics/encoding.h"
#include "core/basics/stored.h"
#include "core/data/pictures/picture_names.h"
#include "core/data/problems.h"

namespace breakeven {
namespace {

constexpr std::size_t most_id_columns = 32;

struct IdColumn {
  std::size_t column = 0;
  bool by_folder = false;
  bool with_endings = false;
  bool repeated = false;
  std::size_t pictures = 0;  // different ones that it names
};

IdColumn judge_as_ids(const TextTable& text, std::size_t column, const PictureIndex& index) {
  IdColumn ids{column};
  std::set<std::string_view> named;
  std::size_t rows = 0;
  for (const TextRow& row : text.rows) {
    const std::string_view cell = row.cell(column);
    if (!index.knows(cell, false)) continue;
    ++rows;
    named.insert(cell);
    ids.with_endings = ids.with_endings || stem_of_picture(cell) != last_name_of(cell);
    ids.by_folder =
        ids.by_folder || (cell.find_first_of("/\\") != std::string_view::npos && index.knows(cell, true));
  }
  ids.repeated = 4 * named.size() <= 3 * rows;
  // Labels and measurements are numbers too, and a few pictures may be called so by chance.
  constexpr std::size_t beyond_chance = 10;
  const bool ample = named.size() >= beyond_chance || 2 * rows > text.rows.size();
  if (ids.with_endings || (ample && !ids.repeated)) ids.pictures = named.size();
  return ids;
}

// A column that only counts the rows may name pictures by chance, so its name decides between equals.
IdColumn find_id_column(const TextTable& text, const PictureIndex& index) {
  const auto merit = [&](const IdColumn& ids) {
    const std::string_view name = text.rows.front().cell(ids.column);
    const bool counter = name.empty() || has_word(name, {"unnamed", "index"});
    return std::tuple(ids.pictures > 0, ids.with_endings, !counter, ids.pictures);
  };
  IdColumn best;
  for (std::size_t column = 0; column < std::min(text.columns, most_id_columns); ++column) {
    const std::string_view top = text.rows.front().cell(column);
    if (is_label_name(top) && !is_named_like_picture(top) && !index.knows(top, false)) continue;
    const IdColumn ids = judge_as_ids(text, column, index);
    if (merit(ids) > merit(best)) best = ids;
  }
  return best;
}

// Of the lines above the first picture, the one that names the labels, or else the last that is no row.
const TextRow* find_header(const TextTable& text, const IdColumn& ids, const PictureIndex& index) {
  const TextRow* header = nullptr;
  for (const TextRow& row : text.rows) {
    const std::string_view id = row.cell(ids.column);
    if (index.knows(id, false) || is_named_like_picture(id)) break;
    if (row.cells.size() < 2 || row.cells.size() + 1 < text.columns) continue;
    const bool numbered = id.find_first_of("0123456789") != std::string_view::npos;
    const bool counts = std::ranges::equal(std::span(row.cells).last(2), Names{"0", "1"}) && id == "0";
    if (numbered && !counts) continue;
    header = &row;
    if (std::ranges::any_of(row.cells, is_label_name)) break;
  }
  return header;
}

Names column_names(const TextTable& text, const TextRow* header) {
  Names names = header != nullptr ? header->cells : Names();
  if (!names.empty() && names.size() + 1 == text.columns) names.insert(names.begin(), "");  // as R writes it
  names.resize(std::max(names.size(), text.columns));
  return names;
}

class RowMatcher {
 public:
  RowMatcher(const PictureFile& table, const PictureFiles& files, const PictureIndex& index,
             const IdColumn& ids)
      : table_(table), files_(files), index_(index), ids_(ids), name_(valid_utf8(table.item.file_name())) {}

  LabelTable match(const TextTable& text) {
    const TextRow* header = find_header(text, ids_, index_);
    ListedRows listed{table_.item.name(), column_names(text, header), ids_.column, ids_.repeated};
    for (const TextRow& row : text.rows) {
      if (header != nullptr && (row.line <= header->line || row.cells == header->cells)) continue;
      if (index_.knows(row.cell(ids_.column), false)) {
        listed.rows.push_back(&row);
      } else if (row.cells.size() > 1 && !row.cells[0].starts_with('#')) {
        absent_.push_back(&row);
      }
    }
    for (const TextRow* row : listed.rows) {
      if (row->cells.size() > listed.header.size())
        refuse("{file}, line {line:count}: it has {values:#value} where the other rows have {usual}.",
               listed.source, row->line, row->cells.size(), listed.header.size());
    }
    return labelled(listed);
  }

 private:
  std::optional<std::size_t> picture_of(const TextRow& row, SplitName split, std::string_view label) {
    const std::string_view id = row.cell(ids_.column);
    // Each class's folder may number its pictures from 1.
    std::vector<std::size_t> found;
    if (ids_.repeated) found = index_.find(fmt::format("{}/{}", label, id), {table_.way, split, true});
    if (found.size() != 1) found = index_.find(id, {table_.way, split, ids_.by_folder});
    if (found.size() > 1 && ids_.repeated)
      throw NoClasses(
          Note("{file}, line {line:count}: a picture has several classes, and a race needs one for each. Add "
               "a column named 'label' with one class, and list each picture once.",
               table_.item.name(), row.line));
    if (found.size() > 1) {
      throw DataError(Problem::two_pictures,
                      Note("{file}, line {line:count}: {name:quoted} could be {one} or {other}. Write each "
                           "picture's folder and ending into the table, or move one of them away.",
                           table_.item.name(), row.line, id, valid_utf8(files_[found[0]].way),
                           valid_utf8(files_[found[1]].way)));
    }
    if (found.empty()) absent_.push_back(&row);
    return found.empty() ? std::nullopt : std::optional(found[0]);
  }

  // A table that is called "train_test" lists both.
  [[nodiscard]] SplitName own_split() const {
    const SplitName named = split_of_file(name_);
    if (named == SplitName::train && has_word(name_, {"test"})) return SplitName::none;
    return named != SplitName::none ? named : split_of_way(table_.way);
  }

  // Only where a training folder holds several classes, since one class may be called "train" too.
  void split_by_folders(LabelTable& table) const {
    const auto split_of = [&](const LabelledPicture& row) { return split_of_way(files_[row.picture].way); };
    std::set<std::string_view> trained;
    for (const LabelledPicture& row : table.rows) {
      if (split_of(row) == SplitName::train) trained.insert(row.label);
    }
    for (LabelledPicture& row : table.rows) {
      const SplitName split = split_of(row);
      if (trained.size() > 1 && split > SplitName::train) row.split = split;
    }
  }

  LabelTable labelled(const ListedRows& listed) {
    RowLabels found = labels_of_rows(listed);
    LabelTable table{table_.item, {}, found.class_order, found.named, {found.reading}};
    const auto splits = split_column(listed);
    const SplitName own = own_split();
    std::unordered_map<std::size_t, std::string_view> seen;
    std::vector<const TextRow*> blank;
    for (std::size_t i = 0; i < listed.rows.size(); ++i) {
      const TextRow& row = *listed.rows[i];
      const std::string& label = found.labels[i];
      const SplitName split = splits ? split_in_cell(listed.header[*splits], row.cell(*splits)) : own;
      const auto picture = picture_of(row, split, label);
      if (!picture) continue;
      if (label.empty()) {
        if (split <= SplitName::train || !splits) blank.push_back(&row);
        continue;
      }
      const auto [earlier, fresh] = seen.emplace(*picture, label);
      if (earlier->second != label)
        throw NoClasses(
            Note("{file}, line {line:count}: a picture has several classes, and a race needs one for each. "
                 "Add a column named 'label' with one class, and list each picture once.",
                 listed.source, row.line));
      if (fresh) table.rows.push_back({*picture, label, split});
      if (table.doubts.empty() && valid_utf8(label) != label)
        table.doubts.push_back(not_utf8(name_, row.line));
    }
    if (table.rows.empty())
      throw NoClasses(
          Note("{file} lists pictures, but no column gives their classes. Add one that is named 'label'.",
               listed.source));
    if (!splits && own == SplitName::none) split_by_folders(table);
    if (!blank.empty())
      table.doubts.push_back(coded("labels:rows-without-label", blank.size(), name_, blank[0]->line));
    if (!absent_.empty())
      table.doubts.push_back(coded("labels:rows-without-picture", absent_.size(), name_, absent_[0]->line,
                                   absent_[0]->cell(ids_.column)));
    return table;
  }

  const PictureFile& table_;
  const PictureFiles& files_;
  const PictureIndex& index_;
  IdColumn ids_;
  std::string name_;
  std::vector<const TextRow*> absent_;
};

}  // namespace

bool may_list_pictures(const TextTable& start) {
  for (std::size_t column = 0; column < std::min(start.columns, most_id_columns); ++column) {
    std::set<std::string_view> ids;
    for (const TextRow& row : start.rows) {
      const std::string_view cell = row.cell(column);
      const auto value = parse_real(cell);
      if (is_named_like_picture(cell)) return true;
      if (!value || !contains(cell, ".") || cell.ends_with(".0")) ids.insert(cell);
    }
    if (4 * ids.size() > 3 * start.rows.size()) return true;
  }
  return false;
}

std::optional<LabelTable> read_label_table(const PictureFile& table, const TextTable& text,
                                           const PictureFiles& files, const PictureIndex& index) {
  const IdColumn ids = find_id_column(text, index);
  if (ids.pictures == 0) return std::nullopt;
  return RowMatcher(table, files, index, ids).match(text);
}

}  // namespace breakeven
