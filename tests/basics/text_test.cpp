#include <gtest/gtest.h>

#include "core/basics/encoding.h"
#include "core/basics/errors.h"
#include "core/basics/text.h"
#include "core/basics/wording.h"

#include "tests/support/scratch.h"

namespace breakeven::testing {
namespace {

TEST(Format, FiguresKeepThreeDigitsAcrossUnits) {
  EXPECT_EQ(format_count(-1'476'720), "-1,476,720");
  EXPECT_EQ(format_figure(0.08123), "0.0812");
  EXPECT_EQ(format_figure(9.999), "10.0");
  EXPECT_EQ(format_seconds(0.0000123), "12.3 µs");
  EXPECT_EQ(format_seconds(0.9999), "1.00 s");
  EXPECT_EQ(format_seconds(125), "2 min 5 s");
  EXPECT_EQ(format_bytes(5.2e9), "5.2 GB");
  EXPECT_EQ(format_ratio(1.044), "1.04");
  EXPECT_EQ(format_ratio(2.61), "2.6");
}

TEST(Text, OnlyAWholeFiniteNumberParses) {
  EXPECT_EQ(parse_integer(" +12 "), 12);
  EXPECT_EQ(parse_real("1e-3"), 0.001);
  for (const char* text : {"", "12x", "1.5", "+-1", "99999999999999999999"})
    EXPECT_FALSE(parse_integer(text)) << text;
  for (const char* text : {"nan", "inf", "1e999", "1,5"}) EXPECT_FALSE(parse_real(text)) << text;
}

TEST(Text, ANearWordIsSuggestedAndOtherwiseAllAreListed) {
  EXPECT_EQ(suggestion("bacth", {"width", "batch"}), "Did you mean 'batch'?");
  EXPECT_EQ(suggestion("colour", {"width", "batch"}), "Choose width or batch.");
}

TEST(Encoding, TheMarkOrTheNameDecidesAndNothingIsGuessed) {
  using namespace std::string_view_literals;
  for (const auto bytes : {"a\xC3\xA9\xE2\x82\xAC"sv, "\xEF\xBB\xBF\x61\xC3\xA9\xE2\x82\xAC"sv,
                           "\xFF\xFE\x61\0\xE9\0\xAC\x20"sv, "\xFE\xFF\0\x61\0\xE9\x20\xAC"sv}) {
    EXPECT_EQ(decode_text(bytes), "aé€");
  }
  EXPECT_EQ(decode_text("a\xE9\x80", "windows-1252"), "aé€");
  EXPECT_EQ(valid_utf8(decode_text("a\xE9")), "a%XE9");
  Decoder chinese("GBK", "");
  EXPECT_EQ(chinese.convert("\xC3"), "");
  EXPECT_EQ(chinese.convert("\xA8"), "猫");
  EXPECT_THROW(check_encoding("klingon"), InputError);
}

TEST(Text, IsMeasuredAndCutByColumns) {
  EXPECT_EQ(display_width("张三 e\xCC\x81"), 6U);
  EXPECT_EQ(shortened("第三排靠窗", 6), "第三…");
  EXPECT_EQ(printable("a\x1B\n\xEF\xBF\xBF\xC2\x9B猫"), "a    猫");
}

}  // namespace
}  // namespace breakeven::testing
