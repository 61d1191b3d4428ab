#include "core/data/tables/text_table.h"

#include <map>

namespace breakeven {
namespace {

constexpr std::size_t lines_to_judge_by = 100;
constexpr std::int64_t most_label_cells = 30'000'000;
constexpr std::int64_t most_label_bytes = 1'000'000'000;

}  // namespace

std::optional<TableShape> shape_of_table(std::span<const NumberedLine> first_lines) {
  std::optional<TableShape> best;
  std::size_t most_lines = 0;
  LineFields fields;
  for (const char separator : {'\t', ';', ',', '|', ' '}) {
    if (separator == ' ' && best) break;  // since names and labels hold spaces too
    std::map<std::size_t, std::size_t> lengths;
    std::size_t parted = 0;
    for (const NumberedLine& line : first_lines) {
      fields.split(line.text, separator);
      if (fields.size() >= 2) ++lengths[fields.size()];
      parted += fields.size() >= 2 ? 1 : 0;
    }
    // A row whose last cells are empty is shorter, so with a real separator a third of the lines is enough.
    const std::size_t share = separator == ' ' ? 2 : 3;
    for (const auto& [columns, lines] : lengths) {
      if (2 * parted <= first_lines.size() || share * lines <= first_lines.size() || lines < 2) continue;
      if (lines > most_lines || (lines == most_lines && columns > best->columns)) {
        best = {separator, columns};
        most_lines = lines;
      }
    }
  }
  return best;
}

TextTable read_text_table(ByteSource& source, const std::string& encoding,
                          const std::function<bool(const TextTable&)>& wanted) {
  LineReader reader(source, encoding);
  std::vector<NumberedLine> first;
  for (std::size_t bytes = 0; first.size() < lines_to_judge_by && bytes < 1'000'000;) {
    const auto line = reader.next();
    if (!line) break;
    first.push_back({reader.number(), std::string(*line)});
    bytes += line->size();
  }
  const auto shape = shape_of_table(first);
  if (!shape) return {};
  TextTable table{shape->columns};
  LineFields fields;
  std::int64_t cells = 0;
  std::int64_t bytes = 0;
  const auto add = [&](std::int64_t number, std::string_view line) {
    fields.split(line, shape->separator);
    cells += std::ssize(fields);
    bytes += std::ssize(line);
    if (cells > most_label_cells || bytes > most_label_bytes)
      refuse(
          "{file} is past the limit for a table of labels, which is {cells:count} cells and {size:bytes}. "
          "Keep only the pictures' names and their labels.",
          source.name(), most_label_cells, most_label_bytes);
    table.rows.push_back({number, Names(fields.begin(), fields.end())});
  };
  for (const NumberedLine& line : first) add(line.number, line.text);
  if (!wanted(table)) return {};
  while (const auto line = reader.next()) add(reader.number(), *line);
  return table;
}

}  // namespace breakeven
