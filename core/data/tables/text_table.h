#pragma once

#include "core/basics/names.h"
#include "core/data/tables/csv_layout.h"
#include "core/data/tables/csv_lines.h"

// A table whose cells may be any text, as those of labels and of measurements are.
namespace breakeven {

struct TableShape {
  char separator = ',';
  std::size_t columns = 0;  // of most lines
};

// Nothing unless most of the lines have the same number of cells, and at least two.
std::optional<TableShape> shape_of_table(std::span<const NumberedLine> first_lines);

struct TextRow {
  std::int64_t line = 0;
  Names cells;  // without the empty ones at its end

  [[nodiscard]] std::string_view cell(std::size_t column) const {
    return column < cells.size() ? std::string_view(cells[column]) : std::string_view();
  }
};

struct TextTable {
  std::size_t columns = 0;
  std::vector<TextRow> rows;  // titles and the header too
};

// Without rows if the file is no table. Only its start is read unless `wanted` says yes to that.
TextTable read_text_table(ByteSource& source, const std::string& encoding,
                          const std::function<bool(const TextTable&)>& wanted);

}  // namespace breakeven
