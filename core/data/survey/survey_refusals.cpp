#include "core/data/survey/survey_refusals.h"

#include <map>

#include "core/basics/encoding.h"
#include "core/data/bytes/content.h"
#include "core/data/pictures/picture_labels.h"
#include "core/data/tables/measurements.h"

namespace breakeven {
namespace {

// The commonest ending, with the number of files that have it.
std::pair<std::string, std::int64_t> commonest_ending(const Items& items) {
  std::map<std::string, std::int64_t> counts;
  for (const Item& item : items) ++counts[valid_utf8(item.ending())];
  return *std::ranges::max_element(counts, {}, [](const auto& count) { return count.second; });
}

}  // namespace

void refuse_damaged_training_file(const Entries& entries) {
  for (const Entry& entry : entries) {
    if (entry.kind != Entry::Kind::other || entry.split != SplitName::train || may_hold_labels(entry.item))
      continue;
    if (entry.prefix("image") || contains(entry.name, ".np") || contains(entry.name, "_batch"))
      throw entry.error();
  }
}

Notes unread_data(const Entries& entries) {
  Notes problems;
  for (const Entry& entry : entries) {
    const std::string ending = entry.item.ending();
    const bool table =
        is_among(ending, {".csv", ".tsv", ".data", ".arff"}) && entry.problem_kind == Problem::measurements;
    const bool other = is_among(ending, {".npy", ".npz", ".pkl", ".mat", ".parquet", ".h5", ".hdf5"});
    if (table || (other && !entry.problem.empty())) problems.push_back(entry.problem);
  }
  return problems;
}

void refuse_other_pictures(const std::string& place, const Items& pictures) {
  const auto [ending, count] = commonest_ending(pictures);
  refuse(
      "{data} holds {pictures:#picture} in the format {format}, which is not read. Convert them to PNG or "
      "JPEG.",
      place, count, ending);
}

void refuse_empty(const std::string& place, const Entries& entries) {
  Items files;
  for (const Entry& entry : entries) {
    if (entry.kind == Entry::Kind::images || entry.kind == Entry::Kind::table ||
        entry.kind == Entry::Kind::cifar)
      refuse("{data} has no training split. To use its test split, open {test_split}.", place,
             entry.item.name());
    if (entry.name == "[content_types].xml") refuse(excel_workbook(place));
    if (entry.problem_kind == Problem::lists_pictures) refuse(entry.problem);
    if (!entry.item.ending().empty()) files.push_back(entry.item);
  }
  if (const Notes problems = unread_data(entries); !problems.empty()) refuse(problems.front());
  const Note none(
      "{file} holds no data set: no PNG, JPEG, BMP or Netpbm pictures, no IDX, NumPy or CIFAR images, and no "
      "table of pixels.",
      place);
  if (files.empty()) throw DataError(Problem::no_data_set, none);
  const auto [ending, count] = commonest_ending(files);
  throw DataError(
      Problem::no_data_set,
      sentences(
          {none, Note("It has {files:#file} with the ending {ending}. Save the images in one of those forms.",
                      count, ending)}));
}

}  // namespace breakeven
