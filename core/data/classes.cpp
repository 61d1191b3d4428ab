#include "core/data/classes.h"

#include <set>

#include "core/basics/encoding.h"
#include "core/basics/limits.h"

namespace breakeven {
namespace {

using Spellings = std::map<std::string, std::int64_t>;  // with how often each is used

// Bytes of an unknown encoding are no letters, so they are not folded.
std::string class_key(const std::string& word) { return valid_utf8(word) == word ? folded(word) : word; }

// So that the classes have the same order however their accents were saved.
std::string class_name_of(const std::string& word) {
  return valid_utf8(word) == word ? composed(word) : word;
}

bool are_letters_in_both_cases(const std::map<std::string, Spellings>& groups) {
  std::size_t pairs = 0;
  for (const auto& [key, spellings] : groups) {
    if (display_width(key) > 1) return false;
    pairs += spellings.size() > 1 ? 1 : 0;
  }
  return pairs > 0 && 4 * pairs >= groups.size();
}

}  // namespace

void name_classes(const std::string& source, std::span<const std::string> words, Dataset& data) {
  Spellings all;
  for (const std::string& word : words) {
    ++all[word];
    if (std::ssize(all) > 2 * limits::classes)
      refuse("{file} has more than {limit} different labels.", source, limits::classes);
  }
  std::map<std::string, Spellings> groups;
  for (const auto& [word, count] : all) groups[class_key(word)][word] = count;
  const bool letters = are_letters_in_both_cases(groups);
  std::map<std::string, std::string> name_for;
  std::map<std::string, std::uint16_t> numbers;
  Notes joined;
  for (const auto& [key, spellings] : groups) {
    const std::string& usual = std::ranges::max_element(spellings, {}, &Spellings::value_type::second)->first;
    for (const auto& [word, count] : spellings) {
      name_for[word] = class_name_of(letters ? word : usual);
      numbers[name_for[word]];
      if (!letters && word != usual && joined.size() < 3)
        joined.push_back(Note("{label:quoted} as {usual:quoted}", word, usual));
    }
  }
  if (std::ssize(numbers) > limits::classes)
    refuse("{file} has more than {limit} different labels.", source, limits::classes);
  data.class_names.clear();
  for (auto& [name, number] : numbers) {
    number = static_cast<std::uint16_t>(data.class_names.size());
    data.class_names.push_back(valid_utf8(name));
  }
  data.train.labels.clear();
  for (const std::string& word : words) data.train.labels.push_back(numbers.at(name_for.at(word)));
  if (!joined.empty())
    data.reading.push_back(Note(
        "Labels that differ only in letter case, spaces or Unicode form count as one class: {labels:and}.",
        joined));
}

void number_classes(std::span<const std::string> labels, const Names& order, Dataset& data) {
  std::map<std::string_view, std::int64_t> places;
  for (const std::string& name : order) {
    places.emplace(name, std::ssize(data.class_names));
    data.class_names.push_back(valid_utf8(name));
  }
  for (const std::string& label : labels) {
    const auto place = places.find(label);
    const std::int64_t unlisted = order.empty() ? parse_integer(label).value_or(-1) : -1;
    const std::int64_t number = place != places.end() ? place->second : unlisted;
    if (number < 0 || number >= limits::classes)
      refuse(
          "The label {label:quoted} is none of the first table's classes. Give all tables the same classes.",
          label);
    data.train.labels.push_back(static_cast<std::uint16_t>(number));
  }
}

void renumber_for(const Dataset& data, Dataset& test) {
  if (test.train.labels.empty() != data.train.labels.empty() ||
      test.class_names.empty() != data.class_names.empty())
    refuse("its labels are missing or do not match.");
  if (test.class_names == data.class_names) return;
  std::map<std::string, std::uint16_t> numbers;
  for (const bool exact : {false, true}) {
    std::uint16_t number = 0;
    for (const std::string& name : data.class_names) numbers[exact ? name : folded(name)] = number++;
  }
  std::vector<std::uint16_t> ours;
  for (const std::string& name : test.class_names) {
    const auto found = numbers.find(numbers.contains(name) ? name : folded(name));
    if (found == numbers.end()) refuse("its labels are missing or do not match.");
    ours.push_back(found->second);
  }
  for (std::uint16_t& label : test.train.labels) label = ours.at(label);
}

// With five images to a class, one that is missing is not missing by chance.
void count_classes(Dataset& data) {
  if (data.train.labels.empty()) return;
  std::set<int> used(data.train.labels.begin(), data.train.labels.end());
  used.insert(data.held_out.labels.begin(), data.held_out.labels.end());
  data.classes = std::max<std::int64_t>(*used.rbegin() + 1, std::ssize(data.class_names));
  if (used.contains(0) || used.size() < 2 || std::ssize(used) + 1 != data.classes ||
      !data.class_names.empty() || data.train.count < 5 * std::ssize(used))
    return;
  for (Images* images : {&data.train, &data.held_out}) {
    for (std::uint16_t& label : images->labels) --label;
  }
  for (const int label : used) data.class_names.push_back(std::to_string(label));
  data.first_label = 1;
  data.reading.push_back(Note("The labels count from 1, so there are {classes} classes.", --data.classes));
}

}  // namespace breakeven
