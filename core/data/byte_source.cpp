#include "core/data/byte_source.h"

#define ZLIB_CONST
#include <zlib.h>

#include <cerrno>

#include "core/basics/errors.h"
#include "core/basics/format.h"
#include "core/platform/files.h"

namespace breakeven {
namespace {

constexpr std::size_t block_size = std::size_t{1} << 18U;
constexpr int gzip_window = 15 + 16;
constexpr std::string_view gzip_magic = "\x1F\x8B";

class Inflater {
 public:
  Inflater(std::string name, std::string first, ByteSource::Blocks rest)
      : name_(std::move(name)), rest_(std::move(rest)) {
    if (inflateInit2(&stream_, gzip_window) != Z_OK) throw std::bad_alloc();
    take(std::move(first));
  }
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;
  ~Inflater() { inflateEnd(&stream_); }

  std::string next() {
    std::string out(block_size, '\0');
    stream_.next_out = reinterpret_cast<Bytef*>(out.data());
    stream_.avail_out = static_cast<uInt>(out.size());
    while (stream_.avail_out > 0 && has_input()) {
      const int code = inflate(&stream_, Z_NO_FLUSH);
      if (code != Z_OK && code != Z_STREAM_END) {
        refuse("{} is a damaged gzip archive near byte {} ({}). Download or copy it again.", name_,
               format_count(taken_ - stream_.avail_in), stream_.msg != nullptr ? stream_.msg : "no progress");
      }
      inside_member_ = code == Z_OK;
      if (!inside_member_) inflateReset(&stream_);
    }
    out.resize(out.size() - stream_.avail_out);
    given_ += std::ssize(out);
    // Real images pack about 5 to 1, and their text 20 to 1.
    if (given_ > 256'000'000 && given_ > 200 * taken_) {
      refuse("{} unpacks to more than 200 times its size, which no set of images does.", name_);
    }
    return out;
  }

 private:
  void take(std::string block) {
    input_ = std::move(block);
    taken_ += std::ssize(input_);
    stream_.next_in = reinterpret_cast<const Bytef*>(input_.data());
    stream_.avail_in = static_cast<uInt>(input_.size());
  }

  // An archive may hold several members, and zeros after the last.
  bool has_input() {
    for (;;) {
      if (stream_.avail_in == 0) take(rest_());
      if (stream_.avail_in == 0 && inside_member_) {
        refuse("{} is a gzip archive that is cut off after byte {}. Download or copy it again.", name_,
               format_count(taken_));
      }
      if (stream_.avail_in == 0) return false;
      if (inside_member_ || *stream_.next_in != 0) return true;
      ++stream_.next_in;
      --stream_.avail_in;
    }
  }

  std::string name_;
  ByteSource::Blocks rest_;
  std::string input_;
  z_stream stream_{};
  bool inside_member_ = true;
  std::int64_t taken_ = 0;
  std::int64_t given_ = 0;
};

}  // namespace

ByteSource::ByteSource(const std::filesystem::path& path, const Control& control) : name_(utf8(path)) {
  const std::shared_ptr<std::FILE> file = open_to_read(path);
  std::error_code error;
  if (const auto size = std::filesystem::file_size(path, error); !error)
    stored_size_ = static_cast<std::int64_t>(size);
  blocks_ = [file, path, &control, total = stored_size_.value_or(0), done = 0.0]() mutable {
    control.throw_if_stopping();
    std::string block(block_size, '\0');
    block.resize(std::feof(file.get()) != 0 ? 0 : std::fread(block.data(), 1, block.size(), file.get()));
    if (std::ferror(file.get()) != 0)
      refuse("Cannot read {}: {}.", utf8(path), std::generic_category().message(errno));
    done += static_cast<double>(block.size());
    if (total > 0) control.report({"Reading " + utf8(path.filename()), done / static_cast<double>(total)});
    return block;
  };
  unpack();
}

ByteSource::ByteSource(std::string name, std::string bytes, const Control& control)
    : name_(std::move(name)), stored_size_(std::ssize(bytes)), buffer_(std::move(bytes)) {
  blocks_ = [&control] {
    control.throw_if_stopping();
    return std::string();
  };
  unpack();
}

// Some servers and browsers pack an archive a second time.
void ByteSource::unpack() {
  for (int layer = 0; peek(gzip_magic.size()) == gzip_magic; ++layer) {
    if (layer == 2) refuse("{} is packed three times over. Unpack it first.", name_);
    auto inflater = std::make_shared<Inflater>(name_, std::exchange(buffer_, {}), std::move(blocks_));
    blocks_ = [inflater] { return inflater->next(); };
    packed_ = true;
  }
}

std::string_view ByteSource::peek(std::size_t count) {
  while (buffer_.size() - position_ < count) {
    const std::string block = blocks_();
    if (block.empty()) break;
    buffer_.erase(0, std::exchange(position_, 0));
    buffer_ += block;
  }
  return std::string_view(buffer_).substr(position_, count);
}

std::string_view ByteSource::read(std::size_t count) {
  const std::string_view bytes = peek(count);
  position_ += bytes.size();
  return bytes;
}

std::string gzip(std::string_view bytes) {
  z_stream stream{};
  if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, gzip_window, 8, Z_DEFAULT_STRATEGY) != Z_OK)
    throw std::bad_alloc();
  std::string out;
  std::string block(block_size, '\0');
  for (int code = Z_OK; code != Z_STREAM_END;) {
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(std::min(bytes.size(), block_size));
    stream.next_out = reinterpret_cast<Bytef*>(block.data());
    stream.avail_out = static_cast<uInt>(block.size());
    const std::size_t offered = stream.avail_in;
    code = deflate(&stream, offered == bytes.size() ? Z_FINISH : Z_NO_FLUSH);
    bytes.remove_prefix(offered - stream.avail_in);
    out.append(block, 0, block.size() - stream.avail_out);
  }
  deflateEnd(&stream);
  return out;
}

}  // namespace breakeven
