#pragma once

#include "core/measure/result.h"
#include "ui/charts/spec.h"

namespace breakeven::ui {

constexpr int contender_colours = 8;

// A contender's colour follows from what it is, and not from its place, so that it is the same on every page.
// Only where two in one race want the same colour does the less common one give way.
QList<Ink> inks_of(const std::vector<Contender>& contenders);
inline QList<Ink> inks_of(const Record& record) { return inks_of(record.experiment.contenders); }

}  // namespace breakeven::ui
