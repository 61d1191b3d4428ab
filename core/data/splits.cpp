#include "core/data/splits.h"

#include <algorithm>

#include "core/basics/text.h"

namespace breakeven {
namespace {

std::vector<std::string> words_in(std::string_view name) {
  std::string text = lower(name);
  std::ranges::replace_if(text, [](char c) { return c == '-' || c == '.' || c == ' '; }, '_');
  return split(text, '_');
}

SplitName split_of_word(const std::string& word) {
  if (word == "train" || word == "training" || word == "训练集") return SplitName::train;
  if (word == "test" || word == "testing" || word == "测试集") return SplitName::test;
  return word == "val" || word == "valid" || word == "validation" || word == "验证集" ? SplitName::validation
                                                                                      : SplitName::none;
}

}  // namespace

SplitName split_of_file(std::string_view name) {
  const std::string text = replace_all(lower(name), ".gz", "");
  if (contains(text, "train") || text.ends_with(".tra") || text.ends_with(".trn") ||
      contains(text, "data_batch"))
    return SplitName::train;
  if (contains(text, "test") || contains(text, "t10k") || text.ends_with(".tes") || text.ends_with(".tst"))
    return SplitName::test;
  for (const std::string& word : words_in(name)) {
    if (split_of_word(word) != SplitName::none) return split_of_word(word);
  }
  return SplitName::none;
}

SplitName split_of_folder(std::string_view name) {
  const std::vector<std::string> words = words_in(name);
  const bool general = words.size() == 2 && (words[1] == "set" || words[1] == "data" || words[1] == "images");
  return words.empty() ? SplitName::none : split_of_word(general ? words.front() : words.back());
}

}  // namespace breakeven
