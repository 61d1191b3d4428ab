#include <png.h>

#include <csetjmp>

#include "core/basics/scope_exit.h"
#include "core/data/pictures/raster.h"

#ifdef _MSC_VER
#pragma warning(disable : 4611)  // no object with a destructor lies between the jump and its target
#endif

namespace breakeven {
namespace {

void feed_png(png_structp png, png_bytep out, std::size_t count) {
  auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(png));
  if (rest.size() < count) png_error(png, "");
  rest.remove_prefix(rest.copy(reinterpret_cast<char*>(out), count));
}

// libpng reports damage by jumping back here. Its simpler interface would change 16-bit values.
bool read_png(png_structp png, png_infop info, bool size_only, Raster& raster) {
  if (setjmp(png_jmpbuf(png)) != 0) return false;
  png_read_info(png, info);
  raster.height = png_get_image_height(png, info);
  raster.width = png_get_image_width(png, info);
  if (!raster.has_usable_size()) return false;
  png_bytep exif = nullptr;
  png_uint_32 exif_bytes = 0;
  if (png_get_eXIf_1(png, info, &exif_bytes, &exif) != 0)
    raster.orientation = exif_orientation({reinterpret_cast<const char*>(exif), exif_bytes});
  if (size_only) return true;
  png_set_expand(png);
  const int passes = png_set_interlace_handling(png);
  png_read_update_info(png, info);
  raster.stride = png_get_channels(png, info);
  raster.deep = png_get_bit_depth(png, info) == 16;
  const std::size_t row_bytes = raster.bytes() / raster.height;
  for (int pass = 0; pass < passes; ++pass) {
    for (std::size_t end = row_bytes; end <= raster.bytes(); end += row_bytes) {
      // Row by row, so that a small file cannot claim much memory with its header alone.
      if (raster.values.size() < end) raster.values.resize(end);
      png_read_row(png, &raster.values[end - row_bytes], nullptr);
    }
  }
  return true;
}

}  // namespace

std::optional<Raster> decode_png(std::string_view bytes, bool size_only) {
  const auto give_up = [](png_structp reader, png_const_charp /*cause*/) { png_longjmp(reader, 1); };
  const auto ignore = [](png_structp /*reader*/, png_const_charp /*warning*/) {};
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, give_up, ignore);
  png_infop info = png_create_info_struct(png);
  const ScopeExit free([&] { png_destroy_read_struct(&png, &info, nullptr); });
  if (info == nullptr) throw std::bad_alloc();
  png_set_read_fn(png, &bytes, feed_png);
  Raster raster;
  if (!read_png(png, info, size_only, raster)) return std::nullopt;
  return raster;
}

}  // namespace breakeven
