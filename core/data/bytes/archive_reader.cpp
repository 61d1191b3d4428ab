#include "core/data/bytes/archive_reader.h"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <array>
#include <clocale>
#include "core/data/problems.h"
#ifdef __APPLE__
#include <xlocale.h>
#endif

#include "core/basics/errors.h"
#include "core/basics/limits.h"
#include "core/basics/scope_exit.h"
#include "core/platform/files.h"

namespace breakeven {
namespace {

constexpr std::size_t archive_block = std::size_t{1} << 16U;

// libarchive hands out names in the thread's locale, and loses those that it cannot hold. On Windows it
// keeps them wide.
template <typename Call>
auto in_utf8(const Call& call) {
#ifndef _WIN32
#ifdef __APPLE__
  constexpr const char* name = "UTF-8";
#else
  constexpr const char* name = "C.UTF-8";
#endif
  static auto* const unicode = newlocale(LC_CTYPE_MASK, name, nullptr);
  const ScopeExit restore([before = uselocale(unicode)] { uselocale(before); });
#endif
  return call();
}

using EntryText = const char* (*)(archive_entry*);

// Archives from older tools do not say what encoding their names have, and those stay bytes.
const char* text_of_entry(archive_entry* entry, EntryText as_bytes, [[maybe_unused]] EntryText as_utf8) {
#ifdef _WIN32
  // libarchive has widened such a name byte by byte, and would make its UTF-8 from that.
  const int mode = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
  const ScopeExit restore([mode, before = std::string(std::setlocale(LC_CTYPE, nullptr))] {
    std::setlocale(LC_CTYPE, before.c_str());
    _configthreadlocale(mode);
  });
  std::setlocale(LC_CTYPE, ".UTF8");
  return as_bytes(entry);
#else
  return in_utf8([&] {
    const char* unicode = as_utf8(entry);
    return unicode != nullptr ? unicode : as_bytes(entry);
  });
#endif
}

}  // namespace

bool looks_like_archive(std::string_view start) {
  return (start.size() > 262 && start.substr(257, 5) == "ustar") ||
         std::ranges::any_of(std::array{"PK\3\4", "PK\5\6", "BZh", "\xFD\x37zXZ", "\x28\xB5\x2F\xFD"},
                             [&](const char* magic) { return start.starts_with(magic); });
}

ArchiveReader::ArchiveReader(const Item& item, const Control& control, const Control* reporter)
    : name_(item.name()),
      stem_(utf8(path_from(item.file_name()).stem())),
      control_(control),
      source_(open_item(item, reporter != nullptr ? *reporter : control)),
      archive_(archive_read_new(), archive_read_free) {
  std::error_code error;
  const std::filesystem::path file = path_from(item.on_disk());
  packed_ = static_cast<std::int64_t>(std::filesystem::file_size(file, error));
  const bool zip = source_->peek(2) == "PK";
  if (zip) {
    archive_read_support_format_zip(archive_.get());
  } else {
    for (const auto add :
         {archive_read_support_filter_bzip2, archive_read_support_filter_xz, archive_read_support_filter_zstd,
          archive_read_support_format_tar, archive_read_support_format_raw})
      add(archive_.get());
  }
  // A zip file on the disk is read by its directory, which tells all sizes at once.
  if (zip && !item.archive && !source_->packed()) {
#ifdef _WIN32
    check(archive_read_open_filename_w(archive_.get(), file.c_str(), archive_block));
#else
    check(archive_read_open_filename(archive_.get(), file.c_str(), archive_block));
#endif
    return;
  }
  const auto feed = [](archive* /*whole*/, void* self, const void** bytes) -> la_ssize_t {
    auto& reader = *static_cast<ArchiveReader*>(self);
    try {
      const std::string_view block = reader.source_->read(archive_block);
      *bytes = block.data();
      return static_cast<la_ssize_t>(block.size());
    } catch (...) {
      reader.failure_ = std::current_exception();
      return ARCHIVE_FATAL;
    }
  };
  check(archive_read_open(archive_.get(), this, nullptr, feed, nullptr));
}

void ArchiveReader::check(std::int64_t status) {
  if (failure_) std::rethrow_exception(failure_);
  control_.throw_if_stopping();
  if (status >= 0) return;
  if (entry_ != nullptr && archive_entry_is_encrypted(entry_) != 0)
    refuse("{file} needs a password. Unpack it and open the folder.", name_);
  const char* cause = archive_error_string(archive_.get());
  refuse("{file} is a damaged archive ({cause}). Download or copy it again.", name_,
         cause != nullptr ? cause : "");
}

void ArchiveReader::count(std::int64_t& total, std::int64_t more) const {
  if (more > limits::archive_bytes - total)
    throw DataError(Problem::unpacks_too_far, Note("{file} unpacks to more than the limit of {limit:bytes}.",
                                                   name_, limits::archive_bytes));
  check_growth(name_, packed_, total += std::max<std::int64_t>(more, 0));
}

// A tar ends with empty blocks. libarchive does not insist on them, and so misses a cut between two members.
void ArchiveReader::check_end() const {
  archive* whole = archive_.get();
  const bool tar = (archive_format(whole) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR;
  if (tar && archive_filter_bytes(whole, 0) == archive_read_header_position(whole))
    refuse(
        "{file} is cut off after {members:#member}: the end mark of a tar archive is missing. Download or "
        "copy it again.",
        name_, place_ + 1);
}

bool ArchiveReader::next() {
  const int status = in_utf8([&] { return archive_read_next_header(archive_.get(), &entry_); });
  if (status == ARCHIVE_EOF) {
    check_end();
    // gzip's checksum comes after the tar's last block.
    while (source_->packed() && !source_->read(archive_block).empty()) {
    }
    return false;
  }
  check(status == ARCHIVE_WARN ? ARCHIVE_OK : status);
  if (archive_entry_is_encrypted(entry_) != 0) check(ARCHIVE_FAILED);
  count(promised_, archive_entry_size(entry_));
  ++place_;
  return true;
}

std::optional<ArchiveFile> ArchiveReader::file() const {
  if (archive_format(archive_.get()) == ARCHIVE_FORMAT_RAW) return ArchiveFile{stem_};
  const char* name = text_of_entry(entry_, archive_entry_pathname, archive_entry_pathname_utf8);
  if (name == nullptr) return std::nullopt;
  const std::string path = name;
  if (const char* target = text_of_entry(entry_, archive_entry_hardlink, archive_entry_hardlink_utf8))
    return ArchiveFile{path, ArchiveFile::Kind::hard_link, target};
  if (const char* target = text_of_entry(entry_, archive_entry_symlink, archive_entry_symlink_utf8))
    return ArchiveFile{path, ArchiveFile::Kind::symbolic_link, target};
  return archive_entry_filetype(entry_) == AE_IFREG ? std::optional(ArchiveFile{path}) : std::nullopt;
}

void ArchiveReader::go_to(const Item& member) {
  while (place_ < member.place) {
    if (!next()) refuse("{file} changed while it was read.", name_);
  }
}

std::unique_ptr<ByteSource> ArchiveReader::open(const std::shared_ptr<ArchiveReader>& reader,
                                                const Item& member, const Control& control) {
  reader->go_to(member);
  const auto pull = [reader](char* out, std::size_t room) {
    const la_ssize_t given = archive_read_data(reader->archive_.get(), out, room);
    reader->check(given);
    reader->count(reader->unpacked_, given);
    return static_cast<std::size_t>(given);
  };
  std::optional<std::int64_t> size;
  if (archive_entry_size_is_set(reader->entry_) != 0) size = archive_entry_size(reader->entry_);
  return std::make_unique<ByteSource>(member.name(), pull, size, control);
}

}  // namespace breakeven
