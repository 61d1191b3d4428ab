#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

#include "core/basics/control.h"

namespace breakeven {

struct RemoteFile {
  std::string name;
  std::string md5;
};

struct DownloadPlan {
  std::vector<std::string> mirrors;  // addresses that end in a slash, tried in turn
  std::vector<RemoteFile> files;
  std::filesystem::path folder;
  std::chrono::milliseconds patience{20'000};  // for a server that sends nothing
};

// Fetches the files that the folder lacks or holds damaged. A file appears there only whole and with the
// right checksum, so a retry needs no cleaning up. Throws InputError with each mirror's answer.
void download(const DownloadPlan& plan, const Control& control);

}  // namespace breakeven
