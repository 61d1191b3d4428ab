#include "core/data/pictures/folder_level.h"

#include <set>

#include "core/basics/encoding.h"

namespace breakeven {
namespace {

Folders by_next_folder(Folder pictures) {
  Folders groups;
  for (Placed& picture : pictures) {
    const std::size_t end = picture.rest.find('/', 1);
    const std::string name = end == std::string::npos ? "" : picture.rest.substr(0, end);
    picture.rest.erase(0, end + 1);
    groups[name].push_back(std::move(picture));
  }
  return groups;
}

std::size_t pictures_in(const Folders& folders) {
  std::size_t count = 0;
  for (const auto& [name, folder] : folders) count += folder.size();
  return count;
}

bool holds_folders(const Folder& folder) {
  const auto deeper = std::ranges::count_if(folder, [](const Placed& p) { return contains(p.rest, "/"); });
  return 2 * deeper > std::ssize(folder);
}

template <typename Test>
Folders take_folders(Folders& folders, const Test& wanted) {
  Folders taken;
  for (auto folder = folders.begin(); folder != folders.end();) {
    const auto next = std::next(folder);
    if (wanted(folder->first)) taken.insert(folders.extract(folder));
    folder = next;
  }
  return taken;
}

Folder joined_folders(Folders folders) {
  Folder all;
  for (auto& [name, folder] : folders) std::ranges::move(folder, std::back_inserter(all));
  return all;
}

// Leaves one folder, for the way to go on in.
void keep_only(Folders& folders, Folder kept, SetAside& aside) {
  aside.strays += static_cast<std::int64_t>(pictures_in(folders));
  folders.clear();
  folders["."] = std::move(kept);
}

// The folders of one split as one. Of train_cats and train_dogs, the subjects become its classes.
Folder joined_split(const std::string& place, Folders folders, bool by_subject, SetAside& aside) {
  Folders plain =
      take_folders(folders, [](const std::string& name) { return parse_folder_name(name).subject.empty(); });
  if (!plain.empty()) {
    aside.strays += static_cast<std::int64_t>(pictures_in(folders));
    return joined_folders(std::move(plain));
  }
  for (auto& [name, folder] : folders) {
    if (!by_subject) continue;
    if (folders.size() > 1 && holds_folders(folder))
      refuse("{folder} holds several data sets, such as {one} and {other}. Choose one file or subfolder.",
             place, valid_utf8(folders.begin()->first), valid_utf8(folders.rbegin()->first));
    for (Placed& picture : folder) picture.rest.insert(0, parse_folder_name(name).subject + "/");
  }
  return joined_folders(std::move(folders));
}

// A class may be called "train" or "bullet_train" too. But it has no other split beside it, and holds no
// folders.
bool has_training_folder(const Folders& folders) {
  std::set<std::string> trained;
  std::set<std::string> tested;
  std::size_t splits = 0;
  for (const auto& [name, folder] : folders) {
    const FolderName parsed = parse_folder_name(name);
    if (parsed.split == SplitName::none) continue;
    ++splits;
    (parsed.split == SplitName::train ? trained : tested).insert(parsed.subject);
    if (parsed.split != SplitName::train) continue;
    if (parsed.subject.empty() && (holds_folders(folder) || lower(name) != "train")) return true;
    if (holds_folders(folder) && 2 * folder.size() > pictures_in(folders)) return true;
  }
  const bool paired =
      std::ranges::any_of(trained, [&](const std::string& subject) { return tested.contains(subject); });
  if (trained.empty() || tested.empty()) return false;
  return paired || tested.contains("") || splits == folders.size();
}

void take_splits(const std::string& place, Folders& folders, SetAside& aside) {
  const bool training = has_training_folder(folders);
  const auto take = [&](SplitName split) {
    return take_folders(folders, [&](const std::string& name) {
      const FolderName parsed = parse_folder_name(name);
      return parsed.split == split && (training || (parsed.subject.empty() && !parsed.weak));
    });
  };
  Folders train = training ? take(SplitName::train) : Folders();
  for (const SplitName split : {SplitName::validation, SplitName::test}) {
    Folders held = take(split);
    if (held.empty()) continue;
    // Pictures to predict for are no part of a validation folder beside them.
    Folders weak = take_folders(
        held, [](const std::string& name) { return parse_folder_name(name).weak && lower(name) != "valid"; });
    if (held.empty()) held.swap(weak);
    aside.strays += static_cast<std::int64_t>(pictures_in(weak));
    const std::string name = held.begin()->first;
    if (folders.empty() && train.empty())
      refuse("{data} has no training split. To use its test split, open {test_split}.", place,
             place + "/" + valid_utf8(name));
    const bool by_subject = train.size() > 1 || held.size() > 1;
    aside.held[split] = {name, joined_split(place, std::move(held), by_subject, aside)};
  }
  const bool by_subject = train.size() > 1;
  if (training) keep_only(folders, joined_split(place, std::move(train), by_subject, aside), aside);
}

// As in HAM10000_images_part_1 and _2, or fold1 and fold2.
bool are_numbered_parts(const Folders& folders) {
  std::set<Names> names;
  for (const auto& [name, folder] : folders) {
    Names words = words_of(name);
    std::erase_if(words, is_digits);
    names.insert(words);
  }
  return names.size() == 1 && has_word(folders.begin()->first, {"images", "fold", "batch", "shard", "chunk"});
}

// A folder that is called "images", or has nearly all pictures in folders of its own, is the set and no
// class.
void enter_set(Folders& folders, SetAside& aside) {
  const std::size_t all = pictures_in(folders);
  const bool parts = are_numbered_parts(folders);
  Folders general =
      take_folders(folders, [&](const std::string& name) { return parts || is_general_name(name); });
  const bool beside_one = folders.size() == 1 && !holds_folders(folders.begin()->second);
  if ((beside_one ? 4 : 2) * pictures_in(general) >= all) {
    keep_only(folders, joined_folders(std::move(general)), aside);
    return;
  }
  aside.strays += static_cast<std::int64_t>(pictures_in(general));
  const auto size_of = [](const auto& folder) { return folder.second.size(); };
  const auto largest = std::ranges::max_element(folders, {}, size_of);
  const auto nested =
      std::ranges::count_if(folders, [](const auto& folder) { return holds_folders(folder.second); });
  if (5 * largest->second.size() >= 4 * all && nested == 1 && holds_folders(largest->second))
    keep_only(folders, std::move(folders.extract(largest).mapped()), aside);
}

}  // namespace

Folders class_folders(const std::string& place, Folder pictures, SetAside& aside) {
  for (;;) {
    Folders folders = by_next_folder(std::move(pictures));
    Folder loose = std::exchange(folders[""], {});
    folders.erase("");
    if (loose.size() >= pictures_in(folders)) {
      aside.strays += static_cast<std::int64_t>(pictures_in(folders));
      return {{"", std::move(loose)}};
    }
    aside.strays += std::ssize(loose);
    if (folders.size() > 1) take_splits(place, folders, aside);
    if (folders.size() > 1) enter_set(folders, aside);
    if (folders.size() > 1) return folders;
    pictures = std::move(folders.begin()->second);
  }
}

}  // namespace breakeven
