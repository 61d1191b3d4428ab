#include "core/data/survey/survey_entries.h"

#include <array>

#include "core/data/arrays/arrays.h"
#include "core/data/arrays/cifar.h"
#include "core/data/bytes/archive_reader.h"
#include "core/data/bytes/content.h"
#include "core/data/bytes/listing.h"
#include "core/data/pictures/picture.h"
#include "core/data/tables/csv.h"
#include "core/data/tables/measurements.h"
#include "core/platform/files.h"

namespace breakeven {
namespace {

bool is_npz(const Item& item) { return lower(item.path).ends_with(".npz"); }

Entry named_entry(const Item& item) {
  Entry entry{item, lower(item.file_name()), split_of_file(item.file_name())};
  if (item.archive && is_npz(*item.archive)) {
    if (entry.split == SplitName::none) entry.split = split_of_file(item.archive->file_name());
    if (entry.name.starts_with("arr_")) entry.name = lower(item.archive->file_name()) + "/" + entry.name;
  }
  if (entry.split == SplitName::none)
    entry.split = split_of_folder(utf8(path_from(item.path).parent_path().filename()));
  return entry;
}

// Sixteen one-hot labels look like an image of 4×4.
bool is_named_like_labels(const std::string& name) {
  const std::string spaced = "_" + replace_all(replace_all(name, ".", "_"), "-", "_");
  return contains(spaced, "label") || contains(spaced, "target") || contains(spaced, "_y_");
}

void look_into(Entry& entry, ByteSource& source, const std::optional<std::string>& encoding) {
  if (looks_like_archive(source.peek(512))) {  // and no further, so that its own reader names any damage
    entry.kind = Entry::Kind::archive;
    return;
  }
  entry.fingerprint = std::hash<std::string_view>()(source.peek(std::size_t{1} << 17U));
  const std::string start(source.peek(sniffed_bytes));
  if (looks_like_picture(start)) {
    entry.kind = Entry::Kind::picture;
  } else if (cifar_label_bytes(source) > 0) {
    entry.kind = Entry::Kind::cifar;
  } else if (encoding && !foreign_content(source.name(), start, *encoding) && !looks_like_array(start) &&
             looks_like_table(source, *encoding)) {
    entry.kind = Entry::Kind::table;
  } else {
    const ArrayHeader header = peek_array_header(source);
    const bool one_hot = header.numpy && header.sizes.size() == 2 && is_named_like_labels(entry.name);
    entry.kind = header.holds_labels() || one_hot ? Entry::Kind::labels : Entry::Kind::images;
    entry.count = header.sizes[0];
    if (header.may_be_measurements() && !one_hot) entry.set_problem(measurements_error(source.name()));
  }
}

// A copy that is damaged further on is no other set, and reading it says what is wrong.
bool is_copy(const Entry& one, const Entry& other) try {
  if (one.fingerprint != other.fingerprint) return false;
  const Control quiet;
  const auto first = open_item(one.item, quiet);
  const auto second = open_item(other.item, quiet);
  if (first->size() && second->size() && first->size() != second->size()) return false;
  for (;;) {
    const std::string_view block = first->read(std::size_t{1} << 18U);
    if (block != second->read(std::size_t{1} << 18U)) return false;
    if (block.empty()) return true;
  }
} catch (const InputError&) {
  return true;
}

bool named_like_text(const std::string& name) {
  return std::ranges::any_of(std::array{".txt", ".json", ".csv", ".md"},
                             [&](const char* suffix) { return contains(name, suffix); });
}

}  // namespace

std::optional<std::string> Entry::prefix(std::string_view word) const {
  const std::size_t at = word == "image" ? std::min(name.find(word), name.find("img")) : name.find(word);
  return at == std::string::npos
             ? std::nullopt
             : std::optional(replace_all(replace_all(name.substr(0, at), "_", "-"), ".", "-"));
}

Entries inspect(const Items& items, const std::optional<std::string>& encoding, const Control& control) {
  Entries entries(items.size());
  visit_items(items, control, [&](std::size_t index, const Opener& open) {
    Entry& entry = entries[index] = named_entry(items[index]);
    try {
      look_into(entry, *open(), encoding);
    } catch (const InputError& error) {
      entry.set_problem(error);
    }
  });
  for (std::size_t i = 0; i < items.size(); ++i) {
    const bool in_npz = items[i].archive && is_npz(*items[i].archive);
    if (entries[i].kind != Entry::Kind::archive || !is_npz(items[i]) || in_npz) continue;
    entries[i].kind = Entry::Kind::other;
    try {
      const Entries arrays = inspect(members_of(items[i], control), std::nullopt, control);
      entries.insert(entries.end(), arrays.begin(), arrays.end());
    } catch (const InputError& error) {
      entries[i].set_problem(error);
    }
  }
  std::erase_if(entries, [](const Entry& e) { return e.kind == Entry::Kind::other && e.problem.empty(); });
  return entries;
}

Entries distinct(const Entries& entries, const std::function<bool(const Entry&)>& wanted) {
  Entries found;
  for (const Entry& entry : entries) {
    if (wanted(entry) && std::ranges::none_of(found, [&](const Entry& seen) { return is_copy(seen, entry); }))
      found.push_back(entry);
  }
  return found;
}

std::optional<Item> labels_for(const Entry& images, const Entries& entries) {
  if (images.kind != Entry::Kind::images) return std::nullopt;
  const auto prefix = images.prefix("image");
  const auto same_split = [&](const Entry& e) {
    return e.split == images.split || (e.split <= SplitName::train && images.split <= SplitName::train);
  };
  const auto by_name = [&](const Entry& e) { return prefix && e.prefix("label") == prefix && same_split(e); };
  const auto fits = [&](const Entry& e) { return e.kind == Entry::Kind::labels && e.count == images.count; };
  Entries found = distinct(entries, [&](const Entry& e) { return by_name(e) && fits(e); });
  if (found.empty()) {
    for (const Entry& entry : entries) {
      const bool as_in_keras =
          contains(entry.name, ".npy") && is_named_like_labels(entry.name) && entry.split == images.split;
      if (!by_name(entry) && (prefix || (entry.prefix("label") != "" && !as_in_keras))) continue;
      if (entry.kind == Entry::Kind::labels && !fits(entry) && same_split(entry)) {
        refuse(
            "{label_file} has {labels:#label}, but {image_file} has {images:#image}. They do not belong "
            "together.",
            entry.item.name(), entry.count, images.item.name(), images.count);
      }
      // A list of class names, such as labels.txt, is no damaged labels file.
      if (entry.kind == Entry::Kind::other && !named_like_text(entry.name)) throw entry.error();
    }
    // Labels that are named for other images are not ours, whatever their count.
    found = distinct(
        entries, [&](const Entry& e) { return fits(e) && same_split(e) && !(prefix && e.prefix("label")); });
  }
  if (found.size() > 1 && std::ranges::count_if(found, is_named_like_labels, &Entry::name) == 1)
    return std::ranges::find_if(found, is_named_like_labels, &Entry::name)->item;
  if (found.size() > 1) {
    refuse("Both {one} and {other} could be the labels of {data}. Move one of them away.",
           found[0].item.name(), found[1].item.name(), images.item.name());
  }
  return found.empty() ? std::nullopt : std::optional(found[0].item);
}

}  // namespace breakeven
