#include "core/protocol/wire/json.h"

#include "core/basics/stored.h"
#include "core/basics/wording.h"

namespace breakeven {
namespace {

// Version 1 has sentences alone. Logic knows three of them, whose words here must never change.
Note from_sentence(const std::string& sentence) {
  static const std::map<std::string, Note> known{
      {"The computer slept in mid-race, which spoils a round and the totals. Run again.",
       coded("race:slept")},
      {"Another race ran at the same time, so the timings of both suffer.", coded("race:beside-another")},
      {"The map was stopped before this cell.", coded("map:not-reached")}};
  if (sentence.empty()) return {};
  return known.contains(sentence) ? known.at(sentence) : coded("legacy", sentence);
}

Note joined_with(Note note, const std::string& sentence) {
  if (note.empty() || sentence.empty()) return from_sentence(sentence);
  note.stored = sentence;
  return note;
}

}  // namespace

Json encode(const Note& note) {
  if (note.empty()) return nullptr;
  Json json{{"code", note.code}};
  if (!note.english.empty()) json["text"] = note.english;
  for (const Note::Value& value : note.args)
    json["args"].push_back(std::visit([](const auto& each) { return to_value(each); }, value));
  return json;
}

// A value of a kind that is not known here ends the list, so that the note falls back on its stored English.
void decode(const Json& json, Note& note, const Place& path) {
  note = {};
  if (json.is_null()) return;
  Fields fields(json, path);
  std::vector<Json> args;
  fields.required("code", note.code);
  fields("text", note.english);
  fields("args", args);
  for (const Json& value : args) {
    if (value.is_number_integer()) {
      note.args.emplace_back(value.get<std::int64_t>());
    } else if (value.is_number() || value.is_null()) {
      note.args.emplace_back(value.is_null() ? NAN : value.get<double>());
    } else if (value.is_string()) {
      note.args.emplace_back(value.get<std::string>());
    } else if (value.is_array() && std::ranges::all_of(value, [](const Json& item) {
                 return item.is_structured() || item.is_null();
               })) {
      note.args.emplace_back(from_value<Notes>(value, path / "args"));
    } else {
      break;
    }
  }
}

void Fields::note(const std::string& key, Note& note) {
  std::string sentence = in_english(note);
  (*this)(key, sentence);
  if (reading() || !note.empty()) (*this)(key + "_note", note);
  if (reading()) note = joined_with(note, sentence);
}

// A script may have changed the sentences, and then they are what counts.
void Fields::notes(const std::string& key, const std::string& codes_key, Notes& notes) {
  Names sentences;
  for (const Note& note : notes) sentences.push_back(in_english(note));
  (*this)(key, sentences);
  (*this)(codes_key, notes);
  if (!reading() || !in_->contains(key)) return;
  if (notes.size() != sentences.size()) notes.assign(sentences.size(), Note());
  for (std::size_t i = 0; i < notes.size(); ++i) notes[i] = joined_with(notes[i], sentences[i]);
}

}  // namespace breakeven
