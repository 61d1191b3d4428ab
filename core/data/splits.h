#pragma once

#include <cstdint>
#include <string_view>

#include "core/basics/names.h"

// Which part of a data set a name stands for. Only whole words count: "strain" and "latest" name no split.
namespace breakeven {

enum class SplitName : std::uint8_t { none, train, validation, test };

// In lower case. A word ends at a sign, where letters meet digits, and at a capital: "trainLabels2.csv" has
// four.
Names words_of(std::string_view name);
bool is_among(std::string_view word, std::initializer_list<std::string_view> words);
bool has_word(std::string_view name, std::initializer_list<std::string_view> words);
bool is_digits(std::string_view text);

// Any name that holds such a word, as in x_train.npy, t10k-images or optdigits.tes.
SplitName split_of_file(std::string_view name);

// Whether a folder is a split depends on its neighbours too, since a class may be called "bullet_train".
struct FolderName {
  SplitName split = SplitName::none;
  bool weak = false;  // a word such as "valid" or "dev", which names a split only beside a training one
  std::string
      subject;  // the words that say what it holds: "cats" of "train_cats", and none of "train_images"
};
FolderName parse_folder_name(std::string_view name);

// For a folder that cannot be a class, such as that of an array.
inline SplitName split_of_folder(std::string_view name) {
  const FolderName parsed = parse_folder_name(name);
  return parsed.weak && lower(name) != "valid" ? SplitName::none : parsed.split;
}

// Such as "images" or "data_2", which say nothing of what the pictures show.
bool is_general_name(std::string_view name);

}  // namespace breakeven
