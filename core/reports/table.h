#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/basics/encoding.h"
#include "core/basics/wording.h"

namespace breakeven {

// Numbers keep all their digits in CSV; text is text in every form, whoever wrote it.
using TableCell = std::variant<std::string, double>;

struct Table {
  std::vector<std::string> header;
  std::vector<std::vector<TableCell>> rows;
  std::vector<std::string> tips;  // what the header's terms mean, as far as they need it
};

TableCell cell_of(const std::optional<double>& number);
std::string text_of(const TableCell& cell);

// RFC 4180 in UTF-8. Text that a spreadsheet would run as a formula gets a leading apostrophe.
std::string to_csv(const Table& table);
// Aligned columns for a terminal. Control characters are replaced.
std::string to_text(const Table& table);
std::string to_html(const Table& table);

std::string escape_html(std::string_view text);

}  // namespace breakeven
