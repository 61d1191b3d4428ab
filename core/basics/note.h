#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>
#include "core/basics/blanks.h"

namespace breakeven {

struct Note;
using Notes = std::vector<Note>;

// Something to tell people: a sentence and the values of its blanks. The English is also the key of its
// translation. A note that results store has a code in the sentence's place: see stored.h. Logic may ask for
// a code, but never reads a note's values or words.
struct Note {
  using Value = std::variant<std::int64_t, double, std::string, Notes>;
  static constexpr std::string_view text_code = "text";

  Note() = default;
  // Takes numbers, text, notes, and lists of those.
  template <typename... Values>
  explicit Note(Sentence<Values...> sentence, const Values&... values)
      : code(text_code), english(sentence.english) {
    (add(values), ...);
  }
  // Unchecked, for codes that come from a file or a table. `coded` is the checked form.
  template <typename... Values>
  static Note with_code(std::string_view name, const Values&... values) {
    Note note;
    note.code = name;
    (note.add(values), ...);
    return note;
  }
  Note(const Note& other);
  Note(Note&& other) noexcept;
  Note& operator=(const Note& other);
  Note& operator=(Note&& other) noexcept;
  ~Note();

  [[nodiscard]] bool empty() const { return code.empty(); }
  // Whatever their stored English.
  bool operator==(const Note& other) const;

  std::string code;
  std::string english;  // with its blanks; empty unless the code is `text_code`
  std::vector<Value> args;
  std::string stored;  // the English in the file that it came from

 private:
  template <typename T>
  void add(const T& value) {
    if constexpr (std::is_integral_v<T>) {
      add_number(static_cast<std::int64_t>(value));
    } else if constexpr (std::is_floating_point_v<T>) {
      add_real(value);
    } else if constexpr (std::is_convertible_v<const T&, std::string_view>) {
      add_text(value);
    } else if constexpr (std::is_base_of_v<Note, T>) {
      add_notes(Notes(1, value));
    } else if constexpr (std::is_base_of_v<Note, typename T::value_type>) {
      add_notes(Notes(value.begin(), value.end()));
    } else {
      Notes list;
      list.reserve(value.size());
      for (const auto& item : value) list.push_back(with_code("foreign", item));
      add_notes(list);
    }
  }
  void add_number(std::int64_t number);
  void add_real(double number);
  void add_text(std::string_view text);
  void add_notes(const Notes& notes);
};

// Text that is not ours, such as a driver's, or that needs no translation.
inline Note foreign(std::string_view text) {
  return text.empty() ? Note() : Note::with_code("foreign", text);
}
// One after the other, without the empty ones.
Note sentences(const Notes& notes);
// With commas between them.
Note listed(const Notes& notes);
// "digits.csv: It is empty."
Note about(const Note& subject, const Note& text);
inline Note about(std::string_view subject, const Note& text) { return about(foreign(subject), text); }

// Marks a literal that `term` may translate.
constexpr const char* as_term(const char* english) { return english; }

template <typename T>
void add_once(std::vector<T>& list, const std::type_identity_t<T>& item) {
  for (const T& each : list) {
    if (each == item) return;
  }
  list.push_back(item);
}

}  // namespace breakeven
