#include "core/reports/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/basics/encoding.h"
#include "core/basics/text.h"

namespace breakeven {
namespace {

using Row = std::vector<TableCell>;

std::vector<Row> with_header(const Table& table) {
  std::vector<Row> rows{Row(table.header.begin(), table.header.end())};
  rows.insert(rows.end(), table.rows.begin(), table.rows.end());
  return rows;
}

std::string csv_field(const TableCell& cell) {
  std::string text = valid_utf8(text_of(cell));
  if (std::holds_alternative<double>(cell) || text.empty()) return text;
  if (contains("=+-@", trim(text).substr(0, 1)) || contains("\t\r", text.substr(0, 1))) text.insert(0, "'");
  return text.find_first_of(",;\"\r\n\t") == std::string::npos ? text
                                                               : '"' + replace_all(text, "\"", "\"\"") + '"';
}

}  // namespace

TableCell cell_of(const std::optional<double>& number) {
  return number && std::isfinite(*number) ? TableCell(*number) : TableCell();
}

std::string text_of(const TableCell& cell) {
  const auto* number = std::get_if<double>(&cell);
  return number != nullptr ? fmt::format("{}", *number) : std::get<std::string>(cell);
}

std::string to_csv(const Table& table) {
  std::string out;
  for (const Row& row : with_header(table)) {
    for (std::size_t i = 0; i < row.size(); ++i) out += (i > 0 ? "," : "") + csv_field(row[i]);
    out += "\r\n";
  }
  // Excel reads anything but ASCII wrongly without a byte-order mark.
  const bool ascii = std::ranges::all_of(out, [](unsigned char c) { return c < 0x80; });
  return ascii ? out : "\xEF\xBB\xBF" + out;
}

std::string to_text(const Table& table) {
  const std::vector<Row> rows = with_header(table);
  std::vector<std::size_t> widths(table.header.size());
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i)
      widths.at(i) = std::max(widths.at(i), display_width(printable(text_of(row[i]))));
  }
  std::string out;
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string text = printable(text_of(row[i]));
      out += text + std::string(widths[i] + 2 - std::min(widths[i], display_width(text)), ' ');
    }
    out.erase(out.find_last_not_of(' ') + 1) += '\n';
  }
  return out;
}

std::string to_html(const Table& table) {
  std::string out = "<table>\n";
  out += "<tr>";
  for (std::size_t i = 0; i < table.header.size(); ++i) {
    const std::string name = escape_html(table.header[i]);
    const bool tip = i < table.tips.size() && !table.tips[i].empty();
    out += tip ? fmt::format("<th><span title=\"{}\">{}</span></th>", escape_html(table.tips[i]), name)
               : "<th>" + name + "</th>";
  }
  for (const Row& row : table.rows) {
    out += "</tr>\n<tr>";
    for (const TableCell& cell : row) out += "<td>" + escape_html(text_of(cell)) + "</td>";
  }
  return out + "</tr>\n</table>\n";
}

std::string escape_html(std::string_view text) {
  std::string out = printable(text);
  for (const auto& [from, to] : {std::pair("&", "&amp;"), {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}})
    out = replace_all(out, from, to);
  return out;
}

}  // namespace breakeven
