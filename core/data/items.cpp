#include "core/data/items.h"

#include <algorithm>
#include <numeric>

#include "core/basics/errors.h"
#include "core/basics/text.h"
#include "core/data/archive_reader.h"
#include "core/experiment/limits.h"
#include "core/platform/files.h"
#include "core/platform/system.h"

namespace breakeven {
namespace {

namespace fs = std::filesystem;

constexpr const char* separators = os::is_windows ? "/\\" : "/";

bool is_hidden(std::string_view name) {
  return (name.starts_with('.') && name != "." && name != "..") || name == "__MACOSX";
}

void count_file(const std::string& place, std::int64_t count, const Control& control) {
  control.throw_if_stopping();
  if (count > limits::files) refuse("data:holds-more-files", place, limits::files);
  if (count % 4096 == 0) control.report({Note("data:listing", count)});
}

Items by_path(Items items) {
  std::ranges::stable_sort(items, {}, &Item::path);
  return items;
}

}  // namespace

std::string Item::file_name() const { return path.substr(path.find_last_of(archive ? "/" : separators) + 1); }

Items files_under(const fs::path& folder, int depth, const Control& control) {
  Items files;
  std::error_code error;
  std::int64_t visited = 0;
  constexpr auto options =
      fs::directory_options::skip_permission_denied | fs::directory_options::follow_directory_symlink;
  for (fs::recursive_directory_iterator it(folder, options, error), end; !error && it != end;
       it.increment(error)) {
    Item item{utf8(it->path())};
    const bool hidden = is_hidden(item.file_name());
    if (hidden || it.depth() >= depth) it.disable_recursion_pending();
    if (std::error_code ignored; !hidden && it->is_regular_file(ignored)) files.push_back(std::move(item));
    count_file(utf8(folder), ++visited, control);
  }
  return by_path(std::move(files));
}

Items members_of(const Item& archive, const Control& control) {
  const auto whole = std::make_shared<const Item>(archive);
  const std::string name = archive.name();
  Items members;
  ArchiveReader reader(archive, control);
  while (reader.next()) {
    count_file(name, reader.place() + 1, control);
    const auto path = reader.file_path();
    if (path && std::ranges::none_of(split(*path, '/'), is_hidden))
      members.push_back({*path, whole, reader.place()});
  }
  return by_path(std::move(members));
}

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
  for (const std::size_t index : order) {
    control.throw_if_stopping();
    const Item& item = items[index];
    if (item.archive && std::exchange(being_read, item.archive.get()) != item.archive.get())
      reader = std::make_shared<ArchiveReader>(*item.archive, control, &quiet);
    if (item.archive) reader->go_to(item);  // here, since a fault on the way is no fault of the item's
    visit(index,
          [&] { return item.archive ? ArchiveReader::open(reader, item, quiet) : open_item(item, quiet); });
  }
}

}  // namespace breakeven
