#pragma once

#include <filesystem>

#include "core/basics/control.h"

// Files too large to fetch twice.
namespace breakeven {

struct RemoteArchive {
  std::string name;
  std::string address;
  std::int64_t bytes = 0;
  std::string sha256;
};

// Gets the bytes that are there so far.
using ArchiveProgress = std::function<void(std::int64_t)>;

// Goes on from where an earlier try ended. The file gets its name only whole and with the right checksum.
void fetch_archive(const RemoteArchive& archive, const std::filesystem::path& folder, const Control& control,
                   const ArchiveProgress& progress);

// One after the other, with progress.
void fetch_archives(const std::vector<RemoteArchive>& archives, const std::filesystem::path& folder,
                    const Control& control);

std::int64_t bytes_of(const std::vector<RemoteArchive>& archives);
bool holds_archive(const std::filesystem::path& file, const RemoteArchive& archive, const Control& control);

}  // namespace breakeven
