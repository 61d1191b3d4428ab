#pragma once

#include "core/data/pictures/picture_set.h"

// Finds which files make up a data set. Content says what a file is; names only tell splits apart.
namespace breakeven {

struct SplitFiles {
  Items images;  // one array or table, or CIFAR's batches
  std::optional<Item> labels;
};

struct DataFiles {
  enum class Form : std::uint8_t { single, cifar, pictures };

  SplitFiles train;
  std::optional<SplitFiles> held_out;
  Form form = Form::single;
  std::optional<Item> class_names;  // CIFAR's list
  PictureSet pictures;              // in place of the splits
};

// `path` is a file, whose labels are looked for beside it, or a folder or an archive, which means its
// training split.
DataFiles find_data_files(const std::filesystem::path& path, const std::string& encoding,
                          const Control& control);

}  // namespace breakeven
