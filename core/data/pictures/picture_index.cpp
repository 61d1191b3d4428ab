#include "core/data/pictures/picture_index.h"

#include <array>

#include "core/basics/encoding.h"
#include "core/data/pictures/picture_names.h"

namespace breakeven {
namespace {

std::string comparable(std::string_view name) {
  const bool plain = std::ranges::all_of(name, [](unsigned char c) { return c < 0x80; });
  return plain ? lower(name) : folded(name);
}

std::string way_in_cell(std::string_view cell) {
  std::string way = replace_all(std::string(cell), "\\", "/");
  return way.starts_with("./") ? way.substr(2) : way;
}

// A spreadsheet drops the zeros before a number, and pandas may add ".0" to it.
std::string key_of_way(std::string_view way, bool with_folder) {
  std::string_view stem = stem_of_picture(way);
  if (stem == last_name_of(way) && stem.ends_with(".0") && is_digits(stem.substr(0, stem.size() - 2)))
    stem.remove_suffix(2);
  if (is_digits(stem)) stem.remove_prefix(std::min(stem.find_first_not_of('0'), stem.size() - 1));
  const std::string_view folder = folder_of(way);
  if (!with_folder || folder.empty()) return comparable(stem);
  return comparable(last_name_of(folder.substr(0, folder.size() - 1))) + "/" + comparable(stem);
}

std::ptrdiff_t same_folders_at_end(std::string_view one, std::string_view other) {
  const std::string first = "/" + lower(folder_of(one));
  const std::string second = "/" + lower(folder_of(other));
  const auto end = std::mismatch(first.rbegin(), first.rend(), second.rbegin(), second.rend()).first;
  return std::count(first.rbegin(), end, '/');
}

std::ptrdiff_t same_folders_at_start(std::string_view one, std::string_view other) {
  return std::count(one.begin(), std::ranges::mismatch(one, other).in1, '/');
}

}  // namespace

SplitName split_of_way(std::string_view way) {
  SplitName found = SplitName::none;
  for (const std::string& folder : split(folder_of(way), '/')) {
    const SplitName named = split_of_folder(folder);
    if (named != SplitName::none && (found == SplitName::none || parse_folder_name(folder).subject.empty()))
      found = named;
  }
  return found;
}

PictureIndex::PictureIndex(const PictureFiles& files) : files_(files) {
  const std::vector<bool> masks = find_masks(files);
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (masks[i]) continue;
    by_way_[files[i].way] = i;
    by_key_[key_of_way(files[i].way, false)].push_back(i);
    if (contains(files[i].way, "/")) by_key_[key_of_way(files[i].way, true)].push_back(i);
  }
}

bool PictureIndex::knows(std::string_view cell, bool by_folder) const {
  return !cell.empty() && by_key_.contains(key_of_way(way_in_cell(cell), by_folder));
}

std::vector<std::size_t> PictureIndex::find(std::string_view cell, const Search& search) const {
  const std::string named = way_in_cell(cell);
  // A whole way spares the comparison with all pictures of that name, of which there may be thousands.
  const auto exact = by_way_.find(std::string(folder_of(search.table)) + named);
  if (exact != by_way_.end()) return {exact->second};
  const auto found = by_key_.find(key_of_way(named, search.by_folder));
  if (cell.empty() || found == by_key_.end()) return {};
  const bool bare = !search.by_folder || !contains(named, "/");
  const SplitName wanted = std::max(search.split, SplitName::train);
  std::vector<std::size_t> best;
  std::array<std::ptrdiff_t, 6> best_fit{};
  for (const std::size_t index : found->second) {
    const std::string& way = files_[index].way;
    const SplitName split = split_of_way(way);
    // A competition numbers its training and its test pictures from 1.
    if (bare && search.split == SplitName::train && split == SplitName::test) continue;
    const std::array<std::ptrdiff_t, 6> fit{same_folders_at_end(way, named),
                                            same_folders_at_start(way, search.table),
                                            split == wanted ? 2 : (split == SplitName::none ? 1 : 0),
                                            last_name_of(way) == last_name_of(named) ? 1 : 0,
                                            stem_of_picture(way) == stem_of_picture(named) ? 1 : 0,
                                            -std::ranges::count(way, '/')};
    if (best.empty() || fit > best_fit) {
      best.clear();
      best_fit = fit;
    }
    if (fit == best_fit) best.push_back(index);
  }
  return best;
}

}  // namespace breakeven
