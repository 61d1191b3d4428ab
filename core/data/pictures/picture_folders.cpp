#include "core/data/pictures/picture_folders.h"

#include <set>

#include "core/basics/encoding.h"
#include "core/basics/hash.h"
#include "core/data/pictures/folder_level.h"
#include "core/data/pictures/picture_names.h"

namespace breakeven {
namespace {

bool has_classes(const Folders& folders) { return !folders.contains(""); }

// The words in the names then count as folders do, so "Train_1.jpg" and "Test_1.jpg" are splits too.
Folders classes_by_name(const std::string& place, const Folder& pictures, bool trusted, SetAside& aside) {
  std::vector<std::string_view> names;
  for (const Placed& picture : pictures) names.emplace_back(picture.rest);
  const Names words = classes_in_names(names, trusted);
  Folders folders;
  Folder named;
  for (std::size_t i = 0; i < words.size(); ++i) {
    aside.strays += words[i].empty() ? 1 : 0;
    if (words[i].empty()) continue;
    folders[words[i]].push_back(pictures[i]);
    named.push_back({pictures[i].picture, words[i] + "/" + pictures[i].rest});
  }
  if (named.empty()) return {{"", pictures}};
  return trusted ? folders : class_folders(place, std::move(named), aside);
}

SplitName split_of_next_folder(const Placed& picture) {
  const std::size_t end = picture.rest.find('/');
  if (end == std::string::npos) return SplitName::none;
  const FolderName parsed = parse_folder_name(std::string_view(picture.rest).substr(0, end));
  return parsed.subject.empty() ? parsed.split : SplitName::none;
}

// The folders in which its training pictures lie, if it has a train folder.
std::set<std::string_view> training_folders(const Folder& folder) {
  std::set<std::string_view> found;
  for (const Placed& picture : folder) {
    if (split_of_next_folder(picture) == SplitName::train) found.insert(folder_of(picture.rest));
  }
  return found;
}

// In some sets each class has its own train and test folder. If only some have one, or it holds classes
// again, they are whole data sets.
void take_splits_of_classes(const std::string& place, Folders& classes, SetAside& aside) {
  std::set<std::size_t> counts;
  for (const auto& [name, folder] : classes) counts.insert(training_folders(folder).size());
  if (*counts.rbegin() == 0 || classes.size() == 1) return;
  if (counts != std::set<std::size_t>{1})
    refuse("{folder} holds several data sets, such as {one} and {other}. Choose one file or subfolder.",
           place, valid_utf8(classes.begin()->first), valid_utf8(classes.rbegin()->first));
  for (auto& [name, folder] : classes) {
    for (Placed& picture : std::exchange(folder, {})) {
      const SplitName split = split_of_next_folder(picture);
      if (split <= SplitName::train) {
        folder.push_back(std::move(picture));
        continue;
      }
      HeldFolder& held = aside.held[split];
      held.name = picture.rest.substr(0, picture.rest.find('/'));
      held.pictures.push_back({picture.picture, name + "/" + std::string(last_name_of(picture.rest))});
    }
  }
}

// A folder for each picture, as for each patient, makes no classes.
bool are_single_pictures(const Folders& folders) {
  constexpr std::size_t fewest = 20;
  return folders.size() >= fewest &&
         std::ranges::all_of(folders, [](const auto& folder) { return folder.second.size() == 1; });
}

// Names that cannot be read may be those of splits.
void check_readable(const std::string& place, const Folders& classes) {
  for (const auto& [name, folder] : classes) {
    if (valid_utf8(name) != name && contains(folder.front().rest, "/"))
      refuse(
          "{data} has folders whose names are not UTF-8, such as {example:quoted}, so splits cannot be told "
          "from classes. Name their encoding, as in --encoding gbk.",
          place, valid_utf8(name));
  }
}

PictureSplit in_mixed_order(const Folders& classes) {
  std::vector<std::tuple<std::uint64_t, const std::string*, std::size_t>> order;
  for (const auto& [name, folder] : classes) {
    const std::uint64_t salt = mix_bits(order.size());
    for (const Placed& picture : folder)
      order.emplace_back(mix_bits(salt + order.size()), &name, picture.picture);
  }
  std::ranges::sort(order);
  PictureSplit split;
  for (const auto& [rank, name, picture] : order) {
    split.pictures.push_back(picture);
    if (!name->empty()) split.labels.push_back(*name);
  }
  return split;
}

// The test folder goes first, unless only the other has classes: without them it is of use to a competition
// only.
PictureSplit held_out_folder(const std::string& place, const SetAside& aside, bool by_name) {
  PictureSplit chosen;
  for (const auto& [split, held] : aside.held) {
    SetAside ignored;
    Folders classes = class_folders(place, held.pictures, ignored);
    if (by_name && !has_classes(classes)) classes = classes_by_name(place, classes[""], true, ignored);
    if (!chosen.labels.empty() && !has_classes(classes)) continue;
    chosen = in_mixed_order(classes);
    chosen.origin = Note("the folder {folder:quoted}", valid_utf8(held.name));
  }
  return chosen;
}

}  // namespace

PictureLayout layout_of_folders(const std::string& place, const PictureFiles& files) {
  const std::vector<bool> masks = find_masks(files);
  Folder pictures;
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (!masks[i]) pictures.push_back({i, files[i].way});
  }
  PictureLayout layout{PictureLayout::Labels::folders};
  if (pictures.size() < files.size())
    layout.reading.push_back(
        Note("Left out {masks:#mask}, since masks mark regions of other pictures and are no class.",
             files.size() - pictures.size()));
  SetAside aside;
  Folders classes = class_folders(place, std::move(pictures), aside);
  if (!has_classes(classes)) {
    classes = classes_by_name(place, classes[""], false, aside);
    layout.from = PictureLayout::Labels::file_names;
  }
  check_readable(place, classes);
  take_splits_of_classes(place, classes, aside);
  layout.train = in_mixed_order(classes);
  if (are_single_pictures(classes)) layout.train.labels.clear();
  layout.held_out = held_out_folder(place, aside, layout.from == PictureLayout::Labels::file_names);
  if (layout.train.labels.empty()) layout.from = PictureLayout::Labels::none;
  if (aside.strays > 0)
    layout.reading.push_back(
        Note("Left out {pictures:#picture} that lay outside the set's folders.", aside.strays));
  return layout;
}

}  // namespace breakeven
