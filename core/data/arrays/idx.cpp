#include "core/data/arrays/idx.h"

#include "core/basics/errors.h"
#include "core/data/bytes/content.h"

namespace breakeven {
namespace {

constexpr int unsigned_bytes = 8;

std::string header_bytes(const std::vector<std::int64_t>& sizes) {
  std::string bytes{0, 0, unsigned_bytes, static_cast<char>(sizes.size())};
  for (const std::int64_t size : sizes) {
    for (const unsigned shift : {24U, 16U, 8U, 0U})
      bytes += static_cast<char>(static_cast<std::uint64_t>(size) >> shift);
  }
  return bytes;
}

}  // namespace

ArrayHeader peek_idx_header(ByteSource& source) {
  const std::string_view start = source.peek(sniffed_bytes);
  if (!looks_like_idx(start))
    refuse("{file} does not start with an IDX or NumPy header. Download or copy it again.", source.name());
  const std::size_t dimensions = static_cast<unsigned char>(start[3]);
  if (dimensions < 1 || dimensions > 4) {
    refuse("{file} has {dimensions} dimensions (byte 4); labels have 1 and images 3.", source.name(),
           dimensions);
  }
  const int type = static_cast<unsigned char>(start[2]);
  using Type = ArrayHeader::Type;
  ArrayHeader header{.type = type == unsigned_bytes ? Type::natural
                             : type < 13            ? Type::integer
                                                    : Type::real,
                     .value_bytes = type <= 9    ? 1U
                                    : type == 11 ? 2U
                                    : type == 14 ? 8U
                                                 : 4U,
                     .length = 4 + (4 * dimensions)};
  if (start.size() < header.length) refuse("{file} is cut off inside its IDX header.", source.name());
  for (std::size_t i = 1; i <= dimensions; ++i) {
    std::int64_t& size = header.sizes.emplace_back();
    for (const char byte : start.substr(4 * i, 4)) size = (size * 256) + static_cast<unsigned char>(byte);
  }
  return header;
}

std::string to_idx_images(const Images& images) {
  std::vector sizes{images.count, images.height, images.width};
  if (images.channels > 1) sizes.insert(sizes.begin() + 1, images.channels);
  return header_bytes(sizes).append(images.pixels.begin(), images.pixels.end());
}

std::string to_idx_labels(const Images& images) {
  std::string bytes = header_bytes({images.count});
  const bool wide = std::ranges::any_of(images.labels, [](std::uint16_t label) { return label > 255; });
  if (wide) bytes[2] = 11;
  for (const std::uint16_t label : images.labels) {
    if (wide) bytes += static_cast<char>(label >> 8U);
    bytes += static_cast<char>(label);
  }
  return bytes;
}

}  // namespace breakeven
