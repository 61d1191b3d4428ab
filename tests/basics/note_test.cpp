#include <gtest/gtest.h>
#include "core/basics/stored.h"
#include "tests/support/scratch.h"

namespace breakeven::testing {

namespace {

bool takes(std::string_view sentence, const std::vector<ValueKind>& kinds) {
  return blanks_take(sentence, kinds);
}

TEST(Notes, TheCompilersCheckFindsAMissingValueAndOneOfTheWrongKind) {
  using enum ValueKind;
  EXPECT_TRUE(takes("{file} has {rows:#row}; open {file}.", {text, whole}));
  EXPECT_TRUE(takes("a record in { }", {}));
  EXPECT_FALSE(takes("{file} has {rows:#row}.", {text}));
  EXPECT_FALSE(takes("{file} is empty.", {text, whole}));
  EXPECT_FALSE(takes("{file} has {rows:#row}.", {whole, text}));
  EXPECT_FALSE(takes("It took {time:secs}.", {real}));
}

TEST(Notes, UsersTextWithBracesStaysText) {
  EXPECT_EQ(Note("{file} has {rows:#row}.", "{rows}", 1), "{rows} has 1 row.");
}

TEST(Notes, EachCodeHasOneRow) {
  using Rows = std::span<const StoredRow>;
  std::set<std::string_view> codes;
  for (const Rows rows :
       {Rows(stored_warnings), Rows(stored_parts), Rows(stored_errors), Rows(stored_earlier)}) {
    for (const StoredRow& row : rows) EXPECT_TRUE(codes.insert(row.code).second) << row.code;
  }
}

TEST(Notes, AWarningThatIsNotKnownHereCountsAsACautionAndShowsItsStoredEnglish) {
  Note newer = about("CPU", Note::with_code("race:of-next-year", 3));
  newer.stored = "CPU: It rained.";
  set_translator([](TextKind, const std::string& english) { return english; });
  EXPECT_EQ(worded(newer), "CPU: It rained.");
  set_translator(nullptr);
  EXPECT_EQ(severity_of(Note::with_code("race:of-next-year")), Severity::caution);
  EXPECT_EQ(severity_of(coded("race:suspended")), Severity::remark);
}

}  // namespace

}  // namespace breakeven::testing
