#pragma once

#include "core/measure/result.h"

// What particular processors, cards and libraries do to a measurement. They are stored as warnings.
namespace breakeven {

// For a contender that has started.
Notes hardware_doubts(const Result& result, const ContenderResult& contender);

// `peaks` has the bytes of each contender that is on its devices now, and 0 for the others.
std::optional<Note> full_card_doubt(const Result& result, std::size_t contender,
                                    const std::vector<std::int64_t>& peaks, const DeviceList& devices);

// The warning that its library is known to compute these very sizes wrongly.
std::optional<Note> known_fault(const ContenderResult& contender);
// Whether PyTorch's defaults are known to hold this processor back.
bool is_handicapped(const ContenderResult& contender);

}  // namespace breakeven
