#include "core/wording/wording.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <optional>

#include "core/basics/encoding.h"
#include "core/basics/text.h"
#include "core/wording/phrases.h"

namespace breakeven {
namespace {

std::atomic<Translator> chosen_translator = nullptr;
thread_local int english_scopes = 0;

Translator current_translator() { return english_scopes > 0 ? nullptr : chosen_translator.load(); }

const Phrases& all_phrases() {
  static const Phrases all = [] {
    Phrases phrases{{"foreign", "{}"}, {"legacy", "{}"}};
    for (const auto part :
         {system_phrases, setting_phrases, data_phrases, picture_phrases, measure_phrases, file_phrases,
          engine_phrases, report_phrases, answer_phrases, lesson_phrases, model_phrases, command_phrases})
      phrases.merge(part());
    return phrases;
  }();
  return all;
}

std::string word(const Note& note, Translator translate);

std::string joined(const std::vector<std::string>& words, std::string_view conjunction,
                   Translator translate) {
  const Note last = conjunction == "or" ? Note("join:or") : Note("join:and");
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0) text += word(i + 1 == words.size() ? last : Note("join:comma"), translate);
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
  return fmt::format(fmt::runtime(style.starts_with('.') ? fmt::format("{{:{}}}", style) : "{}"), number);
}

std::string word_value(const Note::Value& value, std::string_view style, Translator translate) {
  if (const auto* real = std::get_if<double>(&value)) return word_number(*real, style);
  if (const auto* whole = std::get_if<std::int64_t>(&value)) {
    if (style.starts_with('#')) return count_of(*whole, style.substr(1));
    if (style == "count" || style == "rough")
      return (style == "count" ? format_count : format_rough_count)(*whole);
    return style.empty() ? std::to_string(*whole) : word_number(static_cast<double>(*whole), style);
  }
  if (const auto* text = std::get_if<std::string>(&value)) {
    if (style == "term" && translate != nullptr) return translate(nullptr, text->c_str());
    return style == "quoted" ? "'" + shortened(printable(text->substr(0, 1000)), 61) + "'" : *text;
  }
  std::vector<std::string> items;
  for (const Note& note : std::get<Notes>(value)) items.push_back(word(note, translate));
  if (style == "or" || style == "and") return joined(items, style, translate);
  return style.starts_with('*') ? fmt::format("{}", fmt::join(items, style.substr(1))) : paragraph(items);
}

// Nothing if a value is missing, as in a note that a file has spoilt.
std::optional<std::string> fill(std::string_view rest, const Note& note, Translator translate) {
  std::string text;
  std::size_t next = 0;
  for (std::size_t open = 0; (open = rest.find('{')) != std::string_view::npos;) {
    const std::size_t close = rest.find('}', open);
    if (close == std::string_view::npos) break;
    const std::string_view place = rest.substr(open + 1, close - open - 1);
    const std::size_t colon = std::min(place.find(':'), place.size());
    const auto index = colon == 0 ? static_cast<std::int64_t>(next++) : parse_integer(place.substr(0, colon));
    if (index >= std::ssize(note.args)) return std::nullopt;
    text += rest.substr(0, index ? open : close + 1);
    if (index)
      text += word_value(note.args.at(*index), place.substr(std::min(colon + 1, place.size())), translate);
    rest.remove_prefix(close + 1);
  }
  return text += rest;
}

// A code with no phrase stands for the word after its colon, which serves for names such as fp16.
std::string word(const Note& note, Translator translate) {
  const auto phrase = all_phrases().find(note.code);
  if (phrase != all_phrases().end() && (translate != nullptr || note.stored.empty())) {
    if (auto text = fill(translate != nullptr ? translate(note.code.c_str(), phrase->second) : phrase->second,
                         note, translate))
      return *text;
  }
  return note.stored.empty() ? note.code.substr(note.code.find(':') + 1) : note.stored;
}

}  // namespace

std::string worded(const Note& note) { return word(note, current_translator()); }
std::string in_english(const Note& note) { return word(note, nullptr); }
std::string term(const std::string& english) { return worded("text:term", english); }
void set_translator(Translator translator) { chosen_translator = translator; }
bool is_translated() { return current_translator() != nullptr; }
InEnglish::InEnglish() { ++english_scopes; }
InEnglish::~InEnglish() { --english_scopes; }

std::vector<std::string> worded(const Notes& notes) {
  std::vector<std::string> sentences;
  sentences.reserve(notes.size());
  for (const Note& note : notes) sentences.push_back(worded(note));
  return sentences;
}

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
