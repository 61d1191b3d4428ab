#pragma once

#include <span>
#include <vector>

#include "core/data/bytes/byte_source.h"

// The files of a data set, wherever they lie: in a folder, in an archive, or in an archive inside one.
// Nothing is ever unpacked to the disk.
namespace breakeven {

struct Item {
  std::string path;                     // on the disk, or inside `archive`
  std::shared_ptr<const Item> archive;  // null on the disk
  std::int64_t place = 0;               // among the archive's entries; a link has that of its target

  // For messages: the way to it, through its archives.
  [[nodiscard]] std::string name() const { return archive ? archive->name() + "/" + path : path; }
  [[nodiscard]] std::string file_name() const;
  // Such as ".csv", in lower case and without a ".gz" after it.
  [[nodiscard]] std::string ending() const;
  [[nodiscard]] const std::string& on_disk() const { return archive ? archive->on_disk() : path; }
};
using Items = std::vector<Item>;

std::unique_ptr<ByteSource> open_item(const Item& item, const Control& control);

// Visits each item once, in the order that reads an archive in one pass. An opened source must be gone
// before the visit returns.
using Opener = std::function<std::unique_ptr<ByteSource>()>;
void visit_items(std::span<const Item> items, const Control& control,
                 const std::function<void(std::size_t index, const Opener&)>& visit);

}  // namespace breakeven
