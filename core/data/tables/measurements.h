#pragma once

#include "core/data/problems.h"
#include "core/data/tables/csv_layout.h"
#include "core/experiment/dataset.h"

// Tells a table of measurements from one of pixels, which it may resemble in its number of columns. Each
// check lets pass a table whose header names pixels.
namespace breakeven {

[[noreturn]] void refuse_measurements(const std::string& source);
DataError measurements_error(const std::string& source);

// For lines among which no rows of pixels were found. Refuses them if they are a table all the same.
void check_table_of_words(const std::string& source, std::span<const NumberedLine> first_lines);

// By the header's names, the number of columns, and the values in the first rows.
void check_first_rows(const std::string& source, const CsvDialect& dialect,
                      std::span<const NumberedLine> first_lines);

// For rows that fit a square: refuses them if they form no picture, and their columns differ from each other
// in their values or in the header's names.
void check_rows_are_pictures(const std::string& source, const Images& rows,
                             const std::vector<std::string>& header = {});

// Rows this long are pictures sooner than measurements, whatever is wrong with their values.
constexpr std::size_t long_row = 196;

}  // namespace breakeven
