#pragma once

#include "core/data/pictures/picture_set.h"

// Decides where a set's labels come from: its folders, its pictures' names, or the tables beside them.
namespace breakeven {

// Whether its name is that of a table, and not of a competition's form for answers.
bool may_hold_labels(const Item& item);

// `others` are the files that are no pictures. All lie below `place`.
PictureSet arrange_pictures(const std::string& place, Items pictures, const Items& others,
                            const std::string& encoding, const Control& control);

// The pictures that a table on the disk lists, in or near its own folder. Nothing if it lists none.
std::optional<PictureSet> pictures_of_table(const Item& table, const std::string& encoding,
                                            const Control& control);

}  // namespace breakeven
