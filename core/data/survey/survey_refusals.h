#pragma once

#include "core/data/survey/survey_entries.h"

// Why a folder or an archive gives no data set.
namespace breakeven {

// Refuses an array or a batch that is named for training and cannot be read, so that no other set stands in.
void refuse_damaged_training_file(const Entries& entries);

// What is wrong with each file that is data in a form that is not read, such as Parquet or measurements.
Notes unread_data(const Entries& entries);

// Refuses pictures in formats that are not read.
[[noreturn]] void refuse_other_pictures(const std::string& place, const Items& pictures);

[[noreturn]] void refuse_empty(const std::string& place, const Entries& entries);

}  // namespace breakeven
