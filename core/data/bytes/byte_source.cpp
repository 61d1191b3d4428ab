#include "core/data/bytes/byte_source.h"

#define ZLIB_CONST
#include <zlib.h>

#include <cerrno>

#include "core/basics/encoding.h"
#include "core/basics/errors.h"
#include "core/data/problems.h"
#include "core/platform/files.h"
#include "core/platform/inputs.h"
#include "core/platform/system.h"

namespace breakeven {
namespace {

constexpr std::size_t block_size = std::size_t{1} << 18U;
constexpr std::string_view gzip_magic = "\x1F\x8B";
constexpr int with_gzip_header = 15 + 16;

// One layer of gzip. Members that follow one another are joined, and other bytes after the last are ignored.
class Inflater {
 public:
  Inflater(std::string name, std::string start, ByteSource::Pull pull)
      : name_(std::move(name)), input_(std::move(start)), pull_(std::move(pull)), taken_(std::ssize(input_)) {
    if (inflateInit2(&stream_, with_gzip_header) != Z_OK) throw std::bad_alloc();
    offer_input();
  }
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;
  ~Inflater() { inflateEnd(&stream_); }

  std::size_t read(char* out, std::size_t room) {
    stream_.next_out = reinterpret_cast<Bytef*>(out);
    stream_.avail_out = static_cast<uInt>(room);
    while (stream_.avail_out == room) {
      if (stream_.avail_in == 0) refill();
      if (between_members_ && (stream_.avail_in == 0 || static_cast<char>(*stream_.next_in) != gzip_magic[0]))
        break;
      const int code = inflate(&stream_, Z_NO_FLUSH);
      if (code == Z_BUF_ERROR)
        refuse("{file} is a gzip archive that is cut off after byte {byte:count}. Download or copy it again.",
               name_, taken_);
      if (code != Z_OK && code != Z_STREAM_END) {
        refuse(
            "{file} is a damaged gzip archive near byte {byte:count} ({cause}). Download or copy it again.",
            name_, taken_ - stream_.avail_in, stream_.msg != nullptr ? stream_.msg : "");
      }
      between_members_ = code == Z_STREAM_END;
      if (between_members_) inflateReset(&stream_);
    }
    return room - stream_.avail_out;
  }

 private:
  void refill() {
    input_.resize(block_size / 4);
    input_.resize(pull_(input_.data(), input_.size()));
    taken_ += std::ssize(input_);
    offer_input();
  }
  void offer_input() {
    stream_.next_in = reinterpret_cast<const Bytef*>(input_.data());
    stream_.avail_in = static_cast<uInt>(input_.size());
  }

  std::string name_;
  std::string input_;
  ByteSource::Pull pull_;
  std::int64_t taken_;
  z_stream stream_{};
  bool between_members_ = false;
};

ByteSource::Pull pull_from(const std::filesystem::path& path) {
  std::error_code error;
  note_input(path);
  const std::shared_ptr<std::FILE> file =
      std::filesystem::is_fifo(path, error) ? File(os::open_file(path, "rb")) : open_to_read(path);
  return [file, name = utf8(path)](char* out, std::size_t room) {
    const std::size_t count = file ? std::fread(out, 1, room, file.get()) : 0;
    if (!file || std::ferror(file.get()) != 0)
      refuse("Cannot read {file}: {cause}.", name, std::generic_category().message(errno));
    return count;
  };
}

std::optional<std::int64_t> size_on_disk(const std::filesystem::path& path) {
  std::error_code error;
  const auto size = std::filesystem::file_size(path, error);
  return error ? std::nullopt : std::optional(static_cast<std::int64_t>(size));
}

}  // namespace

// Real images pack about 5 to 1, and their text 20 to 1.
void check_growth(const std::string& name, std::int64_t packed, std::int64_t unpacked) {
  if (unpacked > 256'000'000 && packed > 0 && unpacked / 200 > packed)
    throw DataError(
        Problem::unpacks_too_far,
        Note("{file} unpacks to more than 200 times its size, which no set of images does.", name));
}

ByteSource::ByteSource(const std::filesystem::path& path, const Control& control)
    : ByteSource(utf8(path), pull_from(path), size_on_disk(path), control) {}

// Some servers and browsers pack an archive a second time.
ByteSource::ByteSource(std::string name, Pull pull, std::optional<std::int64_t> size, const Control& control)
    : name_(std::move(name)), control_(control), stored_size_(size) {
  pull_ = [this, stored = std::move(pull)](char* out, std::size_t room) {
    const std::size_t count = stored(out, room);
    taken_ += static_cast<std::int64_t>(count);
    return count;
  };
  for (int layer = 1; peek(gzip_magic.size()) == gzip_magic; ++layer) {
    if (layer == 3) refuse("{file} is packed three times over. Unpack it first.", name_);
    unpack();
  }
}

std::unique_ptr<ByteSource> source_of(std::string name, std::string_view bytes, const Control& control) {
  const auto pull = [rest = bytes](char* out, std::size_t room) mutable {
    const std::size_t count = rest.copy(out, room);
    rest.remove_prefix(count);
    return count;
  };
  return std::make_unique<ByteSource>(std::move(name), pull, std::ssize(bytes), control);
}

void ByteSource::unpack() {
  const auto layer = std::make_shared<Inflater>(name_, std::exchange(buffer_, {}), std::move(pull_));
  pull_ = [layer](char* out, std::size_t room) { return layer->read(out, room); };
  packed_ = true;
  given_ = 0;
}

bool ByteSource::fill() {
  control_.throw_if_stopping();
  buffer_.erase(0, std::exchange(position_, 0));
  const std::size_t kept = buffer_.size();
  // A set may have a million small files, which must not each pay for a whole block.
  const bool small = size() && std::cmp_less(stored_size_.value_or(0), block_size / 2);
  const std::size_t room = small ? static_cast<std::size_t>(stored_size_.value_or(0)) + 256 : block_size;
  buffer_.resize(kept + room);
  const std::size_t count = pull_(&buffer_[kept], room);
  buffer_.resize(kept + count);
  check_growth(name_, taken_, given_ += static_cast<std::int64_t>(count));
  if (stored_size_ > 0 && !small) {
    control_.report({Note("Reading {file}", valid_utf8(utf8(path_from(name_).filename()))),
                     static_cast<double>(taken_) / static_cast<double>(stored_size_.value_or(1))});
  }
  return count > 0;
}

std::string_view ByteSource::peek(std::size_t count) {
  while (buffer_.size() - position_ < count && fill()) {
  }
  return std::string_view(buffer_).substr(position_, count);
}

std::string_view ByteSource::read(std::size_t count) {
  const std::string_view bytes = peek(count);
  position_ += bytes.size();
  return bytes;
}

// One call does, since a data set's limit is below zlib's.
std::string gzip(std::string_view bytes) {
  z_stream stream{.next_in = reinterpret_cast<const Bytef*>(bytes.data()),
                  .avail_in = static_cast<uInt>(bytes.size())};
  if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, with_gzip_header, 8, Z_DEFAULT_STRATEGY) != Z_OK)
    throw std::bad_alloc();
  std::string out(deflateBound(&stream, stream.avail_in), '\0');
  stream.next_out = reinterpret_cast<Bytef*>(out.data());
  stream.avail_out = static_cast<uInt>(out.size());
  deflate(&stream, Z_FINISH);
  deflateEnd(&stream);
  return out.erase(stream.total_out);
}

}  // namespace breakeven
