#pragma once

#include "core/data/pictures/picture_set.h"

// Classes and splits from the folders that pictures lie in, or else from their names.
namespace breakeven {

// `files` are sorted by path. The order that they get mixes the classes, and is the same wherever the set
// lies.
PictureLayout layout_of_folders(const std::string& place, const PictureFiles& files);

}  // namespace breakeven
