#include <gtest/gtest.h>

#include <random>
#include "core/data/arrays/idx.h"
#include "core/data/cache.h"
#include "core/data/digits.h"
#include "core/protocol/augment.h"
#include "tests/support/scratch.h"

namespace breakeven::testing {
namespace {

class Idx : public ::testing::Test {
 protected:
  Dataset load(std::string_view name) { return load_data(utf8(scratch / name), control); }

  Scratch scratch;
  Control control;
  Images digits = builtin_digits(30).train;
  std::string images = to_idx_images(digits);
  std::string labels = to_idx_labels(digits);
  Images test = builtin_digits(8).held_out;
};

TEST(Digits, AreTheSameForEveryCountAndHoldAllTenLabels) {
  const Dataset data = builtin_digits(600);
  EXPECT_EQ(data.train.slice(0, 30), builtin_digits(30).train);
  EXPECT_TRUE(data.synthetic);
  for (int label = 0; label < 10; ++label) EXPECT_GT(std::ranges::count(data.train.labels, label), 30);
  EXPECT_NE(data.held_out.slice(0, 30), data.train.slice(0, 30));
}

TEST(Augment, DependsOnSeedEpochAndIndexOnly) {
  const WorkData data = tensors_of(std::make_shared<Dataset>(builtin_digits(2)));
  const Tensor& digits = data.train.at("inputs");
  std::vector<std::uint8_t> pixels(digits.bytes.begin(), digits.bytes.end());
  std::ranges::copy(digits.bytes.subspan(784), pixels.begin());
  const Tensor twins{digits.type, digits.shape, pixels};
  EXPECT_EQ(augmented(digits, 1, 7, 3), augmented(twins, 1, 7, 3));
  EXPECT_NE(augmented(twins, 0, 7, 3), augmented(twins, 1, 7, 3));
  EXPECT_NE(augmented(digits, 1, 7, 3), augmented(digits, 1, 7, 4));
  EXPECT_NE(augmented(digits, 1, 7, 3), augmented(digits, 1, 8, 3));
}

TEST_F(Idx, DottedHyphenatedPackedAndMisnamedFilesLoadAlike) {
  const std::vector<std::array<std::string, 4>> forms{
      {"a/train-images-idx3-ubyte.gz", gzip(images), "a/train-labels-idx1-ubyte.gz", gzip(labels)},
      {"b/train-images.idx3-ubyte", images, "b/train-labels.idx1-ubyte", labels},
      {"c/train-images-idx3-ubyte.gz", images, "c/train-labels-idx1-ubyte", gzip(gzip(labels))},
      {"d/TRAIN-IMAGES-IDX3-UBYTE (1).GZ", gzip(images.substr(0, 99)) + gzip(images.substr(99)),
       "d/Train-Labels-idx1-ubyte", labels},
      {"e/train-images-idx3-ubyte/train-images-idx3-ubyte", images,
       "e/train-labels-idx1-ubyte/train-labels-idx1-ubyte", labels},
      {"f/x.bin", images, "f/y.dat", labels}};
  for (const auto& [image_name, image_bytes, label_name, label_bytes] : forms) {
    scratch.write(image_name, image_bytes);
    scratch.write(label_name, label_bytes);
    EXPECT_EQ(load(image_name).train, digits) << image_name;
    EXPECT_EQ(load(image_name.substr(0, 1)).train, digits) << image_name;
  }
}

TEST_F(Idx, AFolderAsTorchvisionAndMacosLeaveItMeansItsTrainingSplit) {
  for (const auto& [name, bytes] : {std::pair("train-images-idx3-ubyte", images),
                                    {"train-labels-idx1-ubyte", labels},
                                    {"t10k-images-idx3-ubyte", to_idx_images(test)},
                                    {"t10k-labels-idx1-ubyte", to_idx_labels(test)}}) {
    scratch.write(fmt::format("set/MNIST/raw/{}", name), bytes);
    scratch.write(fmt::format("set/MNIST/raw/{}.gz", name), gzip(bytes));
    scratch.write(fmt::format("set/MNIST/raw/._{}", name), "resource fork");
  }
  scratch.write("set/README.txt", "About these files");
  EXPECT_EQ(load("set").train, digits);
  EXPECT_EQ(load("set").held_out, test);
  for (const char* ending : {"", ".gz"}) {
    scratch.write(fmt::format("set/MNIST/raw/t10k-labels-idx1-ubyte{}", ending), labels);
  }
  EXPECT_HAS(all_of(load("set").reading), "was left out: its labels are missing or do not match");
  scratch.write("set/KMNIST/raw/train-images-idx3-ubyte", to_idx_images(test));
  EXPECT_REFUSED(load("set"), "holds several data sets");
}

TEST_F(Idx, ADamagedTrainingFileIsRefusedByNameAndTheTestSplitDoesNotStandIn) {
  scratch.write("set/t10k-images-idx3-ubyte", to_idx_images(test));
  EXPECT_REFUSED(load("set"), "has no training split");
  scratch.write("set/train-images-idx3-ubyte.gz", "<!DOCTYPE html><title>403 Forbidden</title>");
  EXPECT_REFUSED(load("set"), "train-images-idx3-ubyte.gz is a web page");
  scratch.write("set/train-images-idx3-ubyte.gz", images);
  scratch.write("set/train-labels-idx1-ubyte.gz", to_idx_labels(test));
  EXPECT_REFUSED(load("set"), "do not belong together");
}

TEST_F(Idx, DamageIsNamedWithItsPlace) {
  std::string flipped = gzip(images);
  flipped[flipped.size() - 6] ^= 1;
  const std::string huge("\0\0\x08\x03\x77\x35\x94\0\0\0\0\x1c\0\0\0\x1c", 16);
  for (const auto& [bytes, cause] : {std::pair(images.substr(0, 2000), "cut off in image 3 of the 30"),
                                     {images + "x", "goes on after the 30 images"},
                                     {gzip(images).substr(0, 500), "cut off after byte 500"},
                                     {flipped, "damaged gzip archive"},
                                     {gzip(flipped), "damaged gzip archive"},
                                     {gzip(gzip(gzip(images))), "packed three times"},
                                     {huge, "claims 2,000,000,000 items"},
                                     {labels, "holds labels, not images"},
                                     {"", "is empty"},
                                     {"PK\3\4", "damaged archive"}}) {
    scratch.write("file", bytes);
    EXPECT_REFUSED(load("file"), cause);
  }
  EXPECT_REFUSED(load("absent"), "does not exist");
}

TEST_F(Idx, AnySizeAndClassCountSurvivesARoundTrip) {
  std::mt19937 random(4);
  for (int trial = 0; trial < 30; ++trial) {
    Images made{static_cast<std::int64_t>(1 + (random() % 20)),
                static_cast<std::int64_t>(1 + (random() % 40)),
                static_cast<std::int64_t>(1 + (random() % 40))};
    std::generate_n(std::back_inserter(made.pixels), made.count * made.height * made.width,
                    [&] { return static_cast<std::uint8_t>(random()); });
    std::generate_n(std::back_inserter(made.labels), made.count,
                    [&] { return static_cast<std::uint16_t>(random() % (trial % 2 == 0 ? 47 : 3000)); });
    scratch.write("set/images", gzip(to_idx_images(made)));
    scratch.write("set/labels", to_idx_labels(made));
    EXPECT_EQ(load("set").train, made);
  }
}

TEST_F(Idx, TheCacheGivesTheFirstSamplesAndNoticesAChangedFile) {
  Experiment experiment = with_settings(default_experiment(),
                                        {{"data", utf8(scratch.write("images", images))}, {"samples", "20"}});
  DataCache cache;
  EXPECT_EQ(cache.get(experiment, control)->train.pixels, digits.slice(0, 20).pixels);
  scratch.write("images", to_idx_images(digits.slice(0, 10)));
  EXPECT_REFUSED(cache.get(experiment, control), "20 samples were asked for, but images has 10 images");
}

TEST_F(Idx, LoadingReportsProgressAndCanBeCancelled) {
  const auto file = scratch.write("images", to_idx_images(builtin_digits(2000).train));
  Control impatient([&](const Stage& stage) { stage.fraction > 0.3 ? impatient.request_stop() : void(); });
  EXPECT_THROW(load_data(utf8(file), impatient), Cancelled);
  EXPECT_THROW(builtin_digits(2000, impatient), Cancelled);
}

}  // namespace
}  // namespace breakeven::testing
