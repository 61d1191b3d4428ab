#pragma once

#include "core/data/pictures/label_table.h"

namespace breakeven {

// The splits that several tables make together, each in its tables' order. A table that is named for training
// goes before one whose name says nothing. Tables that give a picture different labels are refused.
PictureLayout layout_of_tables(const std::vector<LabelTable>& tables, const PictureFiles& files);

}  // namespace breakeven
