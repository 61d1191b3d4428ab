#include <gtest/gtest.h>

#include "core/data/arrays/idx.h"
#include "core/data/digits.h"
#include "core/data/load.h"
#include "core/platform/inputs.h"
#include "tests/support/scratch.h"

namespace breakeven::testing {
namespace {

constexpr std::string_view small_pgm = "P2 2 2 255 0 90 180 255";

TEST(DataInputs, AFolderCountsWithAllThatLiesInIt) {
  const Scratch scratch;
  const auto picture = scratch.write("set/a/1.pgm", small_pgm);
  load_data(utf8(scratch / "set"), Control());
  EXPECT_TRUE(is_input(picture));
  EXPECT_TRUE(is_in_input_folder(scratch / "set/notes.txt"));
  EXPECT_FALSE(is_in_input_folder(scratch / "result.json"));
}

TEST(DataInputs, ATableCountsWithTheFolderOfItsPictures) {
  const Scratch scratch;
  for (const char* name : {"images/1.pgm", "images/2.pgm", "images/3.pgm"}) scratch.write(name, small_pgm);
  const auto table = scratch.write("labels.csv", "file,label\n1.pgm,a\n2.pgm,b\n");
  load_data(utf8(table), Control());
  EXPECT_TRUE(is_input(table));
  EXPECT_TRUE(is_in_input_folder(scratch / "images/3.pgm"));
  EXPECT_FALSE(is_in_input_folder(scratch / "result.json"));
}

TEST(DataInputs, AnArchiveCounts) {
  const Scratch scratch;
  const auto archive = scratch.write("set.zip", "");
  std::filesystem::copy_file(path_from(FIXTURES) / "fuzz/archives/classes.zip", archive,
                             std::filesystem::copy_options::overwrite_existing);
  EXPECT_EQ(load_data(utf8(archive), Control()).train.count, 2);
  EXPECT_TRUE(is_input(archive));
}

TEST(DataInputs, TheLabelsBesideAnArrayCountButAnEarlierResultDoesNot) {
  const Scratch scratch;
  const Images digits = builtin_digits(12).train;
  const auto labels = scratch.write("labels", to_idx_labels(digits));
  const auto result = scratch.write("result.json", "{}");
  load_data(utf8(scratch.write("images", to_idx_images(digits))), Control());
  EXPECT_TRUE(is_input(labels));
  EXPECT_FALSE(is_input(result));
}

}  // namespace
}  // namespace breakeven::testing
