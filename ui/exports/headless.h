#pragma once

#include "core/results/chart_request.h"

namespace breakeven::ui {

// For the command line: starts Qt without a display, and draws.
void draw_without_display(const ChartRequest& request);

// Lets Qt find fonts on a system that has none of its own. Call it before making the application.
void use_bundled_fonts();

}  // namespace breakeven::ui
