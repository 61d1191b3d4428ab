#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace breakeven {

enum class Encoding : std::uint8_t { utf8, utf16_little, utf16_big, utf32_little, utf32_big };

// Judges by the byte-order mark, or without one by where the zero bytes of ASCII characters fall.
Encoding detect_encoding(std::string_view start);

// Converts UTF-16 or UTF-32. What is left of `bytes` afterwards is an incomplete character.
std::string wide_to_utf8(std::string_view& bytes, Encoding encoding);

// Valid UTF-8 is kept; any other byte is read as Windows-1252, which is what Notepad's "ANSI" writes.
std::string repair_utf8(std::string_view bytes);

// A whole text file in any of these encodings, without its byte-order mark.
std::string decode_text(std::string_view bytes);

}  // namespace breakeven
