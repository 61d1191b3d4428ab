#include "core/data/splits.h"

#include <algorithm>

namespace breakeven {
namespace {

enum class Letter : std::uint8_t { sign, digit, lower_case, capital, foreign };

Letter letter_at(std::string_view name, std::size_t at) {
  if (at >= name.size()) return Letter::sign;
  const char c = name[at];
  if (c >= '0' && c <= '9') return Letter::digit;
  if (c >= 'a' && c <= 'z') return Letter::lower_case;
  if (c >= 'A' && c <= 'Z') return Letter::capital;
  return static_cast<unsigned char>(c) >= 0x80 ? Letter::foreign : Letter::sign;
}

bool starts_word(std::string_view name, std::size_t at) {
  if (at == 0) return true;
  const Letter before = letter_at(name, at - 1);
  const Letter here = letter_at(name, at);
  if (before != Letter::capital) return here != before;
  if (here == Letter::capital) return letter_at(name, at + 1) == Letter::lower_case;
  return here != Letter::lower_case;
}

bool is_general_word(std::string_view word) {
  return is_among(word, {"image", "images", "img", "imgs", "data", "dataset", "datasets", "图片", "图像",
                         "数据", "数据集"});
}

bool is_filler(std::string_view word) {
  return is_digits(word) ||
         is_among(word, {"set", "part", "all", "jpg", "jpeg", "png", "zip", "tar", "gz", "tgz", "xz"});
}

// Some words are written as one with their neighbour, as in "xtrain" and "testset". In Chinese all are.
bool stands_for(std::string_view word, std::initializer_list<std::string_view> stems) {
  return std::ranges::any_of(stems, [&](std::string_view stem) {
    const std::size_t at = word.find(stem);
    if (at == std::string_view::npos) return false;
    const std::string_view after = word.substr(at + stem.size());
    return is_among(word.substr(0, at), {"", "x", "y"}) &&
           (is_general_word(after) ||
            is_among(after, {"", "set", "x", "y", "label", "labels", "集", "样本", "标签"}));
  });
}

SplitName split_of_word(std::string_view word) {
  if (stands_for(word, {"train", "training", "trainval", "训练"})) return SplitName::train;
  if (stands_for(word, {"test", "testing", "测试"})) return SplitName::test;
  return stands_for(word, {"val", "valid", "validation", "验证"}) ? SplitName::validation : SplitName::none;
}

}  // namespace

Names words_of(std::string_view name) {
  Names words;
  for (std::size_t at = 0; at < name.size(); ++at) {
    if (letter_at(name, at) == Letter::sign) continue;
    if (starts_word(name, at)) words.emplace_back();
    words.back() += name[at];
  }
  for (std::string& word : words) word = lower(word);
  return words;
}

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

bool has_word(std::string_view name, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words_of(name), [&](const std::string& word) { return is_among(word, words); });
}

bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

SplitName split_of_file(std::string_view name) {
  const std::string text = replace_all(lower(name), ".gz", "");
  if (text.ends_with(".tra") || text.ends_with(".trn") || contains(text, "data_batch"))
    return SplitName::train;
  if (text.ends_with(".tes") || text.ends_with(".tst") || contains(text, "t10k")) return SplitName::test;
  const Names words = words_of(name);
  for (const SplitName split : {SplitName::train, SplitName::test, SplitName::validation}) {
    if (std::ranges::find(words, split, split_of_word) != words.end()) return split;
  }
  return SplitName::none;
}

FolderName parse_folder_name(std::string_view name) {
  FolderName parsed;
  for (const std::string& word : words_of(name)) {
    const bool other = is_among(word, {"dev", "eval", "evaluation", "holdout", "pred", "predict",
                                       "prediction", "unlabeled", "unlabelled"});
    const SplitName split = other ? SplitName::validation : split_of_word(word);
    if (split == SplitName::none) {
      if (!is_general_word(word) && !is_filler(word))
        parsed.subject += (parsed.subject.empty() ? "" : "_") + word;
    } else if (parsed.split == SplitName::none || split == SplitName::train) {
      parsed.split = split;
      parsed.weak = other || word == "valid";
    }
  }
  return parsed;
}

bool is_general_name(std::string_view name) {
  const Names words = words_of(name);
  return std::ranges::any_of(words, is_general_word) &&
         std::ranges::all_of(
             words, [](const std::string& word) { return is_general_word(word) || is_filler(word); });
}

}  // namespace breakeven
