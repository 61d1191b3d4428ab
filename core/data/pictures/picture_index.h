#pragma once

#include <unordered_map>

#include "core/data/pictures/picture_set.h"
#include "core/data/splits.h"

// Finds the picture that a table's cell names: with or without its ending, its folders, or the zeros before
// its number.
namespace breakeven {

// That of the innermost folder that is plainly one.
SplitName split_of_way(std::string_view way);

class PictureIndex {
 public:
  // Masks are never found. The files must outlast it.
  explicit PictureIndex(const PictureFiles& files);

  struct Search {
    std::string_view table;  // its own way
    SplitName split = SplitName::none;
    bool by_folder = false;  // whether the folder that a cell names must be the picture's
  };

  [[nodiscard]] bool knows(std::string_view cell, bool by_folder) const;
  // Those that fit best. More than one cannot be told apart.
  [[nodiscard]] std::vector<std::size_t> find(std::string_view cell, const Search& search) const;

 private:
  const PictureFiles& files_;
  std::unordered_map<std::string, std::vector<std::size_t>> by_key_;
  std::unordered_map<std::string_view, std::size_t> by_way_;
};

}  // namespace breakeven
