#include "core/basics/encoding.h"

#include <unicode/uchar.h>
#include <unicode/ucnv.h>
#include <unicode/unorm2.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <array>

#include "core/basics/errors.h"
#include "core/basics/stored.h"
#include "core/basics/text.h"

namespace breakeven {
namespace {

std::shared_ptr<UConverter> open_converter(const std::string& name) {
  UErrorCode status = U_ZERO_ERROR;
  std::shared_ptr<UConverter> converter(ucnv_open(name.c_str(), &status), ucnv_close);
  ucnv_setToUCallBack(converter.get(), UCNV_TO_U_CALLBACK_ESCAPE, nullptr, nullptr, nullptr, &status);
  if (U_FAILURE(status) != 0)
    refuse("There is no encoding {name:quoted}. Try gbk, big5, shift_jis, windows-1252 or utf-16le.", name);
  return converter;
}

// Only as Unicode's own encodings: a table may well start with UTF-7's mark, which is "+/v".
std::string marked_encoding(std::string_view start) {
  UErrorCode status = U_ZERO_ERROR;
  const std::string mark(start.substr(0, 4));
  const char* name =
      ucnv_detectUnicodeSignature(mark.data(), static_cast<std::int32_t>(mark.size()), nullptr, &status);
  return name != nullptr && (contains(name, "UTF-16") || contains(name, "UTF-32")) ? name : "UTF-8";
}

// Asked for its length first, since the most that it could take is past what ICU can count in a large file.
std::string utf8_of(std::u16string_view units) {
  const auto write = [&](std::string& text) {
    std::int32_t length = 0;
    UErrorCode status = U_ZERO_ERROR;
    u_strToUTF8WithSub(text.data(), static_cast<std::int32_t>(text.size()), &length, units.data(),
                       static_cast<std::int32_t>(units.size()), 0xFFFD, nullptr, &status);
    return length;
  };
  std::string text;
  text.resize(write(text));
  write(text);
  return text;
}

std::u16string units_of(UConverter* converter, std::string_view bytes, bool last) {
  std::u16string units;
  std::array<UChar, 1024> block{};
  const char* from = bytes.data();
  for (UErrorCode status = U_BUFFER_OVERFLOW_ERROR; status == U_BUFFER_OVERFLOW_ERROR;) {
    UChar* to = block.data();
    status = U_ZERO_ERROR;
    ucnv_toUnicode(converter, &to, to + block.size(), &from, bytes.data() + bytes.size(), nullptr,
                   static_cast<UBool>(last), &status);
    units.append(block.data(), to);
  }
  return units;
}

std::string through(UConverter* converter, std::string_view bytes, bool last) {
  return utf8_of(units_of(converter, bytes, last));
}

std::string normalized(std::string_view text, const UNormalizer2* (*instance)(UErrorCode*)) {
  const std::u16string units = units_of(open_converter("UTF-8").get(), text, true);
  const auto write = [&](std::u16string& out) {
    UErrorCode status = U_ZERO_ERROR;
    const UNormalizer2* normalizer = instance(&status);
    return unorm2_normalize(normalizer, units.data(), static_cast<std::int32_t>(units.size()), out.data(),
                            static_cast<std::int32_t>(out.size()), &status);
  };
  std::u16string form;
  form.resize(write(form));  // without room, it only tells the length
  write(form);
  return utf8_of(form);
}

// Calls `visit` with each character and its bytes.
template <typename Visit>
void each_character(std::string_view bytes, const Visit& visit) {
  const std::string text = valid_utf8(bytes);
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t start = at;
    UChar32 code = 0;
    U8_NEXT_UNSAFE(text, at, code);
    visit(code, std::string_view(text).substr(start, at - start));
  }
}

std::size_t width_of(UChar32 code) {
  if ((U_GET_GC_MASK(code) & (U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK)) != 0) return 0;
  const int width = u_getIntPropertyValue(code, UCHAR_EAST_ASIAN_WIDTH);
  return width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
}

}  // namespace

Decoder::Decoder(const std::string& name, std::string_view start)
    : converter_(open_converter(name.empty() ? marked_encoding(start) : name)) {}

std::string Decoder::convert(std::string_view block) {
  return ucnv_getType(converter_.get()) == UCNV_UTF8 ? std::string(block)
                                                     : through(converter_.get(), block, false);
}

void check_encoding(const std::string& name) { Decoder(name, "").convert(""); }

std::string valid_utf8(std::string_view bytes) {
  if (std::ranges::all_of(bytes, [](unsigned char c) { return c < 0x80; })) return std::string(bytes);
  return through(open_converter("UTF-8").get(), bytes, true);
}

std::string decode_text(std::string_view bytes, const std::string& name) {
  std::string text = Decoder(name, bytes).convert(bytes);
  while (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return text;
}

Note not_utf8(const std::string& file, std::int64_t line) { return coded("text:not-utf8", file, line); }

std::string folded(std::string_view text) {
  return std::string(trim(normalized(text, unorm2_getNFKCCasefoldInstance)));
}

std::string composed(std::string_view text) { return normalized(text, unorm2_getNFCInstance); }

void for_characters(std::string_view text, const std::function<void(std::string_view)>& visit) {
  each_character(text, [&](UChar32 /*code*/, std::string_view bytes) { visit(bytes); });
}

std::size_t display_width(std::string_view text) {
  std::size_t columns = 0;
  each_character(text, [&](UChar32 code, std::string_view) { columns += width_of(code); });
  return columns;
}

std::string shortened(std::string_view text, std::size_t columns) {
  if (display_width(text) <= columns) return valid_utf8(text);
  std::string start;
  std::size_t used = 1;
  each_character(text, [&](UChar32 code, std::string_view bytes) {
    if ((used += width_of(code)) <= columns) start += bytes;
  });
  return start + "…";
}

std::string printable(std::string_view text) {
  std::string out;
  each_character(text, [&](UChar32 code, std::string_view bytes) {
    const bool control = (U_GET_GC_MASK(code) & (U_GC_CC_MASK | U_GC_ZL_MASK | U_GC_ZP_MASK)) != 0;
    out += control || U_IS_UNICODE_NONCHAR(code) ? " " : bytes;
  });
  return out;
}

}  // namespace breakeven
