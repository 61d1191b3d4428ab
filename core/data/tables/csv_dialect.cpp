#include <algorithm>
#include <array>
#include <map>

#include "core/basics/encoding.h"
#include "core/basics/errors.h"
#include "core/basics/text.h"
#include "core/data/problems.h"
#include "core/data/tables/csv_layout.h"
#include "core/data/tables/csv_lines.h"

namespace breakeven {
namespace {

constexpr std::size_t fewest_pixels = 4;

LineFields fields_of(std::string_view line, char separator) {
  LineFields fields;
  fields.split(line, separator);
  return fields;
}

// A spreadsheet's error value starts a damaged row.
bool is_comment(std::string_view line) {
  return line.starts_with('#') &&
         std::ranges::none_of(std::array{"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"},
                              [&](const char* error) { return line.starts_with(error); });
}

std::size_t count_numbers(const LineFields& fields) {
  return std::ranges::count_if(fields, [](std::string_view field) { return parse_field(field).has_value(); });
}

bool is_row(const LineFields& fields) {
  const std::size_t numbers = count_numbers(fields);
  return numbers >= fewest_pixels && 2 * numbers > fields.size();
}

// pandas names unnamed columns 0, 1, 2 and so on, perhaps beside an index or a label column.
bool is_counting_header(const LineFields& fields) {
  std::optional<std::int64_t> last;
  for (const std::string_view field : fields) {
    const auto number = parse_integer(field);
    if (!number && parse_field(field)) return false;
    if (!number) continue;
    if (last ? *number != *last + 1 : *number != 0 && *number != 1) return false;
    last = number;
  }
  return true;
}

Note separator_name(char separator) {
  const std::map<char, Note> names{{',', Note("commas")},
                                   {';', Note("semicolons")},
                                   {'\t', Note("tabs")},
                                   {'|', Note("bars")},
                                   {' ', Note("spaces")}};
  return names.at(separator);
}

// The one that yields the most numbers.
char detect_separator(const std::string& source, std::span<const NumberedLine> first_lines) {
  char best = ',';
  std::size_t most_numbers = 0;
  for (const char separator : {'\t', ';', ',', '|', ' '}) {
    std::size_t numbers = 0;
    for (const NumberedLine& line : first_lines) {
      if (const LineFields fields = fields_of(line.text, separator); is_row(fields))
        numbers += count_numbers(fields);
    }
    if (numbers > most_numbers) {
      most_numbers = numbers;
      best = separator;
    }
  }
  if (most_numbers == 0) {
    throw DataError(Problem::no_pixel_rows,
                    Note("{file} has no rows of pixels in its first {lines:#line}. A table needs one image "
                         "in each row; to train on a text, choose the transformer.",
                         source, std::ssize(first_lines)));
  }
  return best;
}

}  // namespace

CsvDialect detect_dialect(const std::string& source, std::span<const NumberedLine> first_lines) {
  CsvDialect dialect{.separator = detect_separator(source, first_lines)};
  const auto line = [&](std::size_t i) {
    const std::string_view text = first_lines[i].text;
    return fields_of(is_comment(text) ? text.substr(1) : text,
                     dialect.separator);  // NumPy's header is a comment
  };
  std::size_t row = 0;
  while (row < first_lines.size() && (is_comment(first_lines[row].text) || !is_row(line(row)))) ++row;
  // A full line with any number in it is a row, however damaged, and must not pass for a header.
  while (row > 0 && row < first_lines.size() && !is_comment(first_lines[row - 1].text) &&
         line(row - 1).size() == line(row).size() && count_numbers(line(row - 1)) > 0) {
    --row;
  }
  const bool counting = row < first_lines.size() && is_row(line(row)) && is_counting_header(line(row));
  if (counting) ++row;
  if (row == first_lines.size()) refuse("{file} has a header but no rows of pixels.", source);
  dialect.first_row = row;

  // The commonest length, so that a damaged first row is the one that gets the blame.
  std::map<std::size_t, int> lengths;
  for (std::size_t i = row; i < first_lines.size(); ++i) ++lengths[line(i).size()];
  dialect.columns = std::ranges::max_element(lengths, {}, [](const auto& pair) {
                      return std::pair(pair.second, pair.first);
                    })->first;

  if (dialect.columns < fewest_pixels)
    refuse("{file}: most lines after line {line} are too short to be images.", source,
           first_lines[row].number);

  // The header is the nearest line above that fills the row; anything else above is a title.
  std::size_t titles = row;
  for (std::size_t i = row; i-- > 0 && dialect.header.empty();) {
    const LineFields fields = line(i);
    if (fields.size() + 2 < dialect.columns ||
        (dialect.separator == ' ' && fields.size() + 1 < dialect.columns))
      continue;
    if (fields.size() + 1 == dialect.columns)
      dialect.header.emplace_back();  // R writes no name above its row names
    for (const std::string_view field : fields) dialect.header.emplace_back(field);
    if (dialect.header.size() != dialect.columns) {
      refuse("{file}, line {line}: the header has {names} names, but the rows have {values} values.", source,
             first_lines[i].number, fields.size(), dialect.columns);
    }
    if (i > 0 && !is_comment(first_lines[i - 1].text) && dialect.separator != ' ' &&
        line(i - 1).size() == dialect.columns) {
      refuse("{file}: lines {one} and {other} both look like headers. Keep one.", source,
             first_lines[i - 1].number, first_lines[i].number);
    }
    --titles;
  }
  const Note separator = separator_name(dialect.separator);
  dialect.reading.push_back(
      dialect.header.empty()
          ? Note("A table of {columns} columns separated by {separator}, without a header.", dialect.columns,
                 separator)
          : Note("A table of {columns} columns separated by {separator}, with a header.", dialect.columns,
                 separator));
  if (counting)
    dialect.reading.push_back(
        Note("Line {line} only counts upwards, so it is the header.", first_lines[row - 1].number));
  if (titles > 0)
    dialect.reading.push_back(Note("Skipped {lines:#title line}.", static_cast<std::int64_t>(titles)));
  return dialect;
}

}  // namespace breakeven
