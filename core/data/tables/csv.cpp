#include "core/data/tables/csv.h"

#include <cmath>

#include "core/basics/errors.h"
#include "core/basics/limits.h"
#include "core/data/classes.h"
#include "core/data/pixel_scale.h"
#include "core/data/pixels.h"
#include "core/data/problems.h"
#include "core/data/splits.h"
#include "core/data/tables/csv_header.h"
#include "core/data/tables/measurements.h"
#include "core/data/tables/table_lines.h"
#include "core/platform/files.h"

namespace breakeven {
namespace {

// The number if the field is one to three digits, and more than 255 otherwise.
unsigned small_number(std::string_view field) {
  unsigned value = field.empty() || field.size() > 3 ? 256 : 0;
  for (std::size_t i = 0; i < field.size() && value < 256; ++i) {
    const auto digit = static_cast<unsigned>(field[i] - '0');
    value = digit > 9 ? 256 : (value * 10) + digit;
  }
  return value;
}

// Keeps one byte for each cell, and the side columns as text, until the columns' roles are known.
class Table {
 public:
  Table(std::string source, CsvDialect dialect)
      : source_(std::move(source)), dialect_(std::move(dialect)), is_side_(dialect_.columns) {
    const std::vector<std::size_t> sides = side_columns(dialect_);
    if (sides.size() > 32)
      refuse("{file} has {columns} columns that are not pixels. Keep only the labels.", source_,
             sides.size());
    for (const std::size_t column : sides) {
      sides_.push_back({column});
      is_side_[column] = 1;
    }
  }

  void add_row(std::int64_t line, std::string_view text) {
    fields_.split(text, dialect_.separator);
    // A spreadsheet's #N/A starts a damaged row, not a comment.
    if (text.starts_with('#') && fields_.size() != dialect_.columns) {
      ++comments_;
      return;
    }
    if (fields_.size() != dialect_.columns) {
      refuse("{file}, line {line:count}: it has {values:#value} where the other rows have {usual}.", source_,
             line, std::ssize(fields_), dialect_.columns);
    }
    if (std::ranges::equal(fields_, dialect_.header)) return;  // files that were joined repeat their header
    grow();
    std::uint8_t* row = &cells_[cells_.size() - dialect_.columns];
    for (std::size_t column = 0; column < fields_.size(); ++column) {
      if (is_side_[column] != 0) continue;
      const unsigned value = small_number(fields_[column]);
      if ((value == 0 && scale_.zero_is_black()) || (value < 256 && scale_.takes_bytes())) {
        row[column] = static_cast<std::uint8_t>(value);
      } else {
        store(fields_[column], line, column, row[column]);
      }
    }
    for (SideColumn& side : sides_) check_text(line, side.values.emplace_back(fields_[side.index]));
    lines_.push_back(line);
  }

  void check_text(std::int64_t line, std::string_view text) {
    if (doubts_.empty() && valid_utf8(text) != text)
      doubts_.push_back(not_utf8(utf8(path_from(source_).filename()), line));
  }

  Dataset finish() {
    if (lines_.empty()) refuse("{file} has a header but no rows of pixels.", source_);
    const auto one_hot =
        find_one_hot(dialect_, std::ssize(lines_),
                     [this](std::size_t row, std::size_t column) { return flag_at(row, column); });
    const bool named = header_names_pixels(dialect_.header);
    const bool short_fractions = dialect_.columns < long_row && !scale_.takes_bytes();
    if (!named && !one_hot && short_fractions && !may_be_square(dialect_)) refuse_measurements(source_);
    const CsvColumns columns = one_hot ? *one_hot : assign_columns(source_, dialect_, sides_);
    check_image_size(source_, columns.height, columns.width);
    Dataset data{
        .train = {std::ssize(lines_), columns.height, columns.width, {}, columns.labels, columns.channels},
        .reading = dialect_.reading,
        .doubts = doubts_};
    data.reading.insert(data.reading.end(), columns.reading.begin(), columns.reading.end());
    if (comments_ > 0) data.reading.push_back(Note("Skipped {lines:#comment line}.", comments_));
    for (const SideColumn& side : sides_) {
      if (side.index == columns.label) read_labels(side, data);
      if (std::ranges::count(columns.pixels, side.index) == 0) continue;
      for (std::size_t row = 0; row < lines_.size(); ++row) {
        store(side.values[row], lines_[row], side.index, cells_[(row * dialect_.columns) + side.index]);
      }
    }
    // Packs the rows in place; a row is never longer as an image.
    std::vector<std::uint8_t> image(columns.pixels.size());
    for (std::size_t row = 0; row < lines_.size(); ++row) {
      const std::uint8_t* cells = &cells_[row * dialect_.columns];
      std::ranges::transform(columns.pixels, image.begin(),
                             [&](std::size_t column) { return cells[column]; });
      std::ranges::copy(image, &cells_[row * image.size()]);
    }
    cells_.resize(lines_.size() * image.size());
    data.reading.push_back(scale_.finish(cells_));
    data.train.pixels = std::move(cells_);
    if (columns.channels == 3) data.reading.push_back(settle_colours(data.train));
    if (!named) check_rows_are_pictures(source_, data.train, dialect_.header);
    for (const SideColumn& side : sides_) {
      if (side.index == columns.split) hold_out(side, data);
    }
    return data;
  }

 private:
  // Whether the cell is 1 or 0. Nothing if it is neither.
  [[nodiscard]] std::optional<bool> flag_at(std::size_t row, std::size_t column) const {
    if (is_side_[column] != 0) {
      const auto value = parse_field(std::ranges::find(sides_, column, &SideColumn::index)->values[row]);
      return value == 0.0 || value == 1.0 ? std::optional(value == 1.0) : std::nullopt;
    }
    const std::uint8_t cell = cells_[(row * dialect_.columns) + column];
    return cell == scale_.stored_for(0) || cell == scale_.stored_for(1)
               ? std::optional(cell == scale_.stored_for(1))
               : std::nullopt;
  }

  void hold_out(const SideColumn& side, Dataset& data) const {
    std::vector<std::int64_t> kept;
    std::vector<std::int64_t> held;
    for (std::int64_t row = 0; row < data.train.count; ++row)
      (split_of_file(side.values[row]) == SplitName::train ? kept : held).push_back(row);
    held.resize(std::min<std::size_t>(held.size(), most_held_out));
    data.held_out = data.train.picked(held);
    data.train = data.train.picked(kept);
    data.reading.push_back(Note("Column {column} ({name:quoted}) holds out {rows:#row} for testing.",
                                side.index + 1, dialect_.header[side.index], data.held_out.count));
  }

  void grow() {
    const std::size_t needed = cells_.size() + dialect_.columns;
    if (needed > cells_.capacity()) {
      const std::size_t wanted = std::max(needed, std::min<std::size_t>(needed * 3 / 2, limits::data_bytes));
      const std::size_t text_bytes = lines_.size() * sides_.size() * sizeof(std::string);
      if (wanted + text_bytes > 10'000'000)
        check_data_size(foreign(source_), static_cast<double>(std::max(wanted, 3 * text_bytes)));
      cells_.reserve(wanted);
    }
    cells_.resize(needed);
  }

  static Note cell_called(std::string_view field) {
    return field.empty() ? Note("the empty cell") : Note("{text:quoted}", field);
  }

  [[noreturn]] void refuse_cell(std::int64_t line, std::size_t column, const Note& problem) const {
    refuse(about(Note("{file}, line {line:count}, column {column}", source_, line, column + 1), problem));
  }

  void store(std::string_view field, std::int64_t line, std::size_t column, std::uint8_t& out) {
    const auto value = parse_field(field);
    if (!value) refuse_cell(line, column, Note("{value} is not a number.", cell_called(field)));
    if (const auto problem = scale_.store(*value, out, cells_))
      refuse_cell(line, column, misfit_sentence(*problem, cell_called(field)));
  }

  // Where most labels are numbers, a word is a mistake.
  void read_labels(const SideColumn& side, Dataset& data) const {
    const auto numbers = std::ranges::count_if(
        side.values, [](const std::string& text) { return parse_field(text).has_value(); });
    const bool words = 2 * numbers < std::ssize(side.values);
    for (std::size_t row = 0; row < side.values.size(); ++row) {
      const std::string& text = side.values[row];
      const double value = words ? 0 : parse_field(text).value_or(-1);
      if (text.empty() || value < 0 || value >= limits::classes || value != std::floor(value)) {
        refuse_cell(
            lines_[row], side.index,
            Note("{value} is not a label from 0 to {limit}.", cell_called(text), limits::classes - 1));
      }
      data.train.labels.push_back(static_cast<std::uint16_t>(value));
    }
    if (words) name_classes(source_, side.values, data);
  }

  std::string source_;
  CsvDialect dialect_;
  std::vector<std::uint8_t> is_side_;
  std::vector<SideColumn> sides_;
  std::vector<std::uint8_t> cells_;
  std::vector<std::int64_t> lines_;
  LineFields fields_;
  PixelScale scale_;
  std::int64_t comments_ = 0;
  Notes doubts_;
};

CsvDialect dialect_of_pixels(const std::string& source, std::span<const NumberedLine> first_lines) {
  try {
    CsvDialect dialect = detect_dialect(source, first_lines);
    check_first_rows(source, dialect, first_lines);
    return dialect;
  } catch (const InputError&) {
    check_table_of_words(source, first_lines);
    throw;
  }
}

}  // namespace

Dataset read_csv(ByteSource& source, const std::string& encoding) {
  TableLines reader(source, encoding);
  const std::vector<NumberedLine>& lines = reader.first();
  CsvDialect dialect = dialect_of_pixels(source.name(), lines);
  dialect.reading.insert(dialect.reading.begin(), reader.reading().begin(), reader.reading().end());
  Table table(source.name(), dialect);
  for (std::size_t i = 0; i < dialect.first_row; ++i) table.check_text(lines[i].number, lines[i].text);
  for (std::size_t i = dialect.first_row; i < lines.size(); ++i)
    table.add_row(lines[i].number, lines[i].text);
  while (const auto line = reader.next()) table.add_row(reader.number(), *line);
  return table.finish();
}

bool looks_like_table(ByteSource& source, const std::string& encoding) {
  if (source.size() > limits::csv_bytes) return true;  // so that reading it names the limit
  try {
    const CsvDialect dialect = dialect_of_pixels(source.name(), TableLines(source, encoding).first());
    return dialect.columns >= 16 || header_names_pixels(dialect.header);
  } catch (const InputError& error) {
    if (problem_of(error) == Problem::measurements || problem_of(error) == Problem::lists_pictures) throw;
    return false;
  }
}

}  // namespace breakeven
