#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>

namespace breakeven {

// A message is an English sentence with named blanks: "{file} has {images:#image}, and {limit:count} fit."
// Its values follow in the order in which the names first appear. After a colon may stand a form:
//   count, rough, figure, seconds, bytes, ratio, percent   that function of format.h
//   .2f, .1e   so many decimals              #image   a count with its noun
//   quoted     users' text, cut short        term     text that may have a translation
//   or, and    a list with that conjunction  *;       a list with what follows the star between its items
// Notes in a blank without a form stand as a paragraph.

struct Blank {
  std::string_view name;
  std::string_view form;
  std::size_t begin = 0;
  std::size_t end = 0;
};

// Braces that hold no name are plain text.
constexpr std::optional<Blank> next_blank(std::string_view sentence, std::size_t from) {
  constexpr std::size_t none = std::string_view::npos;
  for (std::size_t open = sentence.find('{', from); open != none; open = sentence.find('{', open + 1)) {
    const std::size_t close = sentence.find('}', open);
    if (close == none) break;
    const std::string_view inside = sentence.substr(open + 1, close - open - 1);
    const std::string_view name = inside.substr(0, inside.find(':'));
    if (name.empty() || name.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") != none) continue;
    return Blank{name, inside.substr(std::min(name.size() + 1, inside.size())), open, close + 1};
  }
  return std::nullopt;
}

// The names of a sentence's blanks, each once, in the order of its values.
class BlankNames {
 public:
  constexpr explicit BlankNames(std::string_view sentence) {
    for (auto blank = next_blank(sentence, 0); blank; blank = next_blank(sentence, blank->end)) {
      if (index_of(blank->name) == count_ && count_ < names_.size()) names_[count_++] = blank->name;
    }
  }
  [[nodiscard]] constexpr std::size_t count() const { return count_; }
  // `count()` for a name that is not among them.
  [[nodiscard]] constexpr std::size_t index_of(std::string_view name) const {
    std::size_t index = 0;
    while (index < count_ && names_[index] != name) ++index;
    return index;
  }

 private:
  std::array<std::string_view, 12> names_{};
  std::size_t count_ = 0;
};

enum class ValueKind : std::uint8_t { whole, real, text, notes };

template <typename T>
constexpr ValueKind value_kind() {
  if (std::is_integral_v<T>) return ValueKind::whole;
  if (std::is_floating_point_v<T>) return ValueKind::real;
  return std::is_convertible_v<const T&, std::string_view> ? ValueKind::text : ValueKind::notes;
}

constexpr bool is_decimals_form(std::string_view form) {
  return form.size() == 3 && form[0] == '.' && form[1] >= '0' && form[1] <= '9' &&
         (form[2] == 'f' || form[2] == 'e');
}

constexpr bool form_takes(std::string_view form, ValueKind kind) {
  if (form.empty()) return true;
  if (form == "count" || form == "rough" || form.starts_with('#')) return kind == ValueKind::whole;
  if (form == "quoted" || form == "term") return kind == ValueKind::text;
  if (form == "or" || form == "and" || form.starts_with('*')) return kind == ValueKind::notes;
  const bool is_number_form = form == "figure" || form == "seconds" || form == "bytes" || form == "ratio" ||
                              form == "percent" || is_decimals_form(form);
  return is_number_form && (kind == ValueKind::whole || kind == ValueKind::real);
}

// Whether there is one value for each name, and of a kind that its forms take.
constexpr bool blanks_take(std::string_view sentence, std::span<const ValueKind> kinds) {
  const BlankNames names(sentence);
  if (names.count() != kinds.size()) return false;
  for (auto blank = next_blank(sentence, 0); blank; blank = next_blank(sentence, blank->end)) {
    const std::size_t index = names.index_of(blank->name);
    if (index == kinds.size() || !form_takes(blank->form, kinds[index])) return false;
  }
  return true;
}

// Never defined. A call of it ends the compilation, with its name in the error.
void the_values_do_not_fit_the_blanks_of_this_sentence();

template <typename... Values>
constexpr void check_blanks(std::string_view sentence) {
  const std::array<ValueKind, sizeof...(Values)> kinds{value_kind<Values>()...};
  if (!blanks_take(sentence, kinds)) the_values_do_not_fit_the_blanks_of_this_sentence();
}

template <typename... Values>
struct CheckedSentence {
  consteval CheckedSentence(const char* sentence) : english(sentence) { check_blanks<Values...>(sentence); }
  const char* english;
};

// A literal that the compiler has held against these values.
template <typename... Values>
using Sentence = CheckedSentence<std::type_identity_t<Values>...>;

}  // namespace breakeven
