#include "core/data/pictures/picture.h"

#include <array>
#include <cmath>

#include "core/data/bytes/content.h"
#include "core/data/pictures/raster.h"

namespace breakeven {
namespace {

bool looks_like_bmp(std::string_view start) {
  return start.starts_with("BM") && start.size() >= 18 && number_in(start, 14, 4, false) <= 124;
}

bool looks_like_netpbm(std::string_view start) {
  return start.size() > 3 && start[0] == 'P' && start[1] >= '1' && start[1] <= '6' &&
         contains(" \r\n", start.substr(2, 1)) && contains("0123456789#\n", start.substr(3, 1));
}

std::optional<Raster> decode_raster(std::string_view bytes, const PictureRequest& request) {
  if (looks_like_png(bytes)) return decode_png(bytes, request.size_only);
  if (looks_like_jpeg(bytes)) return decode_jpeg(bytes, request.size_only, request.enough);
  if (looks_like_bmp(bytes)) return decode_bmp(bytes, request.size_only);
  return looks_like_netpbm(bytes) ? decode_netpbm(bytes, request.size_only) : std::nullopt;
}

std::size_t colours_of(const Raster& raster) { return raster.stride < 3 ? 1 : 3; }

// Returns the brightest value, or 0 if the values are only bytes written twice.
int reduce_to_bytes(Raster& raster, int white) {
  std::vector<std::uint8_t>& values = raster.values;
  const std::size_t count = values.size() / 2;
  const auto is_colour = [&](std::size_t i) { return i % raster.stride < colours_of(raster); };
  bool doubled = true;
  for (std::size_t i = 0; i < count && doubled; ++i)
    doubled = !is_colour(i) || values[2 * i] == values[(2 * i) + 1];
  int brightest = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const int value = (values[2 * i] * 256) + values[(2 * i) + 1];
    const bool ranged = is_colour(i) && !doubled;
    const int top = ranged ? white : deepest_white;
    if (ranged) brightest = std::max(brightest, value);
    values[i] = static_cast<std::uint8_t>(std::min(((value * 255) + (top / 2)) / top, 255));
  }
  values.resize(count);
  raster.deep = false;
  return brightest;
}

struct ChannelSpread {
  double mean = 0;
  double deviation = 0;
};

ChannelSpread spread_of_channel(const Raster& raster, std::size_t channel) {
  const auto pixels = static_cast<double>(raster.height * raster.width);
  std::int64_t sum = 0;
  for (std::size_t at = channel; at < raster.values.size(); at += raster.stride) sum += raster.values[at];
  ChannelSpread spread{static_cast<double>(sum) / pixels};
  for (std::size_t at = channel; at < raster.values.size(); at += raster.stride)
    spread.deviation += std::abs(raster.values[at] - spread.mean) / pixels;
  return spread;
}

// A drawing program may fill the picture with the ink's colour, and keep the strokes in the transparency
// alone. Such a picture is laid on black, and black ink becomes white. Returns whether it was one.
bool reveal_ink(Raster& raster) {
  constexpr double faint = 1.0 / 16;  // of the colours' contrast, against that of the transparency
  constexpr double dark = 64;
  const std::size_t colours = colours_of(raster);
  if (raster.stride == colours) return false;
  const double strokes = spread_of_channel(raster, colours).deviation;
  bool dark_ink = true;
  for (std::size_t channel = 0; channel < colours; ++channel) {
    const ChannelSpread spread = spread_of_channel(raster, channel);
    if (spread.deviation >= faint * strokes) return false;
    dark_ink = dark_ink && spread.mean < dark;
  }
  for (std::size_t at = 0; at < raster.values.size(); at += raster.stride) {
    for (std::size_t channel = 0; channel < colours; ++channel) {
      const int ink = dark_ink ? 255 : raster.values[at + channel];
      raster.values[at + channel] =
          static_cast<std::uint8_t>(((ink * raster.values[at + colours]) + 127) / 255);
    }
  }
  return true;
}

// How the stored rows and columns run through the upright picture, for each of EXIF's orientations.
struct Turn {
  bool swapped = false;
  bool rows_backwards = false;
  bool columns_backwards = false;
};
constexpr std::array<Turn, 8> exif_turns{{{false, false, false},
                                          {false, false, true},
                                          {false, true, true},
                                          {false, true, false},
                                          {true, false, false},
                                          {true, true, false},
                                          {true, true, true},
                                          {true, false, true}}};

void take_planes(Images& image, const Raster& raster, const Turn& turn) {
  const std::vector<std::uint8_t>& values = raster.values;
  bool coloured = false;
  for (std::size_t at = 0; at < values.size() && raster.stride >= 3 && !coloured; at += raster.stride)
    coloured = values[at] != values[at + 1] || values[at] != values[at + 2];
  image.channels = coloured ? 3 : 1;
  image.pixels.resize(image.image_bytes());
  const std::int64_t row_step = turn.swapped ? 1 : image.width;
  const std::int64_t column_step = turn.swapped ? image.width : 1;
  for (std::int64_t channel = 0; channel < image.channels; ++channel) {
    std::uint8_t* plane = &image.pixels[channel * image.height * image.width];
    std::size_t from = channel;
    for (std::int64_t y = 0; y < raster.height; ++y) {
      std::uint8_t* row = plane + ((turn.rows_backwards ? raster.height - 1 - y : y) * row_step);
      for (std::int64_t x = 0; x < raster.width; ++x, from += raster.stride)
        row[(turn.columns_backwards ? raster.width - 1 - x : x) * column_step] = values[from];
    }
  }
}

}  // namespace

bool looks_like_picture(std::string_view start) {
  return looks_like_png(start) || looks_like_jpeg(start) || looks_like_bmp(start) || looks_like_netpbm(start);
}

std::optional<Picture> decode_picture(std::string_view bytes, const PictureRequest& request) {
  auto raster = decode_raster(bytes, request);
  if (!raster) return std::nullopt;
  const Turn turn = exif_turns.at(raster->orientation - 1);
  Picture picture{.image = {1, raster->height, raster->width}, .turned = raster->orientation != 1};
  if (turn.swapped) std::swap(picture.image.height, picture.image.width);
  if (request.size_only) return picture;
  if (raster->deep) picture.brightest_deep = reduce_to_bytes(*raster, request.white);
  picture.drawn_in_alpha = reveal_ink(*raster);
  take_planes(picture.image, *raster, turn);
  return picture;
}

}  // namespace breakeven
