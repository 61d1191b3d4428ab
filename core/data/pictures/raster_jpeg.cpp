#include <turbojpeg.h>

#include <algorithm>
#include <memory>

#include "core/basics/text.h"
#include "core/data/pictures/raster.h"

namespace breakeven {
namespace {

// A JPEG is a chain of segments, each with a marker and its length. EXIF is one of those before the pixels.
std::string_view exif_of_jpeg(std::string_view bytes) {
  constexpr std::uint32_t exif_marker = 0xFFE1;
  constexpr std::uint32_t pixels_marker = 0xFFDA;
  constexpr std::string_view title("Exif\0\0", 6);
  for (std::size_t at = 2; at + 4 < bytes.size() && bytes[at] == '\xFF';) {
    const std::uint32_t marker = number_in(bytes, at, 2, true);
    const std::size_t length = number_in(bytes, at + 2, 2, true);
    if (marker == pixels_marker || length < 2) break;
    const std::string_view content = bytes.substr(at + 4, length - 2);
    if (marker == exif_marker && content.starts_with(title)) return content.substr(title.size());
    at += 2 + length;
  }
  return {};
}

// A JPEG holds its inks inverted.
void inks_to_colours(Raster& raster) {
  std::vector<std::uint8_t>& values = raster.values;
  for (std::size_t pixel = 0; 4 * pixel < values.size(); ++pixel) {
    const int black = values[(4 * pixel) + 3];
    for (std::size_t ink = 0; ink < 3; ++ink)
      values[(3 * pixel) + ink] = static_cast<std::uint8_t>(values[(4 * pixel) + ink] * black / 255);
  }
  raster.stride = 3;
  values.resize(raster.bytes());
}

}  // namespace

int exif_orientation(std::string_view exif) {
  constexpr std::uint32_t orientation_tag = 0x112;
  constexpr std::uint64_t field_bytes = 12;
  const bool big_endian = exif.starts_with("MM");
  const std::uint64_t directory = number_in(exif, 4, 4, big_endian);
  const std::uint32_t fields = number_in(exif, directory, 2, big_endian);
  for (std::uint32_t i = 0; i < fields; ++i) {
    const std::uint64_t field = directory + 2 + (i * field_bytes);
    if (number_in(exif, field, 2, big_endian) != orientation_tag) continue;
    const auto orientation = static_cast<int>(number_in(exif, field + 8, 2, big_endian));
    return orientation >= 1 && orientation <= 8 ? orientation : 1;
  }
  return 1;
}

std::optional<Raster> decode_jpeg(std::string_view bytes, bool size_only, std::int64_t enough) {
  const std::unique_ptr<void, void (*)(tjhandle)> jpeg(tj3Init(TJINIT_DECOMPRESS), tj3Destroy);
  // Many cameras' files draw a warning and are whole all the same.
  const auto failed = [&](int status) {
    return status != 0 && (tj3GetErrorCode(jpeg.get()) != TJERR_WARNING ||
                           contains(lower(tj3GetErrorStr(jpeg.get())), "premature"));
  };
  const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
  tj3Set(jpeg.get(), TJPARAM_SCANLIMIT, 500);
  if (failed(tj3DecompressHeader(jpeg.get(), data, bytes.size()))) return std::nullopt;
  Raster raster{.height = tj3Get(jpeg.get(), TJPARAM_JPEGHEIGHT),
                .width = tj3Get(jpeg.get(), TJPARAM_JPEGWIDTH),
                .orientation = exif_orientation(exif_of_jpeg(bytes))};
  if (!raster.has_usable_size()) return std::nullopt;
  if (size_only) return raster;
  int shrink = 1;
  while (enough > 0 && shrink < 8 && std::min(raster.height, raster.width) >= 2 * enough * shrink)
    shrink *= 2;
  if (tj3SetScalingFactor(jpeg.get(), {1, shrink}) != 0) return std::nullopt;
  for (std::int64_t* side : {&raster.height, &raster.width}) *side = (*side + shrink - 1) / shrink;
  const int space = tj3Get(jpeg.get(), TJPARAM_COLORSPACE);
  const bool inks = space == TJCS_CMYK || space == TJCS_YCCK;
  raster.stride = inks ? 4 : 3;
  raster.values.resize(raster.bytes());
  if (failed(tj3Decompress8(jpeg.get(), data, bytes.size(), raster.values.data(), 0,
                            inks ? TJPF_CMYK : TJPF_RGB)))
    return std::nullopt;
  if (inks) inks_to_colours(raster);
  return raster;
}

}  // namespace breakeven
