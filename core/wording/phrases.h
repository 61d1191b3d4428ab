#pragma once

#include <map>
#include <string_view>

// A template's places are {} for the next value or {2} for the third. After a colon may stand:
//   count, rough, figure, seconds, bytes, ratio, percent   that form of format.h
//   #epoch     a count with its noun            quoted     users' text, on one line and cut short
//   or, and    a list with that conjunction     term       text that may have a translation
//   *, or *;   a list with whatever follows the star between its items        .2f   a format of fmt's
// A code that a result may have stored never changes its meaning or its values' order. The phrase of a code
// that starts with "term:" is only there to be translated.
namespace breakeven {

using Phrases = std::map<std::string_view, const char*>;

Phrases system_phrases();
Phrases setting_phrases();
Phrases data_phrases();
Phrases picture_phrases();
Phrases measure_phrases();
Phrases file_phrases();
Phrases engine_phrases();
Phrases report_phrases();
Phrases answer_phrases();
Phrases lesson_phrases();
Phrases model_phrases();
Phrases command_phrases();

}  // namespace breakeven
