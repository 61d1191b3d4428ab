#pragma once

#include <deque>
#include <vector>

#include "core/basics/encoding.h"
#include "core/data/bytes/byte_source.h"

namespace breakeven {

// The lines of a text file in any encoding and with any line ends. Blank lines are left out, and a line
// break inside quotes ends no line.
class LineReader {
 public:
  LineReader(ByteSource& source, const std::string& encoding);

  // The view lasts until the next call.
  std::optional<std::string_view> next();
  [[nodiscard]] std::int64_t number() const { return number_; }

 private:
  bool refill();
  std::size_t line_end();

  ByteSource& source_;
  Decoder decoder_;
  std::string text_;
  std::size_t position_ = 0;
  std::int64_t number_ = 0;
  std::int64_t breaks_in_quotes_ = 0;
  std::int64_t total_bytes_ = 0;
};

// The fields of a line without their quotes and padding. A space as separator stands for any run of blanks.
class LineFields : public std::vector<std::string_view> {
 public:
  void split(std::string_view line, char separator);

 private:
  std::deque<std::string> rewritten_;  // those that had doubled quotes; the others are views of the line
};

// A number with a decimal point or comma, or an exponent.
std::optional<double> parse_field(std::string_view field);

}  // namespace breakeven
