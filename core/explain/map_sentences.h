#pragma once

#include "core/measure/map/between_cells.h"

namespace breakeven {

// "The GPU starts to win at width 256, from batch 1024"
Note map_headline(const MapResult& map, std::size_t contender);

// "GPU (MPS) wins from batch 1024 at width 256, and at every batch from width 2048 (7.9 million parameters)."
Note map_sentence(const MapResult& map, std::size_t contender);
// Whether time per sample holds as the data set grows. Empty if that was not measured.
Note scaling_sentence(const MapResult& map);
// The sentence on each contender after the first, then the one on scaling.
Notes map_sentences(const MapResult& map);
// "At width 256 they break even at batch 300 (220 to 410, interpolated), and GPU is ahead from there."
Note break_even_sentence(const MapResult& map, const BreakEven& point);

// To stand under the headline. It names no second break-even batch.
Note map_lead(const MapResult& map, std::size_t contender);

}  // namespace breakeven
