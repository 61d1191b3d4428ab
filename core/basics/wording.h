#pragma once

#include "core/basics/errors.h"
#include "core/basics/format.h"

// Turns notes into text.
namespace breakeven {

// In the language of the translator, if there is one. A note with an unknown code in it gives its stored
// English.
std::string worded(const Note& note);
template <std::derived_from<Note> Kind>
std::vector<std::string> worded(const std::vector<Kind>& notes) {
  std::vector<std::string> texts;
  texts.reserve(notes.size());
  for (const Note& note : notes) texts.push_back(worded(note));
  return texts;
}
inline std::string worded(const std::exception& error) { return worded(note_of(error)); }
template <typename... Values>
std::string worded(Sentence<Values...> sentence, const Values&... values) {
  return worded(Note(sentence, values...));
}

// For files and for lessons' `expect`, which stay English.
std::string in_english(const Note& note);

// Text that is data in a file but has a translation, such as a built-in lesson's. Any other stays as it is.
std::string term(const std::string& english);

// It gives a sentence with the same blanks, or the English if it has none. Any thread may call it. Null
// stands for English.
enum class TextKind : std::uint8_t { sentence, term };
using Translator = std::string (*)(TextKind kind, const std::string& english);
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
