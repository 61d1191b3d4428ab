#pragma once

#include "core/basics/errors.h"
#include "core/wording/format.h"

// Turns notes into sentences. The phrases_*.cpp files beside this hold all the prose of the core.
namespace breakeven {

// In the language of the translator, if there is one. A note of an unknown code gives its stored English.
std::string worded(const Note& note);
std::vector<std::string> worded(const Notes& notes);
inline std::string worded(const std::exception& error) { return worded(note_of(error)); }
template <typename... Args>
std::string worded(const char* code, const Args&... args) {
  return worded(Note(code, args...));
}

// For files and for lessons' `expect`, which stay English.
std::string in_english(const Note& note);

// Text that is data in a file but has a translation, such as a built-in lesson's. Any other stays as it is.
std::string term(const std::string& english);

// It gets a code and its English template, and gives a template with the same places. For a term the code is
// null. Any thread may call it. Null stands for English.
using Translator = std::string (*)(const char* code, const char* english);
void set_translator(Translator translator);
[[nodiscard]] bool is_translated();

// While one lives, its thread words everything in English: for what is stored, and what scripts read.
class InEnglish {
 public:
  InEnglish();
  InEnglish(const InEnglish&) = delete;
  InEnglish& operator=(const InEnglish&) = delete;
  ~InEnglish();
};

// Sentences as one text, without the empty ones. No space follows a Chinese stop.
std::string paragraph(const std::vector<std::string>& sentences);

// "a, b or c" for the conjunction "or".
std::string list_of(const std::vector<std::string>& words, std::string_view conjunction);

}  // namespace breakeven
