#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "core/basics/note.h"

struct UConverter;

namespace breakeven {

// Turns a file's bytes into UTF-8, block by block. The encoding is the one named, or else that of the
// byte-order mark, or else UTF-8: nothing is guessed.
class Decoder {
 public:
  Decoder(const std::string& name, std::string_view start);

  // UTF-8 passes unchecked, so that texts sort by their bytes whatever they really are.
  std::string convert(std::string_view block);

 private:
  std::shared_ptr<UConverter> converter_;
};

// Refuses a name that ICU does not know. An empty one is none.
void check_encoding(const std::string& name);

// A byte that is no UTF-8 becomes "%XE9", so that different texts stay different.
std::string valid_utf8(std::string_view bytes);

// A whole file through a Decoder, without its byte-order mark.
std::string decode_text(std::string_view bytes, const std::string& name = "");

// What to tell someone whose file has such bytes.
Note not_utf8(const std::string& file, std::int64_t line);

// The same for texts that differ only in letter case, outer spaces or Unicode form.
std::string folded(std::string_view text);
// With each accent joined to its letter, where Unicode has one character for both (NFC).
std::string composed(std::string_view text);
// Gives the bytes of each character of a valid text in turn.
void for_characters(std::string_view text, const std::function<void(std::string_view)>& visit);

// Columns in a terminal, where Chinese characters take two and accents none.
std::size_t display_width(std::string_view text);
// Ends in "…" if it had to be cut.
std::string shortened(std::string_view text, std::size_t columns);
// On one line, without the characters that terminals obey or XML forbids.
std::string printable(std::string_view text);

}  // namespace breakeven
