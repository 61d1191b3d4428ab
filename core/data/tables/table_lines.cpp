#include "core/data/tables/table_lines.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/basics/names.h"

namespace breakeven {
namespace {

bool starts_as(std::string_view line, std::string_view word) {
  return lower(trim(line).substr(0, word.size())) == word;
}

std::string in_quotes(std::string_view field) {
  return '"' + replace_all(std::string(field), "\"", "\"\"") + '"';
}

// A sparse row names the columns that are not 0: {3 255, 7 12}.
std::string from_arff(std::string_view line, std::size_t columns) {
  line = trim(line);
  if (line.starts_with('%')) return "#";
  if (!line.starts_with('{')) return replace_all(std::string(line), "'", "\"");
  Names row(columns, "0");
  for (const std::string& part : split(line.substr(1, line.find('}') - 1), ',')) {
    const std::string_view pair = trim(part);
    const std::size_t gap = std::min(pair.find(' '), pair.size());
    const auto column = static_cast<std::size_t>(parse_integer(pair.substr(0, gap)).value_or(-1));
    if (column >= columns && !pair.empty()) return std::string(line);  // which is refused with its place
    if (!pair.empty()) row[column] = replace_all(std::string(pair.substr(gap)), "'", "\"");
  }
  return fmt::format("{}", fmt::join(row, ","));
}

// "0 27 239" or "[0, 27, 239]" as fields of their own.
std::string spread(std::string_view cell, char separator) {
  std::string fields;
  bool gap = false;
  for (const char c : cell) {
    const bool between = c == ' ' || c == ',' || c == '[' || c == ']' || c == '\n' || c == '\r';
    if (!between && gap && !fields.empty()) fields += separator;
    if (!between) fields += c;
    gap = between;
  }
  return fields;
}

std::string with_cell(std::string_view line, char separator, std::size_t column,
                      const std::function<std::string(std::string_view)>& rewrite) {
  LineFields fields;
  fields.split(line, separator);
  Names parts;
  for (const std::string_view field : fields)
    parts.push_back(parts.size() == column ? rewrite(field) : in_quotes(field));
  return fmt::format("{}", fmt::join(parts, std::string(1, separator)));
}

}  // namespace

TableLines::TableLines(ByteSource& source, const std::string& encoding) : reader_(source, encoding) {
  for (std::size_t bytes = 0; first_.size() < 100 && (bytes < 1'000'000 || first_.size() < 4);) {
    const auto line = next();
    if (!line) break;
    if (first_.empty() && line->starts_with('%')) continue;
    if (first_.empty() && starts_as(*line, "@relation")) {
      read_attributes();
      continue;
    }
    first_.push_back({number(), std::string(*line)});
    bytes += line->size();
  }
  if (!rewrite_ && !first_.empty()) find_packed_cell();
}

std::optional<std::string_view> TableLines::next() {
  const auto line = reader_.next();
  if (!line || !rewrite_) return line;
  return line_ = rewrite_(*line);
}

void TableLines::read_attributes() {
  Names names;
  for (auto line = reader_.next(); line && !starts_as(*line, "@data") && names.size() < 4'000'000;
       line = reader_.next()) {
    if (!starts_as(*line, "@attribute ") && !starts_as(*line, "@attribute\t")) continue;
    const std::string_view rest = trim(trim(*line).substr(std::string_view("@attribute").size()));
    const bool enclosed = rest.starts_with('\'') || rest.starts_with('"');
    names.push_back(in_quotes(enclosed ? rest.substr(1, rest.find(rest[0], 1) - 1)
                                       : rest.substr(0, rest.find_first_of(" \t{"))));
  }
  first_.push_back({number(), fmt::format("{}", fmt::join(names, ","))});
  rewrite_ = [columns = names.size()](std::string_view line) { return from_arff(line, columns); };
  reading_.push_back(Note("The file is ARFF."));
}

void TableLines::find_packed_cell() {
  for (const char separator : {',', ';', '\t'}) {
    LineFields fields;
    fields.split(first_.back().text, separator);
    if (fields.size() < 2 || fields.size() > 16) continue;
    const std::size_t column = std::ranges::max_element(fields, {}, &std::string_view::size) - fields.begin();
    const Names pixels = split(spread(fields[column], ','), ',');
    if (pixels.size() < 16 ||
        !std::ranges::all_of(pixels, [](const std::string& text) { return parse_real(text).has_value(); }))
      continue;
    const auto names = [&](std::string_view /*cell*/) {
      std::string header = "pixel1";
      for (std::size_t i = 2; i <= pixels.size(); ++i) header += fmt::format("{}pixel{}", separator, i);
      return header;
    };
    rewrite_ = [=](std::string_view line) {
      return with_cell(line, separator, column,
                       [=](std::string_view cell) { return spread(cell, separator); });
    };
    const std::size_t columns = fields.size();
    for (NumberedLine& line : first_) {
      fields.split(line.text, separator);
      if (fields.size() != columns) continue;
      const bool header = fields[column].find_first_of("0123456789") == std::string_view::npos;
      line.text = header ? with_cell(line.text, separator, column, names) : rewrite_(line.text);
    }
    reading_.push_back(Note("Column {column} holds all of a row's pixels in one cell.", column + 1));
    return;
  }
}

}  // namespace breakeven
