#include "core/data/pixels.h"

#include <cmath>

namespace breakeven {
namespace {

// Makes each image anew, taking the value for `place` from the old image's `source(place)`.
template <typename Source>
void rearrange(Images& images, const Source& source) {
  std::vector<std::int64_t> sources(images.image_bytes());
  for (std::int64_t place = 0; place < std::ssize(sources); ++place) sources[place] = source(place);
  std::vector<std::uint8_t> old(sources.size());
  for (auto image = images.pixels.begin(); image != images.pixels.end(); image += std::ssize(old)) {
    std::copy_n(image, old.size(), old.begin());
    std::ranges::transform(sources, image, [&](std::int64_t from) { return old[from]; });
  }
}

// The source pixels that one of `wanted` covers, among `length` that begin at `start`.
std::pair<std::int64_t, std::int64_t> covered(std::int64_t index, std::int64_t wanted, std::int64_t start,
                                              std::int64_t length) {
  const std::int64_t first = index * length / wanted;
  return {start + first, start + std::max(first + 1, (index + 1) * length / wanted)};
}

void scale_plane(const std::uint8_t* plane, const Images& from, std::uint8_t* out, const Images& to) {
  const std::int64_t down = std::clamp<std::int64_t>(from.width * to.height / to.width, 1, from.height);
  const std::int64_t across = std::clamp<std::int64_t>(from.height * to.width / to.height, 1, from.width);
  for (std::int64_t y = 0; y < to.height; ++y) {
    const auto [top, bottom] = covered(y, to.height, (from.height - down) / 2, down);
    for (std::int64_t x = 0; x < to.width; ++x) {
      const auto [left, right] = covered(x, to.width, (from.width - across) / 2, across);
      const std::int64_t area = (bottom - top) * (right - left);
      std::int64_t sum = area / 2;
      for (std::int64_t row = top; row < bottom; ++row) {
        for (std::int64_t column = left; column < right; ++column) sum += plane[(row * from.width) + column];
      }
      *out++ = static_cast<std::uint8_t>(sum / area);
    }
  }
}

}  // namespace

std::optional<Images> square_of(std::int64_t values) {
  for (const std::int64_t channels : {1, 3}) {
    const std::int64_t side =
        std::llround(std::sqrt(std::abs(static_cast<double>(values)) / static_cast<double>(channels)));
    if (side >= (channels == 1 ? 1 : 4) && channels * side * side == values)
      return Images{.height = side, .width = side, .channels = channels};
  }
  return std::nullopt;
}

void split_into_planes(Images& images) {
  const std::int64_t plane = images.height * images.width;
  rearrange(images, [&](std::int64_t place) { return (place % plane * images.channels) + (place / plane); });
}

// The pixel below is `width` values on in planes, and three times as far with the colours side by side.
Note settle_colours(Images& images) {
  const auto roughness = [&](std::int64_t distance) {
    std::int64_t sum = 0;
    for (std::int64_t i = 0; i < std::min<std::int64_t>(images.count, 200); ++i) {
      const auto image = images.image(i);
      for (std::int64_t at = 0; at + (3 * images.width) < std::ssize(image); ++at)
        sum += std::abs(image[at] - image[at + distance]);
    }
    return static_cast<double>(sum);
  };
  if (roughness(3 * images.width) >= 0.9 * roughness(images.width))
    return Note("The values are three planes: red, green and blue.");
  split_into_planes(images);
  return Note("Each pixel's red, green and blue stand side by side.");
}

void transpose(Images& images) {
  const std::int64_t plane = images.height * images.width;
  rearrange(images, [&](std::int64_t place) {
    const std::int64_t within = place % plane;
    return place - within + (within % images.height * images.width) + (within / images.height);
  });
  std::swap(images.height, images.width);
}

void fit_picture(const Images& picture, std::span<std::uint8_t> place, const Images& like) {
  const std::int64_t from = picture.height * picture.width;
  const std::int64_t to = like.height * like.width;
  std::vector<std::uint8_t> grey;
  if (picture.channels == 3 && like.channels == 1) {  // with the weights of ITU-R BT.601
    const std::vector<std::uint8_t>& rgb = picture.pixels;
    for (std::int64_t i = 0; i < from; ++i)
      grey.push_back(static_cast<std::uint8_t>(
          ((299 * rgb[i]) + (587 * rgb[from + i]) + (114 * rgb[(2 * from) + i]) + 500) / 1000));
  }
  for (std::int64_t channel = 0; channel < like.channels; ++channel) {
    const std::uint8_t* plane =
        grey.empty() ? &picture.pixels[channel % picture.channels * from] : grey.data();
    if (picture.height == like.height && picture.width == like.width) {
      std::copy_n(plane, to, &place[channel * to]);
    } else {
      scale_plane(plane, picture, &place[channel * to], like);
    }
  }
}

Images refitted(const Images& images, const DataShape& shape, const Control& control) {
  Images out{images.count, shape.height, shape.width, {}, images.labels, shape.channels};
  out.pixels.resize(out.count * out.image_bytes());
  for (std::int64_t i = 0; i < images.count; ++i) {
    control.throw_if_stopping();
    fit_picture(images.slice(i, 1), std::span(out.pixels).subspan(i * out.image_bytes()), out);
  }
  return out;
}

// Below half the range no two values meet, so the files' own can be told from the stretched ones.
void stretch_dark(Dataset& data) {
  int brightest = 0;
  for (const Images* images : {&data.train, &data.held_out}) {
    for (const std::uint8_t pixel : images->pixels) {
      brightest = std::max<int>(brightest, pixel);
      if (brightest >= 128) return;
    }
  }
  if (brightest == 0) return;
  data.white = brightest;
  for (Images* images : {&data.train, &data.held_out}) {
    for (std::uint8_t& pixel : images->pixels)
      pixel = static_cast<std::uint8_t>(((pixel * 255) + (brightest / 2)) / brightest);
  }
  std::erase(data.reading, Note("Pixels run from 0 to 255."));
  data.reading.push_back(Note("Pixels run from 0 to {white}, and were scaled to 255.", brightest));
}

}  // namespace breakeven
