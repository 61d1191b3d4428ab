#include <cmath>
#include <numeric>
#include <set>

#include <array>
#include "core/data/pixels.h"
#include "core/data/splits.h"
#include "core/data/tables/csv_header.h"
#include "core/data/tables/csv_lines.h"

namespace breakeven {
namespace {

bool names_labels(const std::string& name) {
  return is_among(lower(name), {"label", "labels", "class", "target", "digit", "category", "y"});
}

bool names_index(const std::string& name) {
  return is_among(lower(name), {"", "index", "idx", "id", "imageid", "image_id", "row", "#"}) ||
         lower(name).starts_with("unnamed");
}

// File names, ids and a split's name are no classes. Up to ten rows may well all differ in their label.
bool groups_rows(const SideColumn& column) {
  const std::size_t distinct = std::set(column.values.begin(), column.values.end()).size();
  return column.values.size() <= 10 || (distinct > 1 && distinct < column.values.size());
}

// Such as FER2013's, with Training, PublicTest and PrivateTest.
bool tells_splits(const SideColumn& column) {
  std::set<SplitName> splits;
  for (const std::string& word : std::set(column.values.begin(), column.values.end()))
    splits.insert(split_of_file(word));
  return splits.size() > 1 && *splits.begin() == SplitName::train;
}

bool counts_rows(const SideColumn& column) {
  const double start = parse_field(column.values[0]).value_or(-1);
  for (std::size_t row = 0; row < column.values.size(); ++row) {
    if (parse_field(column.values[row]) != start + static_cast<double>(row)) return false;
  }
  return start == 0 || start == 1;
}

// How much a column looks like labels and not like a corner pixel, which is mostly 0 or else large.
enum class Likeness : std::uint8_t { none, constant, rare, low, digits };

Likeness likeness_of(const SideColumn& column) {
  std::size_t nonzero = 0;
  double largest = 0;
  for (const std::string& text : column.values) {
    const auto value = parse_field(text);
    if (value && (*value != std::floor(*value) || *value >= 100 || *value < 0)) return Likeness::none;
    largest = std::max(largest, value.value_or(0));
    nonzero += value == 0.0 ? 0 : 1;
  }
  if (4 * nonzero < column.values.size()) return nonzero == 0 ? Likeness::constant : Likeness::rare;
  return largest < 10 ? Likeness::digits : Likeness::low;
}

// The first column is the convention, so it wins wherever the last shows no sign of holding labels.
std::size_t label_column(const std::string& source, const SideColumn& first, const SideColumn& last) {
  const Likeness front = likeness_of(first);
  const Likeness back = likeness_of(last);
  if (back == Likeness::constant || (front > back && front >= Likeness::rare)) return first.index;
  if (back > front && back >= Likeness::rare) return last.index;
  refuse(
      "{file}: both column {one} and column {other} could hold the labels. Add a header that names one "
      "'label'.",
      source, first.index + 1, last.index + 1);
}

void assign_by_name(const std::string& source, const CsvDialect& dialect, std::span<const SideColumn> sides,
                    CsvColumns& columns) {
  std::vector<std::size_t> certain;
  std::vector<std::size_t> possible;
  for (const SideColumn& side : sides) {
    const std::string& name = dialect.header[side.index];
    if (names_labels(name)) {
      certain.push_back(side.index);
    } else if (tells_splits(side)) {
      columns.split = side.index;
    } else if (!names_index(name) && groups_rows(side)) {
      possible.push_back(side.index);
    }
  }
  const auto& candidates = certain.empty() ? possible : certain;
  if (candidates.size() > 1) {
    refuse(
        "{file}: both {one:quoted} and {other:quoted} could hold the labels. Name the right column 'label', "
        "and no other.",
        source, dialect.header[candidates[0]], dialect.header[candidates[1]]);
  }
  if (!candidates.empty()) columns.label = candidates[0];
  for (const SideColumn& side : sides) {
    if (side.index == columns.split) continue;
    const std::string& header = dialect.header[side.index];
    columns.reading.push_back(
        side.index == columns.label
            ? Note("Column {column} ({header:quoted}) holds the labels.", side.index + 1, header)
            : Note("Column {column} ({header:quoted}) was left out.", side.index + 1, header));
  }
}

// `sides` are the first, second and last columns.
void assign_by_content(const std::string& source, const CsvDialect& dialect,
                       std::span<const SideColumn> sides, CsvColumns& columns) {
  const std::size_t count = dialect.columns;
  if (const auto named = named_pixels(dialect.header);
      !named.empty() && !parse_integer(dialect.header[named[0]]) && !square_of(std::ssize(named) - 1) &&
      !square_of(std::ssize(named) - 2))
    refuse(
        "{file} has {pixels:#pixel} in each row, which make no square image. A column is probably missing.",
        source, named.size());
  const auto name = [&](const SideColumn& side) {
    return dialect.header.empty() ? "?" : dialect.header[side.index];
  };
  // Grey goes first: 49 columns are 7×7 sooner than a label and three planes of 4×4.
  const std::size_t extra =
      std::ranges::min(std::array<std::size_t, 4>{3, 0, 1, 2}, {}, [&](std::size_t beside) {
        const auto square = square_of(static_cast<std::int64_t>(count - beside));
        return square && beside < 3 ? square->channels : 4;
      });
  // Up to ten rows that count from 0 may as well be one image of each digit.
  const bool counts =
      counts_rows(sides[0]) && (extra == 2 || sides[0].values.size() > 10) && !names_labels(name(sides[0]));
  const bool indexed = extra > 0 && (names_index(name(sides[0])) || counts);
  if (extra > 2 || (extra == 2 && !indexed)) {
    refuse(
        "{file} has {columns} columns, which is no square image with or without a label. Add a header such "
        "as label,1x1,1x2,… to give the size. A table of measurements is not read; to time your own model on "
        "such rows, use --model with --input.",
        source, count);
  }
  if (indexed) columns.reading.push_back(Note("Column 1 is an index, and was left out."));
  if (extra > (indexed ? 1U : 0U)) {
    const auto by_name = std::ranges::find_if(sides, names_labels, name);
    columns.label =
        by_name != sides.end() ? by_name->index : label_column(source, sides[indexed ? 1 : 0], sides[2]);
    columns.reading.push_back(Note("Column {column} was taken for the labels.", *columns.label + 1));
  }
  for (std::size_t column = indexed ? 1 : 0; column < count; ++column) {
    if (column != columns.label) columns.pixels.push_back(column);
  }
  // With a pixel missing, the column of labels would make up the square.
  for (const std::size_t column : columns.pixels) {
    if (!dialect.header.empty() && names_labels(dialect.header[column]))
      refuse(
          "{file} has {pixels:#pixel} in each row, which make no square image. A column is probably missing.",
          source, columns.pixels.size() - 1);
  }
}

}  // namespace

std::vector<std::size_t> side_columns(const CsvDialect& dialect) {
  if (!names_tell(dialect)) return {0, 1, dialect.columns - 1};
  const std::vector<std::size_t> pixels = named_pixels(dialect.header);
  const std::set<std::size_t> taken(pixels.begin(), pixels.end());
  std::vector<std::size_t> sides;
  for (std::size_t column = 0; column < dialect.columns; ++column) {
    if (!taken.contains(column)) sides.push_back(column);
  }
  return sides;
}

std::optional<CsvColumns> find_one_hot(const CsvDialect& dialect, std::int64_t rows, const FlagAt& flag) {
  const auto labels_in = [&](std::size_t first, std::size_t classes) {
    std::vector<std::uint16_t> labels;
    for (std::size_t row = 0; std::cmp_less(row, rows); ++row) {
      for (std::size_t i = 0; i < classes; ++i) {
        const auto set = flag(row, first + i);
        if (!set) return std::vector<std::uint16_t>();
        if (*set) labels.push_back(static_cast<std::uint16_t>(i));
      }
      if (labels.size() != row + 1) return std::vector<std::uint16_t>();
    }
    return labels;
  };
  for (std::size_t classes = 2; classes <= std::min<std::size_t>(dialect.columns / 2, 1000) && rows >= 4;
       ++classes) {
    const std::size_t pixels = dialect.columns - classes;
    const auto square = square_of(static_cast<std::int64_t>(pixels));
    for (const std::size_t first : {pixels, std::size_t{0}}) {
      const auto labels = square ? labels_in(first, classes) : std::vector<std::uint16_t>();
      if (!square || std::ranges::adjacent_find(labels, std::not_equal_to()) == labels.end()) continue;
      CsvColumns columns{
          std::vector<std::size_t>(pixels), {}, square->height, square->width, square->channels, labels};
      std::iota(columns.pixels.begin(), columns.pixels.end(), first == 0 ? classes : 0);
      columns.reading.push_back(Note("Columns {first} to {last} hold the labels, with a 1 for the class.",
                                     first + 1, first + classes));
      return columns;
    }
  }
  return std::nullopt;
}

CsvColumns assign_columns(const std::string& source, const CsvDialect& dialect,
                          std::span<const SideColumn> sides) {
  CsvColumns columns;
  if (names_tell(dialect)) {
    columns.pixels = named_pixels(dialect.header);
    assign_by_name(source, dialect, sides, columns);
  } else {
    assign_by_content(source, dialect, sides, columns);
  }
  const std::int64_t count = std::ssize(columns.pixels);
  const Images square = square_of(count).value_or(Images{});
  columns.height = columns.width = square.width;
  columns.channels = square.channels;
  if (names_tell(dialect)) {
    const auto numbers = [&](std::size_t column) {
      return parse_column_name(dialect.header[column]).numbers;
    };
    const auto twice = std::ranges::adjacent_find(columns.pixels, {}, numbers);
    if (twice != columns.pixels.end())
      refuse("{file}: the header names {name:quoted} twice.", source, dialect.header[*twice]);
    const auto first = numbers(columns.pixels.front());
    const auto last = numbers(columns.pixels.back());
    if (first.size() == 2) {
      columns.channels = 1;
      columns.height = std::min(last[0] - first[0], count) + 1;
      columns.width = std::clamp<std::int64_t>(last[1] - first[1], 0, count) + 1;
    }
  }
  if (columns.channels * columns.height * columns.width != count) {
    refuse("{file}: the header's pixel names span {height}×{width}, but there are {count} of them.", source,
           columns.height, columns.width, count);
  }
  if (!columns.label) columns.reading.push_back(Note("No column holds labels."));
  return columns;
}

}  // namespace breakeven
