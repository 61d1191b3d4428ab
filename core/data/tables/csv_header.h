#pragma once

#include "core/data/tables/csv_layout.h"

// What the names in a table's header say of its pixels.
namespace breakeven {

// "pixel12" has the stem "pixel0" and the numbers {12}; "3x7" has "0x0" and {3, 7}.
struct ColumnName {
  std::string stem;
  std::vector<std::int64_t> numbers;
};
ColumnName parse_column_name(const std::string& name);

// The columns that share the header's commonest numbered name, in the order of their numbers.
std::vector<std::size_t> named_pixels(const std::vector<std::string>& header);
// Whether that name says "pixel", as "V7" does not.
bool header_names_pixels(const std::vector<std::string>& header);
// Whether the names alone tell which columns are the image. With a header that only counts, a label or an
// index may hide among the numbers.
bool names_tell(const CsvDialect& dialect);

// Whether the columns are a square image, perhaps with a label and an index.
bool may_be_square(const CsvDialect& dialect);

}  // namespace breakeven
