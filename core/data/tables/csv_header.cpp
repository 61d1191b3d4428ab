#include "core/data/tables/csv_header.h"

#include <map>

#include "core/data/pixels.h"
#include "core/data/splits.h"

namespace breakeven {

ColumnName parse_column_name(const std::string& name) {
  ColumnName parsed;
  for (std::size_t at = 0; at < name.size();) {
    const std::size_t end = std::min(name.find_first_not_of("0123456789", at), name.size());
    if (end > at) parsed.numbers.push_back(parse_integer(name.substr(at, end - at)).value_or(0));
    parsed.stem += end > at ? '0' : name[at];
    at = std::max(end, at + 1);
  }
  return parsed;
}

std::vector<std::size_t> named_pixels(const std::vector<std::string>& header) {
  std::vector<ColumnName> names;
  std::map<std::string, std::vector<std::size_t>> by_stem;
  for (const std::string& name : header) {
    names.push_back(parse_column_name(lower(name)));
    if (!names.back().numbers.empty()) by_stem[names.back().stem].push_back(names.size() - 1);
  }
  std::vector<std::size_t> pixels;
  for (const auto& [stem, columns] : by_stem) {
    if (columns.size() > pixels.size() && 2 * columns.size() > header.size()) pixels = columns;
  }
  std::ranges::stable_sort(pixels, {},
                           [&](std::size_t column) -> const auto& { return names[column].numbers; });
  return pixels;
}

bool names_tell(const CsvDialect& dialect) {
  const std::vector<std::size_t> pixels = named_pixels(dialect.header);
  if (pixels.empty()) return false;
  return square_of(std::ssize(pixels)) || parse_column_name(dialect.header[pixels[0]]).numbers.size() == 2;
}

bool header_names_pixels(const std::vector<std::string>& header) {
  const std::vector<std::size_t> pixels = named_pixels(header);
  if (pixels.empty()) return false;
  const std::string stem = parse_column_name(lower(header[pixels[0]])).stem;
  return contains(stem, "pix") || contains(stem, "像素") || has_word(stem, {"px"}) ||
         is_among(stem, {"p0", "p_0", "0x0", "r0c0", "r0_c0", "0_0", "p0_0", "p_0_0"});
}

bool may_be_square(const CsvDialect& dialect) {
  const auto count = static_cast<std::int64_t>(dialect.columns);
  return names_tell(dialect) || square_of(count) || square_of(count - 1) || square_of(count - 2);
}

}  // namespace breakeven
