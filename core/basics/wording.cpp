#include "core/basics/wording.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <optional>

#include <map>
#include "core/basics/encoding.h"
#include "core/basics/stored.h"
#include "core/basics/text.h"

namespace breakeven {
namespace {

std::atomic<Translator> chosen_translator = nullptr;
thread_local int english_scopes = 0;

Translator current_translator() { return english_scopes > 0 ? nullptr : chosen_translator.load(); }

std::optional<std::string> word(const Note& note, Translator translate);

std::string joined(const std::vector<std::string>& words, std::string_view conjunction,
                   Translator translate) {
  const Note last = conjunction == "or" ? Note(" or ") : Note(" and ");
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0) text += word(i + 1 == words.size() ? last : Note(", "), translate).value_or("");
    text += words[i];
  }
  return text;
}

std::string word_number(double number, std::string_view style) {
  static const std::map<std::string_view, std::string (*)(double)> forms{{"figure", format_figure},
                                                                         {"seconds", format_seconds},
                                                                         {"bytes", format_bytes},
                                                                         {"ratio", format_ratio},
                                                                         {"percent", format_percent}};
  if (forms.contains(style)) return forms.at(style)(number);
  return fmt::format(fmt::runtime(is_decimals_form(style) ? fmt::format("{{:{}}}", style) : "{}"), number);
}

// A value whose notes are worded already.
using WordedValue = std::variant<std::int64_t, double, std::string, std::vector<std::string>>;

std::optional<WordedValue> with_notes_worded(const Note::Value& value, Translator translate) {
  if (const auto* whole = std::get_if<std::int64_t>(&value)) return *whole;
  if (const auto* real = std::get_if<double>(&value)) return *real;
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  std::vector<std::string> items;
  for (const Note& note : std::get<Notes>(value)) {
    const auto item = word(note, translate);
    if (!item) return std::nullopt;
    items.push_back(*item);
  }
  return items;
}

std::string word_value(const WordedValue& value, std::string_view style, Translator translate) {
  if (const auto* real = std::get_if<double>(&value)) return word_number(*real, style);
  if (const auto* whole = std::get_if<std::int64_t>(&value)) {
    if (style.starts_with('#')) return count_of(*whole, style.substr(1));
    if (style == "count" || style == "rough")
      return (style == "count" ? format_count : format_rough_count)(*whole);
    return style.empty() ? std::to_string(*whole) : word_number(static_cast<double>(*whole), style);
  }
  if (const auto* text = std::get_if<std::string>(&value)) {
    if (style == "term" && translate != nullptr) return translate(TextKind::term, *text);
    return style == "quoted" ? "'" + shortened(printable(text->substr(0, 1000)), 61) + "'" : *text;
  }
  const auto& items = std::get<std::vector<std::string>>(value);
  if (style == "or" || style == "and") return joined(items, style, translate);
  return style.starts_with('*') ? fmt::format("{}", fmt::join(items, style.substr(1))) : paragraph(items);
}

// Nothing if a value is missing or the text gets endless, as with a note that a file has spoilt.
std::optional<std::string> fill(const std::string& english, const Note& note, Translator translate) {
  constexpr std::size_t longest = 1'000'000;
  const BlankNames names(english);
  std::vector<WordedValue> values;
  for (const Note::Value& value : note.args) {
    auto worded_value = with_notes_worded(value, translate);
    if (!worded_value) return std::nullopt;
    values.push_back(std::move(*worded_value));
  }
  const std::string sentence = translate != nullptr ? translate(TextKind::sentence, english) : english;
  std::string text;
  std::size_t done = 0;
  while (const auto blank = next_blank(sentence, done)) {
    const std::size_t index = names.index_of(blank->name);
    if (index >= values.size() || text.size() > longest) return std::nullopt;
    text += sentence.substr(done, blank->begin - done);
    text += word_value(values[index], blank->form, translate);
    done = blank->end;
    if (text.ends_with("）") && sentence.substr(done).starts_with(' '))
      ++done;  // that bracket has its own space
  }
  return text + sentence.substr(done);
}

std::optional<std::string> word(const Note& note, Translator translate) {
  if (note.empty()) return "";
  if (translate == nullptr && !note.stored.empty()) return note.stored;
  const auto row = stored_row(note.code);
  const std::string english = row ? row->english : note.english;
  if (const auto text = english.empty() ? std::nullopt : fill(english, note, translate)) return text;
  return note.stored.empty() ? std::nullopt : std::optional(note.stored);
}

}  // namespace

std::string worded(const Note& note) { return word(note, current_translator()).value_or(note.code); }
std::string in_english(const Note& note) { return word(note, nullptr).value_or(note.code); }
std::string term(const std::string& english) { return worded("{term:term}", english); }
void set_translator(Translator translator) { chosen_translator = translator; }
bool is_translated() { return current_translator() != nullptr; }
InEnglish::InEnglish() { ++english_scopes; }
InEnglish::~InEnglish() { --english_scopes; }

std::string paragraph(const std::vector<std::string>& sentences) {
  std::string text;
  for (const std::string& sentence : sentences) {
    const bool closed = std::ranges::any_of(std::array{"。", "？", "！"},
                                            [&](const char* stop) { return text.ends_with(stop); });
    if (!text.empty() && !sentence.empty() && !closed) text += ' ';
    text += sentence;
  }
  return text;
}

std::string list_of(const std::vector<std::string>& words, std::string_view conjunction) {
  return joined(words, conjunction, current_translator());
}

}  // namespace breakeven
