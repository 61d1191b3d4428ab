#pragma once

#include "core/data/bytes/items.h"
#include "core/experiment/dataset.h"

// A set of picture files: which of them are for training, which are held out, and what each shows.
namespace breakeven {

struct PictureFile {
  Item item;
  std::string way;  // below the place that was opened, with slashes, and in UTF-8 as far as that is known
};
using PictureFiles = std::vector<PictureFile>;

struct PictureSplit {
  std::vector<std::size_t> pictures;  // among the set's files
  Names labels;                       // empty, or one for each picture
  Note origin;                        // the folder or table, for a sentence
};

struct PictureLayout {
  enum class Labels : std::uint8_t { none, folders, file_names, table };

  Labels from = Labels::none;
  PictureSplit train;
  PictureSplit held_out;
  bool numbered = false;  // the labels are the classes' numbers
  Names class_order;      // if the files give one; otherwise the classes are sorted by name
  Notes reading;
  Notes doubts;
  Items tables;  // that labels came from
};

struct PictureSet {
  PictureFiles files;
  PictureLayout layout;
};

// Leaves out the damaged pictures, and says so.
Dataset read_pictures(const std::string& source, const PictureSet& set, const Control& control);

}  // namespace breakeven
