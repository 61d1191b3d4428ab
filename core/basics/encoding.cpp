#include "core/basics/encoding.h"

namespace breakeven {
namespace {

using namespace std::string_view_literals;

void append(std::string& out, char32_t code) {
  if (code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) code = 0xFFFD;
  if (code < 0x80) {
    out += static_cast<char>(code);
    return;
  }
  const unsigned tail = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  out += static_cast<char>(((0xFF80U >> tail) & 0xFFU) | (code >> (6 * tail)));
  for (unsigned i = tail; i-- > 0;) out += static_cast<char>(0x80U | ((code >> (6 * i)) & 0x3FU));
}

// The length of the well-formed UTF-8 character that starts `bytes`, or 0.
std::size_t character_length(std::string_view bytes) {
  const auto at = [&](std::size_t i) { return static_cast<unsigned char>(bytes[i]); };
  if (at(0) < 0x80) return 1;
  const std::size_t length = at(0) < 0xC2 ? 0 : at(0) < 0xE0 ? 2 : at(0) < 0xF0 ? 3 : at(0) < 0xF5 ? 4 : 0;
  if (length == 0 || bytes.size() < length) return 0;
  for (std::size_t i = 1; i < length; ++i) {
    if ((at(i) & 0xC0U) != 0x80U) return 0;
  }
  const bool overlong = (at(0) == 0xE0 && at(1) < 0xA0) || (at(0) == 0xF0 && at(1) < 0x90);
  const bool unassigned = (at(0) == 0xED && at(1) > 0x9F) || (at(0) == 0xF4 && at(1) > 0x8F);
  return overlong || unassigned ? 0 : length;
}

}  // namespace

Encoding detect_encoding(std::string_view start) {
  if (start.starts_with("\xFF\xFE\0\0"sv)) return Encoding::utf32_little;
  if (start.starts_with("\0\0\xFE\xFF"sv)) return Encoding::utf32_big;
  if (start.starts_with("\xFF\xFE")) return Encoding::utf16_little;
  if (start.starts_with("\xFE\xFF")) return Encoding::utf16_big;
  if (start.size() >= 4) {
    if (start[0] != 0 && start[1] == 0 && start[2] != 0 && start[3] == 0) return Encoding::utf16_little;
    if (start[0] == 0 && start[1] != 0 && start[2] == 0 && start[3] != 0) return Encoding::utf16_big;
  }
  return Encoding::utf8;
}

std::string wide_to_utf8(std::string_view& bytes, Encoding encoding) {
  const std::size_t width = encoding == Encoding::utf16_little || encoding == Encoding::utf16_big ? 2 : 4;
  const bool big = encoding == Encoding::utf16_big || encoding == Encoding::utf32_big;
  const auto unit = [&](std::size_t at) {
    char32_t code = 0;
    for (std::size_t i = 0; i < width; ++i) {
      code = (code << 8U) | static_cast<unsigned char>(bytes[at + (big ? i : width - 1 - i)]);
    }
    return code;
  };
  std::string out;
  while (bytes.size() >= width) {
    char32_t code = unit(0);
    if (width == 2 && code >= 0xD800 && code < 0xDC00) {
      if (bytes.size() < 4) break;
      if (const char32_t low = unit(2); low >= 0xDC00 && low <= 0xDFFF) {
        code = 0x10000 + ((code - 0xD800) << 10U) + (low - 0xDC00);
        bytes.remove_prefix(2);
      }
    }
    append(out, code);
    bytes.remove_prefix(width);
  }
  return out;
}

std::string repair_utf8(std::string_view bytes) {
  constexpr std::u32string_view windows_1252 = U"€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";  // bytes 0x80 to 0x9F
  std::string out;
  out.reserve(bytes.size());
  while (!bytes.empty()) {
    if (const std::size_t length = character_length(bytes); length > 0) {
      out += bytes.substr(0, length);
      bytes.remove_prefix(length);
    } else {
      const auto byte = static_cast<unsigned char>(bytes[0]);
      append(out, byte < 0xA0 ? windows_1252[byte - 0x80] : char32_t{byte});
      bytes.remove_prefix(1);
    }
  }
  return out;
}

std::string decode_text(std::string_view bytes) {
  const Encoding encoding = detect_encoding(bytes);
  std::string text = encoding == Encoding::utf8 ? repair_utf8(bytes) : wide_to_utf8(bytes, encoding);
  while (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return text;
}

}  // namespace breakeven
