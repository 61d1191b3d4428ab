#pragma once

#include "core/data/pictures/picture_set.h"

// What the names of picture files say.
namespace breakeven {

// Whether a name ends like a picture that can be read, or like one in another format.
bool is_named_like_picture(std::string_view name);
bool is_named_like_other_picture(std::string_view name);

// The last part of a way, and the same without a picture's ending.
std::string_view last_name_of(std::string_view way);
std::string_view stem_of_picture(std::string_view way);
// Up to the last slash, and with it.
std::string_view folder_of(std::string_view way);

// `encoding` is for the names that an archive holds as bare bytes.
PictureFiles pictures_below(const std::string& place, Items items, const std::string& encoding);
std::string way_below(const std::string& place, const Item& item);

// For each file, whether it only marks regions of another: masks/1.png beside images/1.png, or 1_mask.png
// beside 1.png.
std::vector<bool> find_masks(const PictureFiles& files);

// The word beside the number in each name, as in cat.0.jpg or 7_cat.png, and "" for the odd name without one.
// None if those words are no classes. With `trusted`, a few pictures are enough.
Names classes_in_names(const std::vector<std::string_view>& names, bool trusted);

}  // namespace breakeven
