#pragma once

#include "core/basics/note.h"
#include "core/basics/stored/earlier.h"
#include "core/basics/stored/errors.h"
#include "core/basics/stored/hosts.h"
#include "core/basics/stored/parts.h"
#include "core/basics/stored/scripts.h"
#include "core/basics/stored/warnings.h"

namespace breakeven {

// The notes that results and maps store. Each has a row in one of the tables in stored/.

constexpr std::optional<StoredRow> stored_row(std::string_view code) {
  using Rows = std::span<const StoredRow>;
  for (const Rows rows : {Rows(stored_warnings), Rows(stored_parts), Rows(stored_errors),
                          Rows(stored_for_scripts), Rows(stored_for_hosts), Rows(stored_earlier)}) {
    for (const StoredRow& row : rows) {
      if (row.code == code) return row;
    }
  }
  return std::nullopt;
}

// Never defined. A call of it ends the compilation, with its name in the error.
void no_row_in_core_basics_stored_has_this_code();

constexpr std::string_view sentence_of_code(std::string_view code) {
  if (const auto row = stored_row(code)) return row->english;
  no_row_in_core_basics_stored_has_this_code();
  return {};
}

// A literal that the compiler has found in the tables.
struct Code {
  consteval Code(const char* code) : name(code) { sentence_of_code(code); }
  std::string_view name;
};

template <typename... Values>
struct CheckedCode {
  consteval CheckedCode(const char* code) : name(code) { check_blanks<Values...>(sentence_of_code(code)); }
  std::string_view name;
};

template <typename... Values>
Note coded(CheckedCode<std::type_identity_t<Values>...> code, const Values&... values) {
  return Note::with_code(code.name, values...);
}

inline bool has_code(const Note& note, Code code) { return note.code == code.name; }
inline bool has_code(const Notes& notes, Code code) {
  return std::ranges::count(notes, code.name, &Note::code) > 0;
}

// Nothing tells how grave a warning without a row is, such as a newer Breakeven's, so it counts as a caution.
inline Severity severity_of(const Note& note) {
  const auto row = stored_row(note.code);
  return row ? row->severity : Severity::caution;
}

}  // namespace breakeven
