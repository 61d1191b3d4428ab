#include "core/data/pictures/picture_names.h"

#include <map>
#include <set>

#include "core/basics/encoding.h"
#include "core/data/splits.h"
#include "core/platform/system.h"

namespace breakeven {
namespace {

std::string ending_of(std::string_view name) {
  return lower(name.substr(std::min(name.rfind('.'), name.size())));
}

bool is_mask_word(std::string_view word) {
  return is_among(
      word, {"mask", "masks", "label", "labels", "annotation", "annotations", "gt", "truth", "groundtruth",
             "seg", "segmentation", "segmentations", "trimap", "trimaps", "标签", "掩码"});
}

bool names_masks(std::string_view name) { return std::ranges::any_of(words_of(name), is_mask_word); }

// The words of a name that a picture and its mask have in common.
std::string shared_words(std::string_view name) {
  std::string shared;
  for (const std::string& word : words_of(name)) {
    if (!is_mask_word(word) && word != "ground" && !is_general_name(word)) shared += word + " ";
  }
  return shared;
}

// A class may be called "mask" too, but its neighbour is then "no_mask" or "plain", and never "images".
std::set<std::string> mask_folders(const PictureFiles& files) {
  std::map<std::string_view, std::set<std::string_view>> children;
  for (const PictureFile& file : files) {
    std::string_view folder = folder_of(file.way);
    for (bool fresh = true; fresh && !folder.empty();) {
      folder.remove_suffix(1);
      fresh = children[folder_of(folder)].insert(last_name_of(folder)).second;
      folder = folder_of(folder);
    }
  }
  std::set<std::string> masks;
  for (const auto& [parent, names] : children) {
    std::set<std::string> originals;
    for (const std::string_view name : names) {
      const bool original =
          is_general_name(name) || split_of_folder(name) != SplitName::none ||
          has_word(name, {"images", "imgs", "input", "inputs", "frames", "original", "originals"});
      if (original && !names_masks(name)) originals.insert(is_general_name(name) ? "" : shared_words(name));
      if (is_among(lower(name), {"input", "inputs", "frames", "original", "originals"})) originals.insert("");
    }
    for (const std::string_view name : names) {
      if (names_masks(name) && (originals.contains("") || originals.contains(shared_words(name))))
        masks.insert(fmt::format("{}{}/", parent, name));
    }
  }
  return masks;
}

bool is_made_up_by_camera(std::string_view word) {
  return has_word(word, {"img", "dsc", "dscn", "dscf", "pxl", "screenshot", "untitled", "whatsapp",
                         "download", "figure", "copy"}) ||
         is_general_name(word);
}

// What is left of a name without the number at one end. Empty if it has none there, or another one.
std::string_view word_beside_number(std::string_view stem, bool number_first) {
  constexpr const char* numbering = "0123456789 ._-()";
  const std::size_t first = stem.find_first_not_of(numbering);
  if (first == std::string_view::npos) return {};
  const std::size_t end = stem.find_last_not_of(numbering) + 1;
  const std::string_view word = stem.substr(first, end - first);
  const Names words = words_of(stem);
  if (std::ranges::count_if(words, is_digits) != 1) return {};
  return is_digits(number_first ? words.front() : words.back()) ? word : std::string_view();
}

// 10_left and 10_right are two views of one thing, and no classes.
bool repeats_numbers(const std::vector<std::string_view>& names) {
  std::set<std::string_view> numbers;
  for (const std::string_view name : names)
    numbers.insert(name.substr(0, name.find_first_not_of("0123456789")));
  return 4 * numbers.size() < 3 * names.size();
}

}  // namespace

bool is_named_like_picture(std::string_view name) {
  return is_among(ending_of(name),
                  {".png", ".jpg", ".jpeg", ".jfif", ".bmp", ".pbm", ".pgm", ".ppm", ".pnm"});
}

bool is_named_like_other_picture(std::string_view name) {
  return is_among(ending_of(name), {".gif", ".webp", ".tif", ".tiff", ".heic", ".heif", ".avif", ".jp2",
                                    ".jxl", ".dcm", ".tga", ".exr"});
}

std::string_view last_name_of(std::string_view way) { return way.substr(way.rfind('/') + 1); }

std::string_view folder_of(std::string_view way) { return way.substr(0, way.rfind('/') + 1); }

std::string_view stem_of_picture(std::string_view way) {
  const std::string_view name = last_name_of(way);
  return is_named_like_picture(name) || is_named_like_other_picture(name) ? name.substr(0, name.rfind('.'))
                                                                          : name;
}

// The folders above `place` say nothing of the set, even if one of them is called train.
std::string way_below(const std::string& place, const Item& item) {
  std::string way = item.name().substr(place.size());
  if (os::is_windows) std::ranges::replace(way, '\\', '/');
  return way.substr(way.starts_with('/') ? 1 : 0);
}

// A name in another encoding may be valid UTF-8 by chance, so one that is not speaks for all.
PictureFiles pictures_below(const std::string& place, Items items, const std::string& encoding) {
  const auto is_bare = [](const Item& item) { return valid_utf8(item.path) != item.path; };
  const bool decoded = !encoding.empty() && std::ranges::any_of(items, is_bare);
  PictureFiles files;
  for (Item& item : items) {
    std::string way = way_below(place, item);
    if (decoded && (item.archive || valid_utf8(way) != way)) {
      const std::size_t start = item.archive ? way.size() - item.path.size() : 0;
      way = way.substr(0, start) + decode_text(way.substr(start), encoding);
    }
    files.push_back({std::move(item), std::move(way)});
  }
  return files;
}

std::vector<bool> find_masks(const PictureFiles& files) {
  const std::set<std::string> folders = mask_folders(files);
  const auto key_of = [](std::string_view way) {
    return std::pair(folder_of(way), shared_words(stem_of_picture(way)));
  };
  std::vector<bool> masks(files.size());
  std::multimap<std::pair<std::string_view, std::string>, std::size_t> named_so;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const std::string& way = files[i].way;
    const auto after = folders.upper_bound(way);
    masks[i] = after != folders.begin() && way.starts_with(*std::prev(after));
    if (names_masks(stem_of_picture(way))) named_so.emplace(key_of(way), i);
  }
  for (std::size_t i = 0; i < files.size() && !named_so.empty(); ++i) {
    if (masks[i] || names_masks(stem_of_picture(files[i].way))) continue;
    const auto [first, last] = named_so.equal_range(key_of(files[i].way));
    for (auto mask = first; mask != last; ++mask) masks[mask->second] = true;
  }
  return masks;
}

Names classes_in_names(const std::vector<std::string_view>& names, bool trusted) {
  for (const bool number_first : {false, true}) {
    Names words;
    std::map<std::string, std::size_t> counts;
    for (const std::string_view name : names)
      ++counts[lower(words.emplace_back(word_beside_number(stem_of_picture(name), number_first)))];
    std::erase_if(counts, [&](const auto& word) {
      return word.first.empty() || (word.second < 2 && !trusted) || is_made_up_by_camera(word.first);
    });
    std::size_t named = 0;
    for (std::string& word : words) {
      if (!counts.contains(lower(word))) word.clear();
      named += word.empty() ? 0 : 1;
    }
    const bool many =
        counts.size() >= 2 && named >= 3 * counts.size() && !(number_first && repeats_numbers(names));
    if (20 * named >= 19 * names.size() && (many || trusted)) return words;
  }
  return {};
}

}  // namespace breakeven
