#pragma once

#include "core/data/pictures/label_columns.h"
#include "core/data/pictures/picture_index.h"

// One table that lists pictures, each with its label.
namespace breakeven {

struct LabelledPicture {
  std::size_t picture = 0;
  std::string label;
  SplitName split = SplitName::none;
};

struct LabelTable {
  Item item;
  std::vector<LabelledPicture> rows;
  Names class_order;   // of one-hot columns
  bool named = false;  // as in RowLabels
  Notes reading;
  Notes doubts;
};

// Whether the start of a table has a column that could name pictures.
bool may_list_pictures(const TextTable& start);

// Nothing if the file is no table, or names none of the pictures. Refuses as labels_of_rows does.
std::optional<LabelTable> read_label_table(const PictureFile& table, const TextTable& text,
                                           const PictureFiles& files, const PictureIndex& index);

}  // namespace breakeven
