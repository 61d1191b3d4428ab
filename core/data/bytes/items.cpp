#include "core/data/bytes/items.h"

#include <algorithm>
#include <numeric>

#include "core/basics/text.h"
#include "core/data/bytes/archive_reader.h"
#include "core/platform/files.h"
#include "core/platform/system.h"

namespace breakeven {
namespace {

constexpr const char* separators = os::is_windows ? "/\\" : "/";

// Gives a member's content to several links, though the archive yields it only once.
class SharedContent {
 public:
  std::unique_ptr<ByteSource> open(const std::shared_ptr<ArchiveReader>& reader, const Item& item,
                                   const Control& control) {
    constexpr std::size_t most_bytes = 64'000'000;
    if (!bytes_) bytes_ = ArchiveReader::open(reader, item, control)->read(most_bytes);
    return bytes_->size() < most_bytes ? source_of(item.name(), *bytes_, control) : open_item(item, control);
  }

 private:
  std::optional<std::string> bytes_;
};

bool is_same_member(const Item& one, const Item& other) {
  return one.archive && one.archive == other.archive && one.place == other.place;
}

}  // namespace

std::string Item::ending() const {
  std::string file = lower(file_name());
  if (file.ends_with(".gz")) file.resize(file.size() - 3);
  return file.substr(std::min(file.rfind('.'), file.size()));
}

std::string Item::file_name() const { return path.substr(path.find_last_of(archive ? "/" : separators) + 1); }

std::unique_ptr<ByteSource> open_item(const Item& item, const Control& control) {
  if (!item.archive) return std::make_unique<ByteSource>(path_from(item.path), control);
  return ArchiveReader::open(std::make_shared<ArchiveReader>(*item.archive, control), item, control);
}

void visit_items(std::span<const Item> items, const Control& control,
                 const std::function<void(std::size_t, const Opener&)>& visit) {
  std::vector<std::size_t> order(items.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  // Files on a disk go folder by folder, as they most likely lie.
  std::ranges::stable_sort(order, {}, [&](std::size_t i) {
    return std::tuple(reinterpret_cast<std::uintptr_t>(items[i].archive.get()), items[i].place,
                      std::string_view(items[i].path));
  });
  const Control quiet;
  std::shared_ptr<ArchiveReader> reader;
  const Item* being_read = nullptr;
  SharedContent content;
  for (std::size_t turn = 0; turn < order.size(); ++turn) {
    control.throw_if_stopping();
    const Item& item = items[order[turn]];
    const bool as_before = turn > 0 && is_same_member(item, items[order[turn - 1]]);
    const bool shared =
        as_before || (turn + 1 < order.size() && is_same_member(item, items[order[turn + 1]]));
    if (!as_before) content = {};
    if (item.archive && being_read != item.archive.get()) {
      being_read = item.archive.get();
      reader = std::make_shared<ArchiveReader>(*item.archive, control, &quiet);
    }
    if (item.archive) reader->go_to(item);  // here, since a fault on the way is no fault of the item's
    visit(order[turn], [&] {
      if (shared) return content.open(reader, item, quiet);
      return item.archive ? ArchiveReader::open(reader, item, quiet) : open_item(item, quiet);
    });
  }
}

}  // namespace breakeven
