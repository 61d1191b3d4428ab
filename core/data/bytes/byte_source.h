#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/basics/control.h"

namespace breakeven {

// A file's content, unpacked on the fly if its first bytes say gzip, whatever it is called. Reading
// reports progress, and throws Cancelled on request and InputError for damage.
class ByteSource {
 public:
  // Writes up to that many bytes and returns their number, which is 0 only at the end.
  using Pull = std::function<std::size_t(char*, std::size_t)>;

  ByteSource(const std::filesystem::path& path, const Control& control);
  ByteSource(std::string name, Pull pull, std::optional<std::int64_t> size, const Control& control);
  ByteSource(const ByteSource&) = delete;
  ByteSource& operator=(const ByteSource&) = delete;
  ~ByteSource() = default;

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] bool packed() const { return packed_; }
  // The content's length, if that is known without reading it.
  [[nodiscard]] std::optional<std::int64_t> size() const { return packed_ ? std::nullopt : stored_size_; }

  // Both give fewer bytes only at the end. A view lasts until the next call.
  std::string_view peek(std::size_t count);
  std::string_view read(std::size_t count);

 private:
  void unpack();
  bool fill();

  std::string name_;
  const Control& control_;
  Pull pull_;
  std::optional<std::int64_t> stored_size_;
  std::int64_t taken_ = 0;  // of the stored bytes
  std::int64_t given_ = 0;
  bool packed_ = false;
  std::string buffer_;
  std::size_t position_ = 0;
};

// The bytes must outlast it.
std::unique_ptr<ByteSource> source_of(std::string name, std::string_view bytes, const Control& control);

// Refuses what has grown past anything that real data does.
void check_growth(const std::string& name, std::int64_t packed, std::int64_t unpacked);

std::string gzip(std::string_view bytes);

}  // namespace breakeven
