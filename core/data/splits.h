#pragma once

#include <cstdint>
#include <string_view>

// Which part of a data set a name stands for.
namespace breakeven {

enum class SplitName : std::uint8_t { none, train, validation, test };

// Any name that holds such a word, as in x_train.npy, t10k-images or optdigits.tes.
SplitName split_of_file(std::string_view name);
// Only the word itself, or one that ends a longer name as in seg_train: a class may be called "strain".
SplitName split_of_folder(std::string_view name);

}  // namespace breakeven
