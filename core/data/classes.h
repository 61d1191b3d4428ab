#pragma once

#include "core/experiment/dataset.h"

// From the labels that files hold to classes that count from 0.
namespace breakeven {

// Sets the training labels and the class names from a word for each image. Classes are in the order of
// their names' bytes. Spellings that differ only in case, outer spaces or Unicode form are one class, unless
// the classes are plainly the capital and small letters.
void name_classes(const std::string& source, std::span<const std::string> words, Dataset& data);

// The same for labels that are numbers, or that are the names in `order` if that is not empty.
void number_classes(std::span<const std::string> labels, const Names& order, Dataset& data);

// Gives a test split's labels the numbers that `data` has for the same classes. Refuses one that it lacks.
void renumber_for(const Dataset& data, Dataset& test);

// Sets `classes`. Labels that plainly count from 1 are moved down, and keep their numbers as names.
void count_classes(Dataset& data);

}  // namespace breakeven
