#pragma once

#include <span>

#include "core/measure/result.h"

// How races differ in their settings, in plain names.
namespace breakeven {

// "Taking turns" for schedule=interleaved. Numbers and text stay as they are.
Note plain_value(const SettingInfo& setting, const std::string& value);

struct Differences {
  Notes changed;  // "Batch size (32, 256)"
  Notes titles;   // for each race its own values of those, or without any its batch size
};

Differences differences_of(std::span<const Result> results);

// As results are compared by it: a model by its name, call and digest, wherever its file lies.
std::string shown_value(const Setting<Experiment>& setting, const Experiment& experiment);

}  // namespace breakeven
