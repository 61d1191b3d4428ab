#include "core/data/corpus.h"

#include <unordered_map>

#include "core/basics/encoding.h"
#include "core/basics/hash.h"
#include "core/basics/limits.h"
#include "core/data/bytes/content.h"
#include "core/platform/files.h"

namespace breakeven {
namespace {

constexpr std::string_view alphabet = "\n ,.abcdefghijklmnopqrstuvwxyz";
static_assert(std::ssize(alphabet) == builtin_characters);
constexpr std::int64_t most_held_out_pieces = 1000;

// Its verbs agree with their subjects, which takes a model more than the last few letters to get right.
std::string sentence_at(std::uint64_t index) {
  static const std::vector<Names> words{split("quick quiet lazy small brave old young clever", ' '),
                                        split("cat dog robot teacher student wizard farmer pilot", ' '),
                                        split("find paint count move build need join fold", ' '),
                                        split("boxes apples numbers letters bridges stones maps clouds", ' '),
                                        split("at night,by the river,in the garden,after school,with great "
                                              "care,every morning,on the hill,before lunch",
                                              ',')};
  std::uint64_t bits = mix_bits(index);
  const auto draw = [&] { return std::exchange(bits, bits / 8) % 8; };
  const bool several = draw() < 4;
  std::string text = several ? "the " + words[0][draw()] : "one " + words[0][draw()];
  text += " " + words[1][draw()] + (several ? "s " : " ");
  text += words[2][draw()] + (several ? " the " : "s the ");
  text += words[3][draw()];
  if (draw() < 5) text += " " + words[4][draw()];
  return text + (draw() < 2 ? ", and " : draw() < 6 ? ". " : ".\n");
}

Images generated_pieces(std::uint64_t first_sentence, std::int64_t count) {
  Images pieces{count, 1, text_context};
  for (std::uint64_t index = first_sentence; std::ssize(pieces.text) <= count * text_context; ++index) {
    for (const char letter : sentence_at(index))
      pieces.text.push_back(static_cast<std::uint16_t>(alphabet.find(letter)));
  }
  pieces.text.resize((count * text_context) + 1);
  return pieces;
}

}  // namespace

Dataset builtin_text(std::int64_t count) {
  check_data_size(Note("A built-in text of {pieces:#piece}", count),
                  2.0 * text_context * static_cast<double>(count));
  Dataset data{.name = as_term("built-in text"),
               .synthetic = true,
               .train = generated_pieces(0, count),
               .held_out = generated_pieces(std::uint64_t{1} << 40U, 256),
               .classes = builtin_characters,
               .reading = {Note("Synthetic sentences, made by code from a fixed seed.")}};
  for (const char letter : alphabet) data.class_names.emplace_back(1, letter);
  return data;
}

Dataset read_text(ByteSource& source, const std::string& encoding) {
  const std::string start(source.peek(sniffed_bytes));
  if (start.empty()) refuse(empty_file(source.name()));
  if (looks_like_array(start) || contains(decode_text(start, encoding), std::string_view("\0", 1)))
    refuse(
        "{file} is no text file. The transformer takes builtin, or a text file; name its encoding with "
        "--encoding if it is one.",
        source.name());
  if (source.size() > limits::corpus_bytes ||
      std::ssize(source.peek(limits::corpus_bytes + 1)) > limits::corpus_bytes)
    refuse("{file} holds more than the limit of {limit:bytes} of text.", source.name(), limits::corpus_bytes);
  const std::string decoded = decode_text(source.read(limits::corpus_bytes), encoding);
  const std::string text = replace_all(replace_all(composed(decoded), "\r\n", "\n"), "\r", "\n");

  std::unordered_map<std::string, std::uint16_t> numbers;
  for_characters(text, [&](std::string_view character) { numbers.try_emplace(std::string(character)); });
  if (std::ssize(numbers) > limits::classes)
    refuse("{file} has more than {limit:count} different characters.", source.name(), limits::classes);
  Dataset data{.classes = std::ssize(numbers)};
  for (const auto& [character, number] : numbers) data.class_names.push_back(character);
  std::ranges::sort(data.class_names);
  for (std::size_t i = 0; i < numbers.size(); ++i)
    numbers[data.class_names[i]] = static_cast<std::uint16_t>(i);

  Images whole{0, 1, text_context};
  for_characters(text,
                 [&](std::string_view character) { whole.text.push_back(numbers[std::string(character)]); });
  whole.count = (std::ssize(whole.text) - 1) / text_context;
  if (whole.count < 2)
    refuse("{file} has {characters:#character}, and the transformer needs at least {least}.", source.name(),
           whole.text.size(), (2 * text_context) + 1);
  const std::int64_t held = std::min(whole.count / 10, most_held_out_pieces);
  data.train = whole.slice(0, whole.count - held);
  data.held_out = whole.slice(whole.count - held, held);
  data.reading.push_back(
      Note("{characters:#character} of {kinds:count} kinds, cut into pieces of {length}. The last "
           "{pieces:#piece} are held out.",
           whole.text.size(), data.classes, text_context, held));
  if (const std::string valid = valid_utf8(decoded); valid != decoded) {
    const auto line = 1 + std::count(valid.begin(), std::ranges::mismatch(valid, decoded).in1, '\n');
    data.doubts.push_back(not_utf8(utf8(path_from(source.name()).filename()), line));
  }
  return data;
}

}  // namespace breakeven
