#include <gtest/gtest.h>

#include "core/data/digits.h"
#include "core/data/load.h"
#include "tests/support/scratch.h"

namespace breakeven::testing {
namespace {

struct Form {
  std::string before;  // with {} for the pixels' names
  std::string row = "{label},{pixels}\n";
  std::string separator = ",";
  std::function<std::string(int)> pixel = [](int value) { return std::to_string(value); };
  std::function<std::string(int)> name = [](int i) { return fmt::format("pixel{}", i); };
};

// Writes the 14 pixels between the first and the last of a 4×4 image for each "~".
std::string widened(const std::string& text) {
  return replace_all(text, "~", "9,200,9,9,9,200,9,9,9,200,9,9,9,200");
}

class Csv : public ::testing::Test {
 protected:
  [[nodiscard]] std::string write(const Form& form) const {
    std::string names;
    for (int i = 0; i < 784; ++i) names += (i > 0 ? form.separator : "") + form.name(i);
    std::string text = replace_all(form.before, "{}", names);
    for (std::int64_t n = 0; n < digits.count; ++n) {
      std::string pixels;
      for (const std::uint8_t value : digits.image(n))
        pixels += (pixels.empty() ? "" : form.separator) + form.pixel(value);
      text += fmt::format(fmt::runtime(form.row), fmt::arg("label", digits.labels[n]),
                          fmt::arg("pixels", pixels), fmt::arg("index", n));
    }
    return text;
  }
  [[nodiscard]] Dataset read(const std::string& bytes, const std::string& encoding = "") const {
    return load_data(utf8(scratch.write("table.csv", bytes)), Control(), encoding);
  }

  Scratch scratch;
  Images digits = builtin_digits(25).train;
};

TEST_F(Csv, EveryOrdinaryFormGivesTheSameImages) {
  const auto unit = [](int v) { return fmt::format("{:.6f}", v / 255.0); };
  const std::map<std::string, Form> forms{
      {"no header", {}},
      {"Kaggle", {"label,{}\n"}},
      {"row x column",
       {.before = "label,{}\n",
        .name = [](int i) { return fmt::format("{}x{}", (i / 28) + 1, (i % 28) + 1); }}},
      {"label last, no header", {"", "{pixels},{label}\n"}},
      {"any name for the labels", {"{},Ziffer\r\n", "{pixels},{label}\r\n"}},
      {"pandas with its index", {",label,{}\n", "{index},{label},{pixels}\n"}},
      {"pandas without names",
       {.before = ",{},target\n",
        .row = "{index},{pixels},{label}.0\n",
        .name = [](int i) { return std::to_string(i); }}},
      {"pandas counting the label too",
       {.before = "{},784\n", .name = [](int i) { return std::to_string(i); }}},
      {"index, no header", {"", "{index},{label},{pixels}\n"}},
      {"R", {"\"label\",{}\n", "\"{index}\",{label},{pixels}\n"}},
      {"German Excel",
       {"\xEF\xBB\xBFsep=;\r\nZiffern;;;\r\n;;;\r\nlabel;{}\r\n", "{label};{pixels};\r\n;;;\r\n", ";",
        [&](int v) { return replace_all(unit(v), ".", ","); }}},
      {"quoted decimal commas",
       {"", "\"{label}\",{pixels}\n", ",",
        [&](int v) { return '"' + replace_all(unit(v), ".", ",") + '"'; }}},
      {"NumPy",
       {"# label {}\n", "{label}.000e+00 {pixels}\n", " ",
        [](int v) { return fmt::format("{:.18e}", static_cast<double>(v)); }}},
      {"tabs and old Mac lines", {"\"A title,\nin two lines\"\r\r", "{label}\t{pixels}\r", "\t", unit}},
      {"padded", {"label, {}\n\n", " {label} , {pixels}\n\n", ", "}},
  };
  for (const auto& [name, form] : forms) EXPECT_TRUE(read(write(form)).train == digits) << name;
}

TEST_F(Csv, TheLabelsAreToldFromAnIndexAFileNameAndACornerPixel) {
  using Labels = std::vector<std::uint16_t>;
  const auto labels = [&](const char* text) { return read(widened(text)).train.labels; };
  EXPECT_EQ(labels("0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,label\n0,~,0,117\n0,~,0,102\n"),
            (Labels{117, 102}));
  EXPECT_EQ(labels(",0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16\n71,3,0,~,0\n15,4,0,~,0\n"), (Labels{3, 4}));
  EXPECT_EQ(labels("0,~,0,0\n0,~,0,0\n0,~,0,1\n0,~,0,0\n0,~,0,0\n"), (Labels{0, 0, 1, 0, 0}));
  EXPECT_TRUE(read(write({"file,{}\n", "{index}.png,{pixels}\n"})).train.labels.empty());
}

TEST_F(Csv, PackingAndUtf16ChangeNothing) {
  const std::string text = write({"label,{}\r\n"});
  std::string wide = "\xFF\xFE";
  for (const char c : text) wide += {c, '\0'};
  EXPECT_EQ(read(gzip(wide)).train, digits);
}

TEST_F(Csv, WithoutLabelsItLoadsAndSaysSo) {
  for (const Form& form : {Form{"{}\n", "{pixels}\n"}, Form{"", "{pixels}\n"},
                           Form{"ImageId,{}\n", "{index},{pixels}\n"}, Form{"", "{index},{pixels}\n"}}) {
    const Dataset data = read(write(form));
    EXPECT_EQ(data.train.pixels, digits.pixels);
    EXPECT_TRUE(data.train.labels.empty());
    EXPECT_HAS(all_of(data.reading), "No column holds labels");
  }
}

TEST_F(Csv, NamesGiveTheShapeTheOrderAndTheClasses) {
  const Dataset data = read("2x1,2x2,2x3,1x1,1x2,1x3,animal\n40,50,255,10,20,30,dog\n9,9,9,9,9,9,cat\n");
  EXPECT_EQ(data.train.slice(0, 1), (Images{1, 2, 3, {10, 20, 30, 40, 50, 255}, {1}}));
  EXPECT_EQ(data.class_names, (Names{"cat", "dog"}));
}

TEST_F(Csv, WhatIsDamagedOrAmbiguousIsNamedWithItsPlace) {
  const std::string start = "label,p1,p2,p3,p4\n1,0,9,200,0\n2,5,9,200,0\n";
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {start + "\n3,0,9", "table.csv, line 5: it has 3 values where the other rows have 5"},
           {start + "3,0,x,9,9", "line 4, column 3: 'x' is not a number"},
           {start + "#N/A,0,9,9,9", "'#N/A' is not a label"},
           {"#DIV/0!,0,~,200\n1,0,~,100\n2,5,~,150\n", "#DIV/0!"},
           {"0,0,~,117\n0,0,~,102\n", "could hold the labels"},
           {start + "3,0,,9,9", "line 4, column 3: the empty cell"},
           {start + "3,0,256,9,9", "outside the pixel range"},
           {start + "3,0,0.5,9,9", "is a fraction, while earlier pixels ran from 0 to 255"},
           {start + "-1,0,5,9,9", "line 4, column 1: '-1' is not a label"},
           {"label,p1,p2,p3,p4\n1,x,y,z,200\n2,5,9,200,0\n", "line 2"},
           {"a,b,p1,p2,p3,p4\n1,2,0,9,200,0\n", "both 'a' and 'b' could hold the labels"},
           {"3,0,~,7\n5,0,~,2\n", "both column 1 and column 17 could hold the labels"},
           {"9,9,9,~,9,9,9\n", "no square image"},
           {"name,age\nAda,36\n", "is a table of measurements"},
           {"It was late.\nNobody came, and so we left.\n", "no rows of pixels"}}) {
    EXPECT_HAS(complaint([&] { std::ignore = read(widened(text)); }), cause);
  }
}

TEST_F(Csv, ADoubledQuoteStandsForOne) {
  EXPECT_EQ(read("label,p1,p2,p3,p4\n\"a\"\"b\",0,9,200,0\n\"c,\n d\" ,0,9,200,0\n5\" nail,0,9,200,0\n")
                .class_names,
            (Names{"5\" nail", "a\"b", "c,\n d"}));
}

TEST_F(Csv, AnotherEncodingGivesTheSameNumbersAndANoteAndOnceNamedTheRightClasses) {
  for (const auto& [encoding, first, second, names] :
       {std::tuple("gbk", "\xB9\xB7", "\xC3\xA8", Names{"狗", "猫"}),
        {"windows-1252", "zoo", "\xE9t\xE9", {"zoo", "été"}}}) {
    const std::string text = fmt::format("label,p1,p2,p3,p4\n{},0,9,200,0\n{},1,2,3,4\n", first, second);
    const Dataset named = read(text, encoding);
    EXPECT_EQ(named.class_names, names);
    EXPECT_TRUE(named.doubts.empty());
    EXPECT_EQ(read(text).train, named.train);
    EXPECT_HAS(all_of(read(text).reading), "the text is not UTF-8");
  }
}

TEST_F(Csv, ATablesHeadIsNoCopyOfIt) {
  digits = builtin_digits(200).train;
  const std::string text = write({"label,{}\n"});
  scratch.write("set/train.csv", text);
  scratch.write("set/train.csv.gz", gzip(text));
  EXPECT_EQ(load_data(utf8(scratch / "set"), Control()).train, digits);
  scratch.write("set/train-head.csv.gz", gzip(text.substr(0, text.find('\n', 200'000) + 1)));
  EXPECT_REFUSED(load_data(utf8(scratch / "set"), Control()), "holds several data sets");
}

#ifndef _WIN32  // where a long file takes its whole length on the disk
TEST_F(Csv, ATablePastTheLimitIsRefusedByItsSize) {
  std::filesystem::resize_file(scratch.write("set/train.csv", write({})), 16'000'000'001);
  for (const char* name : {"set", "set/train.csv"})
    EXPECT_REFUSED(load_data(utf8(scratch / name), Control()), "more than the limit of 16.0 GB");
}
#endif

}  // namespace
}  // namespace breakeven::testing
