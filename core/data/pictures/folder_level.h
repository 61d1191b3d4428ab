#pragma once

#include <map>

#include "core/data/splits.h"

// One level of folders: which of them are splits, which only hold the set, and which may be classes.
namespace breakeven {

// A picture, and what is left of its way below the folder in hand.
struct Placed {
  std::size_t picture = 0;
  std::string rest;
};
using Folder = std::vector<Placed>;
using Folders = std::map<std::string, Folder>;

struct HeldFolder {
  std::string name;
  Folder pictures;
};

// What the way down to the classes has set aside.
struct SetAside {
  std::map<SplitName, HeldFolder> held;
  std::int64_t strays = 0;
};

// Goes down to where the way parts. Pictures that lie there without a folder are under "".
Folders class_folders(const std::string& place, Folder pictures, SetAside& aside);

}  // namespace breakeven
