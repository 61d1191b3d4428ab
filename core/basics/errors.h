#pragma once

#include <fmt/format.h>

#include <memory>
#include <stdexcept>
#include <utility>

#include "core/basics/note.h"

namespace breakeven {

// `what` is the note in English.
class Failure : public std::runtime_error {
 public:
  explicit Failure(const Note& note);
  [[nodiscard]] const Note& note() const { return *note_; }

 private:
  std::shared_ptr<const Note> note_;
};

// Something that the user can mend: a setting, a file, an absent device. The note names the cause.
class InputError : public Failure {
 public:
  using Failure::Failure;
};

// Thrown by work that was asked to stop and has nothing to hand back.
class Cancelled : public Failure {
 public:
  Cancelled() : Failure(Note("Stopped.")) {}
};

[[noreturn]] inline void refuse(const Note& note) { throw InputError(note); }
template <typename... Values>
[[noreturn]] void refuse(Sentence<Values...> sentence, const Values&... values) {
  throw InputError(Note(sentence, values...));
}

[[noreturn]] inline void fail(const Note& note) { throw Failure(note); }
template <typename... Values>
[[noreturn]] void fail(Sentence<Values...> sentence, const Values&... values) {
  throw Failure(Note(sentence, values...));
}

Note note_of(const std::exception& error);

}  // namespace breakeven
