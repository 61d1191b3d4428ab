#pragma once

#include "core/data/tables/csv_layout.h"
#include "core/data/tables/csv_lines.h"

namespace breakeven {

// A table's lines, with two other forms rewritten as plain ones: ARFF, and rows that hold all their pixels
// in one cell.
class TableLines {
 public:
  TableLines(ByteSource& source, const std::string& encoding);

  // A hundred or so, which `next` does not repeat.
  [[nodiscard]] const std::vector<NumberedLine>& first() const { return first_; }
  // The view lasts until the next call.
  std::optional<std::string_view> next();
  [[nodiscard]] std::int64_t number() const { return reader_.number(); }
  [[nodiscard]] const Notes& reading() const { return reading_; }

 private:
  void read_attributes();
  void find_packed_cell();

  LineReader reader_;
  std::vector<NumberedLine> first_;
  std::function<std::string(std::string_view)> rewrite_;
  std::string line_;
  Notes reading_;
};

}  // namespace breakeven
