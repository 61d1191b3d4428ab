#include <gtest/gtest.h>

#include <set>

#include "core/experiment/dataset.h"
#include "tests/support/scratch.h"

namespace breakeven::testing {
namespace {

// A hundred images of one pixel, which holds the image's place in the file.
Dataset numbered_images(bool sorted) {
  Dataset data{.name = "set", .train = {100, 1, 1}, .classes = 10};
  for (int i = 0; i < 100; ++i) {
    data.train.pixels.push_back(static_cast<std::uint8_t>(i));
    data.train.labels.push_back(static_cast<std::uint16_t>(sorted ? i / 10 : i % 10));
  }
  return data;
}

TEST(Samples, AreTheFirstUnlessThoseOfASortedFileWouldLackClasses) {
  const Dataset mixed = numbered_images(false);
  const Dataset sorted = numbered_images(true);
  EXPECT_EQ(some_samples(mixed, 40, std::nullopt).train, mixed.train.slice(0, 40));
  EXPECT_EQ(some_samples(sorted, 95, std::nullopt).train, sorted.train.slice(0, 95));
  const Dataset drawn = some_samples(sorted, 40, std::nullopt);
  EXPECT_TRUE(drawn.drawn_at_random);
  EXPECT_TRUE(drawn.doubts.empty());
  EXPECT_EQ(std::set(drawn.train.labels.begin(), drawn.train.labels.end()).size(), 10U);
}

TEST(Samples, PickForcesEitherWay) {
  const Dataset sorted = numbered_images(true);
  const Dataset first = some_samples(sorted, 40, Pick::first);
  EXPECT_EQ(first.train, sorted.train.slice(0, 40));
  EXPECT_HAS(all_of(first.doubts), "only 4 of its 10 classes");
  const Dataset drawn = some_samples(numbered_images(false), 40, Pick::random);
  EXPECT_GE(std::ranges::max(drawn.train.pixels), 40);
  std::set places(drawn.train.pixels.begin(), drawn.train.pixels.end());
  places.insert(drawn.held_out.pixels.begin(), drawn.held_out.pixels.end());
  EXPECT_EQ(places.size(), 100U);
}

}  // namespace
}  // namespace breakeven::testing
