#include "core/basics/note.h"

#include "core/basics/errors.h"
#include "core/basics/stored.h"
#include "core/basics/wording.h"

namespace breakeven {

// Out of line, since nearly every file would otherwise compile the variant's.
Note::Note(const Note& other) = default;
Note::Note(Note&& other) noexcept = default;
Note& Note::operator=(const Note& other) = default;
Note& Note::operator=(Note&& other) noexcept = default;
Note::~Note() = default;

bool Note::operator==(const Note& other) const {
  return code == other.code && english == other.english && args == other.args;
}
void Note::add_number(std::int64_t number) { args.emplace_back(number); }
void Note::add_real(double number) { args.emplace_back(number); }
void Note::add_text(std::string_view text) { args.emplace_back(std::string(text)); }
void Note::add_notes(const Notes& notes) { args.emplace_back(notes); }

Note sentences(const Notes& notes) { return Note("{sentences}", notes); }
Note listed(const Notes& notes) { return Note("{items:*, }", notes); }
Note about(const Note& subject, const Note& text) { return coded("name:leading", subject, text); }

Failure::Failure(const Note& note)
    : std::runtime_error(in_english(note)), note_(std::make_shared<Note>(note)) {}

Note note_of(const std::exception& error) {
  if (const auto* ours = dynamic_cast<const Failure*>(&error)) return ours->note();
  return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? coded("error:out-of-memory")
                                                                : foreign(error.what());
}

}  // namespace breakeven
