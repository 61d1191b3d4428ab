#pragma once

#include <filesystem>

#include "core/basics/control.h"

// Files too large to fetch twice.
namespace breakeven {

struct Archive {
  std::string name;
  std::string address;
  std::int64_t bytes = 0;
  std::string sha256;
};

// Gets the bytes that are there so far.
using ArchiveProgress = std::function<void(std::int64_t)>;

// Goes on from where an earlier try ended. The file gets its name only whole and with the right checksum.
void fetch_archive(const Archive& archive, const std::filesystem::path& folder, const Control& control,
                   const ArchiveProgress& progress);

// One after the other, with progress.
void fetch_archives(const std::vector<Archive>& archives, const std::filesystem::path& folder,
                    const Control& control);

std::int64_t bytes_of(const std::vector<Archive>& archives);
bool holds_archive(const std::filesystem::path& file, const Archive& archive, const Control& control);

}  // namespace breakeven
