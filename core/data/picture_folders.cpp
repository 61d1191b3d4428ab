#include "core/data/picture_folders.h"

#include "core/basics/encoding.h"
#include "core/basics/hash.h"
#include "core/data/classes.h"
#include "core/data/picture.h"
#include "core/data/pixels.h"
#include "core/data/splits.h"
#include "core/platform/system.h"

namespace breakeven {
namespace {

constexpr std::size_t largest_picture_file = 256'000'000;

// A picture, and what is left of its way below the folder in hand.
struct Placed {
  Item* item = nullptr;
  std::string rest;
};
using Folder = std::vector<Placed>;

// By their next folder. Those that lie here are under "".
std::map<std::string, Folder> by_folder(Folder pictures) {
  std::map<std::string, Folder> groups;
  for (Placed& picture : pictures) {
    const std::size_t end = picture.rest.find('/', 1);
    const std::string name = end == std::string::npos ? "" : picture.rest.substr(0, end);
    picture.rest.erase(0, end + 1);
    groups[name].push_back(std::move(picture));
  }
  return groups;
}

struct Sorted {
  Items items;
  Names classes;  // empty, or one for each item
  Folder test;
  std::int64_t strays = 0;
};

// Goes down to where the way parts. The order mixes the classes, and is the same wherever the set lies.
Sorted sort_into_classes(Folder pictures) {
  Sorted sorted;
  std::map<std::string, Folder> groups;
  for (bool deeper = true; deeper;) {
    const std::size_t count = pictures.size();
    groups = by_folder(std::move(pictures));
    if (groups.contains("") && 2 * groups[""].size() >= count) {
      sorted.strays += static_cast<std::int64_t>(count - groups[""].size());
      groups = {{"", std::move(groups[""])}};
      break;
    }
    if (const auto loose = groups.extract("")) sorted.strays += std::ssize(loose.mapped());
    std::map<SplitName, Folder*> splits;
    for (auto& [name, folder] : groups) splits.emplace(split_of_folder(name), &folder);
    // A class may be called train too, but then it holds no folders and has no test split beside it.
    if (splits.contains(SplitName::train) && !splits.contains(SplitName::test) &&
        !splits.contains(SplitName::validation) && !contains(splits[SplitName::train]->back().rest, "/"))
      splits.clear();
    for (const SplitName other : {SplitName::validation, SplitName::test}) {
      // A test split without classes is of use to a competition only.
      if (!splits.contains(SplitName::train) || !splits.contains(other)) continue;
      if (sorted.test.empty() || contains(splits[other]->back().rest, "/"))
        sorted.test = std::move(*splits[other]);
    }
    deeper = splits.contains(SplitName::train) || groups.size() == 1;
    pictures = !deeper ? Folder()
                       : std::move(splits.contains(SplitName::train) ? *splits[SplitName::train]
                                                                     : groups.begin()->second);
  }
  std::vector<std::tuple<std::uint64_t, const std::string*, Item*>> order;
  for (const auto& [name, folder] : groups) {
    const std::uint64_t salt = mix_bits(order.size());
    for (const Placed& picture : folder)
      order.emplace_back(mix_bits(salt + order.size()), &name, picture.item);
  }
  std::ranges::sort(order);
  for (const auto& [rank, name, item] : order) {
    sorted.items.push_back(std::move(*item));
    if (!name->empty()) sorted.classes.push_back(*name);
  }
  return sorted;
}

std::optional<Images> picture_in(const Opener& open, bool size_only, std::int64_t enough) try {
  return decode_picture(open()->read(largest_picture_file), size_only, enough);
} catch (const InputError& error) {
  if (error.note().code == "file:unpacks-more-times" || error.note().code == "archive:too-large") throw;
  return std::nullopt;
}

// The size that most of them have, or for photographs of all sizes a small square.
Images common_size(const std::string& source, const Items& items, const Control& control) {
  std::map<std::pair<std::int64_t, std::int64_t>, std::size_t> sizes;
  std::vector<std::int64_t> short_sides;
  visit_items(std::span(items).first(std::min<std::size_t>(items.size(), 500)), control,
              [&](std::size_t /*index*/, const Opener& open) {
                if (const auto picture = picture_in(open, true, 0)) {
                  ++sizes[{picture->height, picture->width}];
                  short_sides.push_back(std::min(picture->height, picture->width));
                }
              });
  if (sizes.empty()) refuse("picture:none-readable", source, items.front().name());
  const auto commonest = std::ranges::max_element(sizes, {}, [](const auto& size) { return size.second; });
  Images images{0, commonest->first.first, commonest->first.second};
  if (2 * commonest->second < short_sides.size()) {
    std::ranges::sort(short_sides);
    images.height = images.width = std::min<std::int64_t>(short_sides[short_sides.size() / 2], 64);
  }
  const auto longer = [&] { return std::max(images.height, images.width); };
  while (longer() > 256 || (longer() > 32 && 3 * images.image_bytes() * std::ssize(items) > 2'000'000'000)) {
    for (std::int64_t* side : {&images.height, &images.width}) *side = (*side + 1) / 2;
  }
  return images;
}

// Leaves out the damaged ones, and says so.
Dataset read_split(const std::string& source, const Sorted& sorted, const Images& size,
                   const std::string& encoding, const Control& control) {
  Dataset data{.train = {std::ssize(sorted.items), size.height, size.width}};
  Images& images = data.train;
  const auto make_room = [&](std::int64_t channels) {
    check_data_size(foreign(source), static_cast<double>(images.count * channels * size.height * size.width));
    if (channels == 3) images = refitted(images, {0, size.height, size.width, 0, 3}, control);
    images.pixels.resize(images.count * images.image_bytes());
  };
  make_room(1);
  std::vector<bool> whole(sorted.items.size());
  std::int64_t done = 0;
  std::int64_t scaled = 0;
  visit_items(sorted.items, control, [&](std::size_t index, const Opener& open) {
    if (done++ % 256 == 0)
      control.report({Note("picture:reading", images.count),
                      static_cast<double>(done) / static_cast<double>(images.count)});
    const auto picture = picture_in(open, false, 2 * std::max(size.height, size.width));
    if (!picture) return;
    if (picture->channels > images.channels) make_room(3);
    scaled += picture->height != size.height || picture->width != size.width ? 1 : 0;
    fit_picture(*picture, std::span(images.pixels).subspan(index * images.image_bytes()), images);
    whole[index] = true;
  });
  Names words;
  Names damaged;
  std::int64_t kept = 0;
  for (std::int64_t i = 0; i < images.count; ++i) {
    if (!whole[i]) {
      if (damaged.size() < 5)
        damaged.push_back((sorted.classes.empty() ? "" : valid_utf8(sorted.classes[i]) + "/") +
                          valid_utf8(sorted.items[i].file_name()));
      continue;
    }
    if (kept++ < i) std::ranges::copy(images.image(i), &images.pixels[(kept - 1) * images.image_bytes()]);
    if (sorted.classes.empty()) continue;
    const std::string& word = sorted.classes[i];
    words.push_back(encoding.empty() || valid_utf8(word) == word ? word : decode_text(word, encoding));
  }
  if (kept == 0) refuse("picture:none-readable", source, sorted.items.front().name());
  if (kept < images.count) data.doubts.emplace_back("picture:damaged", images.count - kept, damaged);
  images.count = kept;
  images.pixels.resize(kept * images.image_bytes());
  if (scaled > 0) data.reading.emplace_back("picture:scaled", scaled, size.height, size.width);
  if (!words.empty()) name_classes(source, words, data);
  if (std::ranges::any_of(data.class_names, [](const std::string& name) { return contains(name, "%X"); }))
    data.doubts.emplace_back("picture:names-not-utf8");
  return data;
}

void add_test_split(Dataset& data, const std::string& source, Folder pictures, const std::string& encoding,
                    const Control& control) try {
  Sorted sorted = sort_into_classes(std::move(pictures));
  sorted.items.resize(std::min<std::size_t>(sorted.items.size(), most_held_out));
  sorted.classes.resize(std::min(sorted.classes.size(), sorted.items.size()));
  Dataset test = read_split(source, sorted, data.train, encoding, control);
  renumber_for(data, test);
  data.held_out = refitted(test.train, data.shape(), control);
  data.reading.emplace_back("picture:held-out", data.held_out.count);
  for (const Note& doubt : test.doubts) add_once(data.doubts, doubt);
} catch (const InputError& error) {
  data.reading.push_back(Note("picture:test-left-out", error.note()));
}

}  // namespace

bool is_named_like_picture(const Item& item) {
  const std::string ending = lower(item.path.substr(std::min(item.path.rfind('.'), item.path.size())));
  return ending == ".png" || ending == ".jpg" || ending == ".jpeg" || ending == ".jfif";
}

Dataset read_picture_folders(const std::string& source, Items pictures, const std::string& encoding,
                             const Control& control) {
  // The folders above `source` say nothing of the set, even if one of them is called train.
  Folder all;
  for (Item& item : pictures) {
    std::string way = item.name().substr(source.size());
    if (os::is_windows) std::ranges::replace(way, '\\', '/');
    all.push_back({&item, way.substr(way.starts_with('/') ? 1 : 0)});
  }
  Sorted sorted = sort_into_classes(std::move(all));
  Dataset data = read_split(source, sorted, common_size(source, sorted.items, control), encoding, control);
  data.reading.insert(data.reading.begin(), sorted.classes.empty()
                                                ? Note("picture:no-classes", data.train.count)
                                                : Note("picture:classes", data.train.count));
  if (sorted.strays > 0) data.reading.emplace_back("picture:strays", sorted.strays);
  if (!sorted.test.empty()) add_test_split(data, source, std::move(sorted.test), encoding, control);
  return data;
}

}  // namespace breakeven
