#pragma once

#include "core/files/documents.h"

namespace breakeven {

// Races and maps that were recorded on a real GPU, for showing on a computer without one.
std::vector<Document> recorded_examples();
// By its file's name without the suffix, as "1-race".
Document recorded_example(const std::string& name);

}  // namespace breakeven
