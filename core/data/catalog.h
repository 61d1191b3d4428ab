#pragma once

#include "core/network/download.h"

namespace breakeven {

// A public data set that is known by name.
struct NamedSet {
  std::string key;
  std::string title;
  Note credit;
  Note download_size;
  std::vector<std::string> class_names;
  std::vector<std::string> mirrors;
  std::vector<RemoteFile> files;
  std::string system_folder;   // where a Linux package installs it, if one does
  std::int64_t pixel_sum = 0;  // of its training images, which tells a copy that is opened by its path
};

const std::vector<NamedSet>& named_sets();
const NamedSet* find_named_set(std::string_view key);

// Whether a copy seems to be at hand. Quick: it reads no file.
bool is_at_hand(const NamedSet& set);
// The folder of a whole copy, downloaded first if need be. BREAKEVEN_MIRROR replaces the mirrors.
std::filesystem::path obtain(const NamedSet& set, const Control& control);

}  // namespace breakeven
