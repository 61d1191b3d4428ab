#include <gtest/gtest.h>

#include "core/data/load.h"
#include "tests/support/scratch.h"

namespace breakeven::testing {
namespace {

std::string little_endian(std::size_t value, int bytes) {
  std::string text;
  for (; bytes > 0; --bytes, value >>= 8U) text += static_cast<char>(value & 0xFFU);
  return text;
}

// A zip with a picture of 2 × 2 pixels in each folder. Only with `flagged` does it say that its names are
// UTF-8.
std::string zip_of(const Names& folders, bool flagged) {
  const std::string picture(
      "\x89\x50\x4E\x47\x0D\x0A\x1A\x0A\x00\x00\x00\x0D\x49\x48\x44\x52\x00\x00\x00\x02\x00\x00\x00\x02"
      "\x08\x00\x00\x00\x00\x57\xDD\x52\xF8\x00\x00\x00\x0C\x49\x44\x41\x54\x78\x9C\x63\x60\xF8\x0F\x84"
      "\x00\x06\x00\x01\xFF\x93\xD1\xE4\x89\x00\x00\x00\x00\x49\x45\x4E\x44\xAE\x42\x60\x82",
      69);
  constexpr std::size_t checksum = 0x36505688;
  std::string files;
  std::string directory;
  for (const std::string& folder : folders) {
    const std::string name = "train/" + folder + "/1.png";
    const std::string facts = little_endian(20, 2) + little_endian(flagged ? 0x800 : 0, 8) +
                              little_endian(checksum, 4) + little_endian(picture.size(), 4) +
                              little_endian(picture.size(), 4) + little_endian(name.size(), 4);
    directory += fmt::format("PK\1\2{}{}{}{}{}", little_endian(20, 2), facts, little_endian(0, 10),
                             little_endian(files.size(), 4), name);
    files += fmt::format("PK\3\4{}{}{}", facts, name, picture);
  }
  return fmt::format("{0}{1}PK\5\6{2}{3}{3}{4}{5}", files, directory, little_endian(0, 4),
                     little_endian(folders.size(), 2), little_endian(directory.size(), 4),
                     little_endian(files.size(), 6));
}

TEST(Archive, ChineseFoldersKeepTheirNamesHoweverTheZipHoldsThem) {
  const Scratch scratch;
  const Control control;
  const auto classes = [&](const Names& folders, bool flagged, const char* encoding) {
    return load_data(utf8(scratch.write("set.zip", zip_of(folders, flagged))), control, encoding).class_names;
  };
  const Names names{"人", "入"};
  const Names in_gbk{"\xC8\xCB", "\xC8\xEB"};  // as Latin-1 they would differ only in letter case
  EXPECT_EQ(classes(names, true, ""), names);
  EXPECT_EQ(classes(names, false, ""), names);
  EXPECT_EQ(classes(in_gbk, false, "gbk"), names);
  EXPECT_EQ(classes(in_gbk, false, ""), (Names{"%XC8%XCB", "%XC8%XEB"}));
}

}  // namespace
}  // namespace breakeven::testing
