#include "core/data/picture.h"

#include <png.h>
#include <turbojpeg.h>

#include "core/basics/scope_exit.h"
#include "core/data/content.h"
#include "core/experiment/limits.h"

namespace breakeven {
namespace {

// From `stride` values for each pixel, of which the first `channels` count.
void take_planes(Images& picture, const std::vector<std::uint8_t>& values, std::size_t stride) {
  const std::size_t plane = values.size() / stride;
  bool coloured = false;
  for (std::size_t at = 0; at < values.size() && stride >= 3 && !coloured; at += stride)
    coloured = values[at] != values[at + 1] || values[at] != values[at + 2];
  picture.channels = coloured ? 3 : 1;
  picture.pixels.resize(picture.image_bytes());
  for (std::int64_t channel = 0; channel < picture.channels; ++channel) {
    for (std::size_t i = 0; i < plane; ++i)
      picture.pixels[(channel * plane) + i] = values[(i * stride) + channel];
  }
}

std::optional<Images> decode_png(std::string_view bytes, bool size_only) {
  png_image png{.version = PNG_IMAGE_VERSION};
  const ScopeExit free([&] { png_image_free(&png); });
  if (png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()) == 0) return std::nullopt;
  Images picture{1, png.height, png.width};
  if (picture.height * picture.width > limits::picture_pixels) return std::nullopt;
  if (size_only) return picture;
  png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;  // or else they would be taken for linear light, and brightened
  png.format &= PNG_FORMAT_FLAG_COLOR | PNG_FORMAT_FLAG_ALPHA;
  const std::size_t stride = PNG_IMAGE_PIXEL_CHANNELS(png.format);
  std::vector<std::uint8_t> values(picture.height * picture.width * stride);
  if (png_image_finish_read(&png, nullptr, values.data(), 0, nullptr) == 0) return std::nullopt;
  take_planes(picture, values, stride);
  return picture;
}

std::optional<Images> decode_jpeg(std::string_view bytes, bool size_only, std::int64_t enough) {
  const std::unique_ptr<void, void (*)(tjhandle)> jpeg(tj3Init(TJINIT_DECOMPRESS), tj3Destroy);
  // Many cameras' files draw a warning and are whole all the same.
  const auto failed = [&](int status) {
    return status != 0 && (tj3GetErrorCode(jpeg.get()) != TJERR_WARNING ||
                           contains(lower(tj3GetErrorStr(jpeg.get())), "premature"));
  };
  const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
  tj3Set(jpeg.get(), TJPARAM_SCANLIMIT, 500);
  if (failed(tj3DecompressHeader(jpeg.get(), data, bytes.size()))) return std::nullopt;
  Images picture{1, tj3Get(jpeg.get(), TJPARAM_JPEGHEIGHT), tj3Get(jpeg.get(), TJPARAM_JPEGWIDTH)};
  if (picture.height < 1 || picture.height * picture.width > limits::picture_pixels) return std::nullopt;
  if (size_only) return picture;
  int shrink = 1;
  while (enough > 0 && shrink < 8 && std::min(picture.height, picture.width) >= 2 * enough * shrink)
    shrink *= 2;
  if (tj3SetScalingFactor(jpeg.get(), {1, shrink}) != 0) return std::nullopt;
  for (std::int64_t* side : {&picture.height, &picture.width}) *side = (*side + shrink - 1) / shrink;
  const int space = tj3Get(jpeg.get(), TJPARAM_COLORSPACE);
  const bool inks = space == TJCS_CMYK || space == TJCS_YCCK;
  const std::size_t stride = inks ? 4 : 3;
  std::vector<std::uint8_t> values(picture.height * picture.width * stride);
  if (failed(tj3Decompress8(jpeg.get(), data, bytes.size(), values.data(), 0, inks ? TJPF_CMYK : TJPF_RGB)))
    return std::nullopt;
  for (std::size_t at = 0; inks && at < values.size(); ++at) {  // a JPEG holds its inks inverted
    if (at % 4 < 3) values[at] = static_cast<std::uint8_t>(values[at] * values[at | 3U] / 255);
  }
  take_planes(picture, values, stride);
  return picture;
}

}  // namespace

std::optional<Images> decode_picture(std::string_view bytes, bool size_only, std::int64_t enough) {
  if (looks_like_png(bytes)) return decode_png(bytes, size_only);
  return looks_like_jpeg(bytes) ? decode_jpeg(bytes, size_only, enough) : std::nullopt;
}

}  // namespace breakeven
