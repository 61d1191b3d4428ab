#include "core/data/pictures/label_columns.h"

#include <cmath>
#include <set>

#include "core/data/pictures/picture_names.h"

namespace breakeven {
namespace {

using ColumnList = std::vector<std::size_t>;

// 2 for a name that means the class in any set, 1 for one that often does, and else 0.
int rank_as_label(std::string_view name) {
  Names words = words_of(name);
  if (words.size() == 2 && is_among(words[1], {"id", "name", "idx", "index"})) words.pop_back();
  if (words.size() == 1 && is_among(words[0], {"label", "labels", "class", "classes", "classid", "classname",
                                               "target", "category", "digit", "y", "标签", "类别", "分类"}))
    return 2;
  return has_word(name, {"label", "class", "breed", "species", "diagnosis", "dx", "level", "emotion"}) ? 1
                                                                                                       : 0;
}

bool describes_file(std::string_view name) {
  return has_word(name, {"width", "height", "fold", "kfold", "date", "unnamed", "url", "index"});
}

bool is_missing(std::string_view cell) {
  return is_among(cell, {"", "?", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null"});
}

Names cells_of(const ListedRows& table, std::size_t column) {
  Names cells;
  for (const TextRow* row : table.rows)
    cells.emplace_back(is_missing(row->cell(column)) ? "" : row->cell(column));
  return cells;
}

std::optional<bool> flag_in(std::string_view cell) {
  const auto value = parse_field(cell);
  if (value == 1.0 || lower(cell) == "true") return true;
  if (value == 0.0 || lower(cell) == "false") return false;
  return std::nullopt;
}

// File names, ids and constants are no classes. Up to ten rows may well all differ in their label.
bool forms_groups(const Names& cells) {
  const std::size_t kinds = std::set(cells.begin(), cells.end()).size();
  return kinds > 1 && (kinds < cells.size() || cells.size() <= 10) && !is_named_like_picture(cells.front());
}

// As a class's number and its name do.
bool group_alike(const Names& one, const Names& other) {
  std::set<std::pair<std::string_view, std::string_view>> pairs;
  for (std::size_t row = 0; row < one.size(); ++row) pairs.emplace(one[row], other[row]);
  return pairs.size() == std::set(one.begin(), one.end()).size() &&
         pairs.size() == std::set(other.begin(), other.end()).size();
}

std::string title_of(const ListedRows& table, std::size_t column) {
  return table.header[column].empty() ? std::to_string(column + 1) : table.header[column];
}

std::optional<RowLabels> one_hot_labels(const ListedRows& table, const ColumnList& others) {
  ColumnList flags;
  std::ranges::copy_if(others, std::back_inserter(flags), [&](std::size_t column) {
    return std::ranges::all_of(table.rows,
                               [&](const TextRow* row) { return flag_in(row->cell(column)).has_value(); });
  });
  if (flags.size() < 2 || 2 * flags.size() < others.size()) return std::nullopt;
  RowLabels found{.named = true,
                  .reading = Note("Columns {first} to {last} hold the labels, with a 1 for the class.",
                                  flags.front() + 1, flags.back() + 1)};
  const bool headed = !table.header[flags.front()].empty();
  for (std::size_t i = 0; i < flags.size(); ++i)
    found.class_order.push_back(headed ? table.header[flags[i]] : std::to_string(i));
  for (const TextRow* row : table.rows) {
    std::string& label = found.labels.emplace_back();
    for (std::size_t i = 0; i < flags.size(); ++i) {
      if (flag_in(row->cell(flags[i])) == false) continue;
      if (!label.empty())
        throw NoClasses(
            Note("{file}, line {line:count}: a picture has several classes, and a race needs one for each. "
                 "Add a column named 'label' with one class, and list each picture once.",
                 table.source, row->line));
      label = found.class_order[i];
    }
  }
  // Flags that are often all 0 are separate questions.
  if (10 * std::ranges::count(found.labels, "") > std::ssize(found.labels)) return std::nullopt;
  return found;
}

// Such as "0 5", or "rust scab" beside "rust" and "scab".
bool lists_classes(std::string_view label, const std::set<std::string>& all) {
  for (const char separator : {' ', '|', ';', ','}) {
    const Names parts = split(label, separator);
    const auto is_class = [&](const std::string& part) { return all.contains(part) || is_digits(part); };
    if (parts.size() > 1 && (separator == '|' || std::ranges::all_of(parts, is_class))) return true;
  }
  return false;
}

// Writes each whole number in one way. Among numbers, a single word is a mistake.
void settle_labels(const ListedRows& table, std::size_t column, Names& labels) {
  const std::set<std::string> all(labels.begin(), labels.end());
  const auto is_word = [](const std::string& label) { return !label.empty() && !parse_field(label); };
  const auto words = std::ranges::count_if(labels, is_word);
  const bool numbers = 50 * words < std::ssize(labels) || (words == 1 && labels.size() > 10);
  for (std::size_t row = 0; row < labels.size(); ++row) {
    std::string& label = labels[row];
    const std::int64_t line = table.rows[row]->line;
    const auto value = parse_field(label);
    if (!value && lists_classes(label, all))
      throw NoClasses(
          Note("{file}, line {line:count}: a picture has several classes, and a race needs one for each. Add "
               "a column named 'label' with one class, and list each picture once.",
               table.source, line));
    if (!numbers || label.empty()) continue;
    if (!value)
      refuse(
          "{file}, line {line:count}: the label {label:quoted} is no number, though the others are. Correct "
          "it, or remove the row.",
          table.source, line, label);
    if (*value != std::floor(*value))
      throw NoClasses(
          Note("{file}: the column {column:quoted} holds quantities such as {example:quoted}, and no "
               "classes. Add a column named 'label' with a class for each picture.",
               table.source, title_of(table, column), label));
    if (std::abs(*value) < 1e15) label = std::to_string(std::llround(*value));
  }
}

ColumnList named_label_columns(const ListedRows& table, const ColumnList& others) {
  const bool has_x = std::ranges::count(table.header, "x", lower) > 0;  // beside which y is a place
  for (const int rank : {2, 1}) {
    ColumnList found;
    std::ranges::copy_if(others, std::back_inserter(found), [&](std::size_t column) {
      const std::string& name = table.header[column];
      return rank_as_label(name) == rank &&
             !(has_x && lower(name) == "y" && lower(table.header[table.id_column]) != "x");
    });
    const auto is_exact = [&](std::size_t column) { return lower(table.header[column]) == "label"; };
    if (std::ranges::count_if(found, is_exact) == 1) return {*std::ranges::find_if(found, is_exact)};
    if (!found.empty()) return found;
  }
  return {};
}

}  // namespace

bool is_label_name(std::string_view name) { return rank_as_label(name) > 0; }

SplitName split_in_cell(std::string_view column_name, std::string_view cell) {
  const auto flag = flag_in(cell);
  if (!flag) return parse_folder_name(cell).split;
  const SplitName named = split_of_file(column_name);
  if (named == SplitName::none) return named;
  if (*flag) return named;
  return named == SplitName::train ? SplitName::test : SplitName::train;
}

std::optional<std::size_t> split_column(const ListedRows& table) {
  for (std::size_t column = 0; column < table.header.size(); ++column) {
    const std::string& name = table.header[column];
    // A one-hot column may be that of the class "train".
    if (column == table.id_column || rank_as_label(name) > 0 || lower(name) == "train") continue;
    std::set<SplitName> splits;
    for (std::size_t row = 0; row < table.rows.size() && !splits.contains(SplitName::none); ++row) {
      const std::string_view cell = table.rows[row]->cell(column);
      splits.insert(contains(cell, ".") && !flag_in(cell) ? SplitName::none : split_in_cell(name, cell));
    }
    if (*splits.begin() == SplitName::train) return column;
  }
  return std::nullopt;
}

RowLabels labels_of_rows(const ListedRows& table) {
  const auto splits = split_column(table);
  ColumnList others;
  for (std::size_t column = 0; column < table.header.size(); ++column) {
    if (column != table.id_column && column != splits) others.push_back(column);
  }
  ColumnList candidates = named_label_columns(table, others);
  const bool named = !candidates.empty();
  if (candidates.size() != 1) {
    if (auto found = one_hot_labels(table, named ? candidates : others)) return *found;
  }
  if (!named) {
    std::ranges::copy_if(others, std::back_inserter(candidates), [&](std::size_t column) {
      return !describes_file(table.header[column]) && forms_groups(cells_of(table, column));
    });
  }
  if (candidates.empty())
    throw NoClasses(
        Note("{file} lists pictures, but no column gives their classes. Add one that is named 'label'.",
             table.source));
  if (candidates.size() > 1 && table.repeated)
    throw NoClasses(
        Note("{file}, line {line:count}: a picture has several classes, and a race needs one for each. Add a "
             "column named 'label' with one class, and list each picture once.",
             table.source, table.rows.front()->line));
  const std::size_t column = candidates.front();
  const bool bare_pairs = table.header == Names(2);
  RowLabels found{.labels = cells_of(table, column), .named = named || bare_pairs};
  for (const std::size_t other : candidates) {
    if (!group_alike(found.labels, cells_of(table, other)))
      refuse(
          "{file}: both {one:quoted} and {other:quoted} could hold the labels. Name the right column "
          "'label', and no other.",
          table.source, title_of(table, column), title_of(table, other));
  }
  settle_labels(table, column, found.labels);
  found.reading = table.header[column].empty() ? Note("Column {column} was taken for the labels.", column + 1)
                                               : Note("Column {column} ({header:quoted}) holds the labels.",
                                                      column + 1, table.header[column]);
  return found;
}

}  // namespace breakeven
