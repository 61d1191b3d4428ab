#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/experiment/experiment.h"
#include "core/protocol/work.h"

namespace breakeven {

// Images of one size, plane by plane and row by row, 0 to 255. Or the pieces of a text, each one row of
// `width` characters.
struct Images {
  std::int64_t count = 0;
  std::int64_t height = 0;
  std::int64_t width = 0;
  std::vector<std::uint8_t> pixels;
  std::vector<std::uint16_t> labels;  // empty, or one for each image
  std::int64_t channels = 1;
  std::vector<std::uint16_t> text;  // the pieces end to end, and the character that follows the last

  [[nodiscard]] std::int64_t image_bytes() const { return channels * height * width; }
  [[nodiscard]] std::span<const std::uint8_t> image(std::int64_t index) const;
  [[nodiscard]] Images slice(std::int64_t first, std::int64_t length) const;
  [[nodiscard]] Images picked(std::span<const std::int64_t> indexes) const;
  bool operator==(const Images&) const = default;
};

struct Dataset {
  std::string name;  // never holds a folder's path, since results are shared
  bool synthetic = false;
  Images train;
  Images held_out;  // may be empty
  std::int64_t classes = 0;
  std::vector<std::string> class_names;  // may be empty
  Notes reading;                         // how the files were understood, a sentence each
  Notes doubts;                          // what a race on it must warn of
  int white = 255;                       // in the files; the pixels here are stretched to 255
  int first_label = 0;                   // in the files; the labels here start at 0
  std::vector<std::string> files;        // the files and folders whose change makes it stale
  bool drawn_at_random = false;          // from a larger set

  [[nodiscard]] DataShape shape() const {
    return {train.count, train.height, train.width, classes, train.channels};
  }
  [[nodiscard]] std::string class_name(std::int64_t label) const;
};

// What a result keeps of its data. The sums are of the files' own values, and tell whether two copies are
// the same.
struct DataSummary {
  std::string name;
  bool synthetic = false;
  DataShape shape;
  std::int64_t pixel_sum = 0;
  std::int64_t label_sum = 0;

  bool operator==(const DataSummary&) const = default;
};

DataSummary summarize(const Dataset& data);

// Views of its images and labels, which keep it alive.
WorkData tensors_of(const std::shared_ptr<const Dataset>& data);

// All of it but the images.
Dataset description_of(const Dataset& data);
// `count` of its samples. Without a held-out split, the next ones become one.
Dataset some_samples(const Dataset& data, std::int64_t count, std::optional<Pick> pick);

// Refuses a size past the limits or the free memory. `source` names the file in the message.
void check_image_size(const std::string& source, std::int64_t height, std::int64_t width);
void check_data_size(const Note& source, double bytes);

constexpr std::int64_t most_held_out = 10'000;

}  // namespace breakeven
