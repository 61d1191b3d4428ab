#pragma once

#include "core/measure/judge/verdict.h"

namespace breakeven {

// "95% interval 2.5 to 2.7", on the winner's scale if there is one.
Note interval_phrase(const Verdict& verdict);
// "GPU (MPS) is 2.6× faster than CPU (95% interval 2.5 to 2.7)."
Note verdict_sentence(const Verdict& verdict, const Note& first, const Note& other);
Note verdict_sentence(const Result& result, const Verdict& verdict);

// A sentence for each verdict, or one on the only contender. The most telling comes first.
Notes headline(const Result& result);

}  // namespace breakeven
