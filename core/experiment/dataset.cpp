#include "core/experiment/dataset.h"

#include <numeric>

#include <set>
#include "core/basics/errors.h"
#include "core/basics/hash.h"
#include "core/basics/limits.h"
#include "core/basics/stored.h"
#include "core/platform/system.h"

namespace breakeven {
namespace {

std::int64_t classes_among(std::span<const std::uint16_t> labels) {
  return std::ssize(std::set(labels.begin(), labels.end()));
}

bool is_sorted_by_class(const std::vector<std::uint16_t>& labels) {
  std::size_t changes = 0;
  for (std::size_t i = 1; i < labels.size(); ++i) changes += labels[i] != labels[i - 1] ? 1 : 0;
  return 3 * changes <= labels.size();
}

}  // namespace

std::span<const std::uint8_t> Images::image(std::int64_t index) const {
  return std::span(pixels).subspan(index * image_bytes(), image_bytes());
}

Images Images::slice(std::int64_t first, std::int64_t length) const {
  std::vector<std::int64_t> indexes(length);
  std::iota(indexes.begin(), indexes.end(), first);
  Images part = picked(indexes);
  if (!text.empty() && length > 0)
    part.text.assign(text.begin() + (first * width), text.begin() + ((first + length) * width) + 1);
  return part;
}

Images Images::picked(std::span<const std::int64_t> indexes) const {
  Images part{.count = std::ssize(indexes), .height = height, .width = width, .channels = channels};
  part.pixels.reserve(pixels.empty() ? 0 : part.count * image_bytes());
  for (const std::int64_t index : indexes) {
    if (!pixels.empty()) {
      const auto bytes = image(index);
      part.pixels.insert(part.pixels.end(), bytes.begin(), bytes.end());
    }
    if (!labels.empty()) part.labels.push_back(labels[index]);
  }
  return part;
}

std::string Dataset::class_name(std::int64_t label) const {
  return label >= 0 && label < std::ssize(class_names) ? class_names[label] : std::to_string(label);
}

DataSummary summarize(const Dataset& data) {
  const auto sum = [](const auto& values) {
    return std::accumulate(values.begin(), values.end(), std::int64_t{0});
  };
  std::int64_t pixels = sum(data.train.text);
  if (data.white == 255) {
    pixels += sum(data.train.pixels);
  } else {
    for (const std::uint8_t pixel : data.train.pixels) pixels += ((pixel * data.white) + 127) / 255;
  }
  return {data.name, data.synthetic, data.shape(), pixels,
          sum(data.train.labels) + (data.first_label * std::ssize(data.train.labels))};
}

WorkData tensors_of(const std::shared_ptr<const Dataset>& data) {
  const auto numbers = [](std::span<const std::uint16_t> values, const std::vector<std::int64_t>& shape) {
    return Tensor{TensorType::int16,
                  shape,
                  {reinterpret_cast<const std::uint8_t*>(values.data()), values.size_bytes()}};
  };
  const auto split = [&](const Images& images) {
    Split tensors;
    if (!images.pixels.empty()) {
      tensors["inputs"] = {
          TensorType::uint8, {images.count, images.channels, images.height, images.width}, images.pixels};
    }
    if (!images.labels.empty()) tensors["targets"] = numbers(images.labels, {images.count});
    if (const std::span text(images.text); !text.empty()) {
      tensors["inputs"] = numbers(text.first(text.size() - 1), {images.count, images.width});
      tensors["targets"] = numbers(text.subspan(1), {images.count, images.width});
    }
    return tensors;
  };
  return {data->shape(), data->class_names, split(data->train), split(data->held_out), data};
}

Dataset description_of(const Dataset& data) {
  return {data.name,        data.synthetic, {},          {},         data.classes,
          data.class_names, data.reading,   data.doubts, data.white, data.first_label};
}

Dataset some_samples(const Dataset& data, std::int64_t count, std::optional<Pick> pick) {
  const Images& whole = data.train;
  if (count > whole.count) {
    refuse(whole.text.empty() ? coded("data:samples-asked-ask", count, data.name, whole.count)
                              : coded("data:pieces-asked", count, data.name, whole.count));
  }
  const std::int64_t rest = data.held_out.count > 0 ? 0 : std::min(whole.count - count, most_held_out);
  Dataset part = description_of(data);
  const std::int64_t all = classes_among(whole.labels);
  const std::int64_t seen = all == 0 ? 0 : classes_among(std::span(whole.labels).first(count));
  const bool first_lack_classes = seen < all && is_sorted_by_class(whole.labels);
  if (pick.value_or(first_lack_classes ? Pick::random : Pick::first) == Pick::first || !whole.text.empty()) {
    part.train = whole.slice(0, count);
    part.held_out = whole.slice(count, rest);
    if (first_lack_classes) part.doubts.push_back(coded("data:sorted", data.name, count, seen, all));
  } else {
    part.drawn_at_random = true;
    std::vector<std::int64_t> order(whole.count);
    std::iota(order.begin(), order.end(), std::int64_t{0});
    std::ranges::sort(order, {}, [](std::int64_t index) { return mix_bits(index); });
    part.train = whole.picked(std::span(order).first(count));
    part.held_out = whole.picked(std::span(order).subspan(count, rest));
  }
  if (data.held_out.count > 0) part.held_out = data.held_out;
  return part;
}

void check_image_size(const std::string& source, std::int64_t height, std::int64_t width) {
  if (std::min(height, width) < 1 || std::max(height, width) > limits::image_side) {
    refuse("{file} has images of {height}×{width} pixels; each side must be from 1 to {limit}.", source,
           height, width, limits::image_side);
  }
}

void check_data_size(const Note& source, double bytes) {
  if (bytes > static_cast<double>(limits::data_bytes)) {
    refuse(coded("data:needs-pixels-past", source, bytes, limits::data_bytes));
  }
  if (const auto free = os::free_memory(); free && bytes > static_cast<double>(*free)) {
    refuse(coded("data:needs-memory-pixels", source, bytes, *free));
  }
}

}  // namespace breakeven
