#pragma once

#include "core/data/bytes/items.h"

struct archive;
struct archive_entry;

namespace breakeven {

// Whether a file that starts so is a zip or tar archive, or is packed with bzip2, xz or Zstandard.
bool looks_like_archive(std::string_view start);

struct ArchiveFile {
  enum class Kind : std::uint8_t { plain, hard_link, symbolic_link };

  std::string path;
  Kind kind = Kind::plain;
  std::string target;  // of a hard link from the archive's top, and of a symbolic one from its own folder
};

// Goes through an archive's entries once. Damage, and sizes past the limits, are InputErrors.
class ArchiveReader {
 public:
  // Progress goes to `reporter`, if one is given, in place of `control`.
  ArchiveReader(const Item& item, const Control& control, const Control* reporter = nullptr);
  ArchiveReader(const ArchiveReader&) = delete;
  ArchiveReader& operator=(const ArchiveReader&) = delete;
  ~ArchiveReader() = default;

  bool next();
  [[nodiscard]] std::int64_t place() const { return place_; }
  // Nothing for a folder or a device.
  [[nodiscard]] std::optional<ArchiveFile> file() const;

  // The member must not lie before the present entry.
  void go_to(const Item& member);
  static std::unique_ptr<ByteSource> open(const std::shared_ptr<ArchiveReader>& reader, const Item& member,
                                          const Control& control);

 private:
  void check(std::int64_t status);
  void check_end() const;
  void count(std::int64_t& total, std::int64_t more) const;

  std::string name_;
  std::string stem_;
  const Control& control_;
  std::unique_ptr<ByteSource> source_;
  std::exception_ptr failure_;  // of the source, carried past libarchive's C frames
  std::shared_ptr<archive> archive_;
  archive_entry* entry_ = nullptr;
  std::int64_t place_ = -1;
  std::int64_t packed_ = 0;
  std::int64_t promised_ = 0;
  std::int64_t unpacked_ = 0;
};

}  // namespace breakeven
