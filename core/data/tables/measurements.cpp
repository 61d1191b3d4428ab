#include "core/data/tables/measurements.h"

#include <cmath>
#include <numeric>
#include <set>

#include "core/data/pictures/picture_names.h"
#include "core/data/pixels.h"
#include "core/data/problems.h"
#include "core/data/tables/csv_header.h"
#include "core/data/tables/text_table.h"

namespace breakeven {
namespace {

constexpr std::size_t smallest_picture = 16;  // pixels, unless a header names them
constexpr std::size_t small_picture = 25;

struct FirstValues {
  std::size_t rows = 0;
  std::size_t odd_rows = 0;      // with a value that no pixel has
  std::size_t one_hot_rows = 0;  // with zeros and at most a single 1
  std::size_t cells = 0;
  std::size_t fractions = 0;
  double largest = 0;
  std::vector<double> first_column;
  std::vector<double> last_column;
};

// The two first columns and the last may be an index and the labels, and so are not counted.
FirstValues first_values(const CsvDialect& dialect, std::span<const NumberedLine> first_lines) {
  FirstValues found;
  LineFields fields;
  for (const NumberedLine& line : first_lines.subspan(dialect.first_row)) {
    fields.split(line.text, dialect.separator);
    if (fields.size() != dialect.columns || std::ranges::equal(fields, dialect.header)) continue;
    bool odd = false;
    double sum = 0;
    for (std::size_t column = 2; column + 1 < fields.size(); ++column) {
      const double value = parse_field(fields[column]).value_or(256);
      const bool whole = std::abs(value - std::round(value)) < 1e-4;
      odd = odd || (std::abs(value) > 1.0001 && (!whole || value < 0 || value > 255));
      found.fractions += whole ? 0 : 1;
      found.largest = std::max(found.largest, value);
      ++found.cells;
      sum += whole ? std::abs(value) : 2;
    }
    ++found.rows;
    found.odd_rows += odd ? 1 : 0;
    found.one_hot_rows += sum <= 1 ? 1 : 0;
    found.first_column.push_back(parse_field(fields.front()).value_or(0.5));
    found.last_column.push_back(parse_field(fields.back()).value_or(0.5));
  }
  return found;
}

bool has_own_names(const std::vector<std::string>& header) {
  return !header.empty() && named_pixels(header).empty();
}

bool is_column_of_classes(const std::vector<double>& values) {
  return std::ranges::all_of(values, [](double value) { return value == std::floor(value); }) &&
         std::set(values.begin(), values.end()).size() > 1;
}

std::vector<double> column_means(const Images& rows, std::int64_t count) {
  std::vector<double> means(rows.image_bytes());
  for (std::int64_t i = 0; i < count; ++i) {
    for (std::size_t column = 0; column < means.size(); ++column)
      means[column] += rows.image(i)[column] / static_cast<double>(count);
  }
  return means;
}

// The mean difference between each value and the one `distance` further on, each taken from its column's
// mean.
double difference_at(const Images& rows, std::int64_t count, const std::vector<double>& means,
                     std::int64_t distance) {
  const std::int64_t size = rows.image_bytes();
  double sum = 0;
  for (std::int64_t i = 0; i < count; ++i) {
    const auto row = rows.image(i);
    for (std::int64_t at = 0; at + distance < size; ++at)
      sum += std::abs((row[at] - means[at]) - (row[at + distance] - means[at + distance]));
  }
  return sum / static_cast<double>(count * (size - distance));
}

// How much more the columns' means differ than chance would make them: about 1 for noise.
double spread_of_columns(const Images& rows, std::int64_t count, const std::vector<double>& means) {
  const auto size = static_cast<double>(means.size());
  const double middle = std::accumulate(means.begin(), means.end(), 0.0) / size;
  double between = 0;
  double within = 0;
  for (std::size_t column = 0; column < means.size(); ++column) {
    between += std::pow(means[column] - middle, 2) / size;
    for (std::int64_t i = 0; i < count; ++i)
      within += std::pow(rows.image(i)[column] - means[column], 2) / (size * static_cast<double>(count));
  }
  return within < 1 ? 0 : static_cast<double>(count) * between / within;
}

}  // namespace

DataError measurements_error(const std::string& source) {
  return {
      Problem::measurements,
      Note("{file} is a table of measurements, not of pixels, and such tables are not read. To time your own "
           "model on rows of that size, leave out --data and give --model with --input and the number of "
           "features. If the rows are pictures after all, name their columns pixel1, pixel2 and so on.",
           source)};
}

void refuse_measurements(const std::string& source) { throw measurements_error(source); }

void check_table_of_words(const std::string& source, std::span<const NumberedLine> first_lines) {
  const auto shape = shape_of_table(first_lines);
  if (!shape || shape->columns >= long_row) return;
  LineFields fields;
  std::size_t regular = 0;
  std::size_t sentences = 0;
  for (const NumberedLine& line : first_lines) {
    fields.split(line.text, shape->separator);
    if (header_names_pixels(Names(fields.begin(), fields.end()))) return;
    regular += fields.size() == shape->columns ? 1 : 0;
    sentences += trim(line.text).ends_with('.') || trim(line.text).ends_with('!') ? 1 : 0;
  }
  for (const std::string_view cell : fields) {
    if (is_named_like_picture(cell))
      throw DataError(Problem::lists_pictures,
                      Note("{file} lists pictures such as {example:quoted}, but none of them lies in or near "
                           "its folder. Put the pictures beside it, or open the folder that holds both.",
                           source, cell));
    if (is_named_like_other_picture(cell))
      throw DataError(Problem::lists_pictures, Note("{file} lists pictures such as {example:quoted}, in a "
                                                    "format that is not read. Convert them to PNG or JPEG.",
                                                    source, cell));
  }
  // Prose has commas and spaces too, but seldom as many in each line, and its lines end as sentences do.
  const auto is_number = [](std::string_view cell) { return parse_field(cell).has_value(); };
  const bool words_alone = shape->separator == ' ' && std::ranges::none_of(fields, is_number);
  const bool prose = words_alone || 2 * sentences > first_lines.size();
  if (!prose && 4 * regular >= 3 * first_lines.size()) refuse_measurements(source);
}

void check_first_rows(const std::string& source, const CsvDialect& dialect,
                      std::span<const NumberedLine> first_lines) {
  if (header_names_pixels(dialect.header)) return;
  const FirstValues values = first_values(dialect, first_lines);
  const bool odd = values.odd_rows >= 2 && 4 * values.odd_rows >= values.rows;
  const bool bytes = !odd && values.largest >= 128;
  if (values.rows >= 10 && values.one_hot_rows == values.rows && values.largest > 0)
    refuse_measurements(source);
  if (dialect.columns >= long_row) {
    if (odd && !may_be_square(dialect)) refuse_measurements(source);
    return;
  }
  const bool own_names =
      has_own_names(dialect.header) && (dialect.columns <= small_picture + 2 || !may_be_square(dialect));
  const bool small = dialect.columns < (bytes ? smallest_picture : small_picture);
  // Features and a label may add up to a square.
  const bool label_among_fractions =
      5 * values.fractions > 4 * values.cells && square_of(static_cast<std::int64_t>(dialect.columns)) &&
      values.rows >= 10 &&
      (is_column_of_classes(values.first_column) || is_column_of_classes(values.last_column));
  if (odd || own_names || small || label_among_fractions) refuse_measurements(source);
}

// In a picture, a pixel is more like the one below it than like those that are half a row to either side of
// that.
void check_rows_are_pictures(const std::string& source, const Images& rows,
                             const std::vector<std::string>& header) {
  constexpr std::int64_t fewest_rows = 20;
  constexpr double beyond_chance = 5;
  constexpr double clearly_less = 0.9;
  const std::int64_t count = std::min<std::int64_t>(rows.count, 2000);
  if (std::cmp_less(rows.image_bytes(), smallest_picture)) refuse_measurements(source);
  if (std::cmp_greater_equal(rows.image_bytes(), long_row)) return;
  const std::vector<double> means = column_means(rows, count);
  const auto difference = [&](std::int64_t distance) { return difference_at(rows, count, means, distance); };
  const std::int64_t half = rows.width / 2;
  const double aside = (difference(rows.width - half) + difference(rows.width + half)) / 2;
  const bool smooth = difference(rows.width) < clearly_less * aside;
  const bool unlike = has_own_names(header) ||
                      (count >= fewest_rows && spread_of_columns(rows, count, means) > beyond_chance);
  if (!smooth && unlike) refuse_measurements(source);
}

}  // namespace breakeven
