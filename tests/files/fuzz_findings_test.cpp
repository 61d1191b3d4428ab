#include <gtest/gtest.h>

#include "core/platform/files.h"
#include "tests/fuzz/targets.h"

namespace breakeven::testing {
namespace {

TEST(Fuzzing, NoSeedAndNoPastFindingBreaksAParser) {
  int inputs = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(path_from(FIXTURES))) {
    if (!entry.is_regular_file()) continue;
    const std::string bytes = read_file(entry.path(), 1'000'000);
    for (const auto target : {fuzz_images, fuzz_pictures, fuzz_archives, fuzz_folders, fuzz_documents})
      EXPECT_NO_THROW(target(bytes)) << entry.path();
    ++inputs;
  }
  EXPECT_GT(inputs, 10);
}

}  // namespace
}  // namespace breakeven::testing
