#pragma once

#include "core/data/dataset.h"
#include "core/data/items.h"

// Pictures with a folder for each class, perhaps inside folders named train and test.
namespace breakeven {

bool is_named_like_picture(const Item& item);

// `pictures` are sorted by path. `encoding` is for folder names that an archive holds as bare bytes.
Dataset read_picture_folders(const std::string& source, Items pictures, const std::string& encoding,
                             const Control& control);

}  // namespace breakeven
