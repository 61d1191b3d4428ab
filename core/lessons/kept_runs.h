#pragma once

#include "core/files/examples.h"
#include "core/lessons/lesson_run.h"

// A lesson's run as a file: the last one on this computer, and those that were recorded on a real GPU.
namespace breakeven {

std::string print_lesson_run(const LessonRun& run);
LessonRun parse_lesson_run(std::string_view bytes);

// If it is complete and measured anything. One without an answer replaces no earlier one, which is the
// fallback. A failure to store it is only logged.
void keep_as_last(const LessonRun& run);
bool has_last_run(const Lesson& lesson);
// Throws InputError.
LessonRun last_run(const Lesson& lesson);

// The same question, settled on a real GPU: by a recorded run of this lesson, or else by recorded races of
// its very sizes.
std::optional<LessonRun> recorded_run(const Lesson& lesson,
                                      const Recordings& recordings = shipped_recordings());

}  // namespace breakeven
