#pragma once

#include "core/data/splits.h"
#include "core/data/tables/text_table.h"

// Which columns of a table that lists pictures say what each shows, and which split it is in.
namespace breakeven {

struct ListedRows {
  std::string source;
  Names header;  // a name for each column, empty where the file gives none
  std::size_t id_column = 0;
  bool repeated = false;             // many pictures have several rows, as for their boxes
  std::vector<const TextRow*> rows;  // those whose picture is there
};

struct RowLabels {
  Names labels;        // for each row; empty where it has none
  Names class_order;   // of one-hot columns
  bool named = false;  // the header says that these are labels, or there is nothing else
  Note reading;
};

// Whether a header's name is one that labels have.
bool is_label_name(std::string_view name);

// Refuses a table that leaves a doubt. If it plainly has no single class for each picture, that is a
// NoClasses.
class NoClasses : public InputError {
 public:
  using InputError::InputError;
};
RowLabels labels_of_rows(const ListedRows& table);

// The column that says so, as `split` or `is_valid` does.
std::optional<std::size_t> split_column(const ListedRows& table);
SplitName split_in_cell(std::string_view column_name, std::string_view cell);

}  // namespace breakeven
