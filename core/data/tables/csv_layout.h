#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/basics/note.h"

// Works out how a table of images is laid out. What is ambiguous is refused, and what is decided is
// described in `reading`.
namespace breakeven {

struct NumberedLine {
  std::int64_t number = 0;
  std::string text;
};

struct CsvDialect {
  char separator = ',';
  std::size_t columns = 0;
  std::size_t first_row = 0;  // among the lines given
  std::vector<std::string> header;
  Notes reading;
};

CsvDialect detect_dialect(const std::string& source, std::span<const NumberedLine> first_lines);

struct CsvColumns {
  std::vector<std::size_t> pixels;  // in the image's order
  std::optional<std::size_t> label;
  std::int64_t height = 0;
  std::int64_t width = 0;
  std::int64_t channels = 1;
  std::vector<std::uint16_t> labels;  // from one-hot columns
  std::optional<std::size_t> split;   // says which rows are for training
  Notes reading;
};

// A column's whole content, for the few that may be something other than pixels.
struct SideColumn {
  std::size_t index = 0;
  std::vector<std::string> values;
};

// The columns that cannot be taken for pixels until the whole file is read.
std::vector<std::size_t> side_columns(const CsvDialect& dialect);
// A block of columns at either end in which each row has a single 1, beside a square image. `flag` tells
// whether a cell is 1 or 0, and gives nothing for any other.
using FlagAt = std::function<std::optional<bool>(std::size_t row, std::size_t column)>;
std::optional<CsvColumns> find_one_hot(const CsvDialect& dialect, std::int64_t rows, const FlagAt& flag);
CsvColumns assign_columns(const std::string& source, const CsvDialect& dialect,
                          std::span<const SideColumn> sides);

}  // namespace breakeven
