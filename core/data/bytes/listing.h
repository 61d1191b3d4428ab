#pragma once

#include "core/data/bytes/items.h"

// Which files a folder or an archive holds.
namespace breakeven {

// Both leave out hidden files, and sort by path, so that an unpacked file comes before its packed copy. Both
// follow links, but for those that lead in a circle or give a neighbouring folder a second name. An archive
// gives the files that unpacking it would leave.
Items files_under(const std::filesystem::path& folder, int depth, const Control& control);
Items members_of(const Item& archive, const Control& control);

}  // namespace breakeven
