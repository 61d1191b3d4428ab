#include "core/data/pictures/picture_set.h"

#include <map>
#include <set>

#include "core/basics/encoding.h"
#include "core/basics/stored.h"
#include "core/data/classes.h"
#include "core/data/pictures/picture.h"
#include "core/data/pixels.h"
#include "core/data/problems.h"

namespace breakeven {
namespace {

constexpr std::size_t largest_picture_file = 256'000'000;

std::optional<Picture> picture_in(const Opener& open, const PictureRequest& request) try {
  return decode_picture(open()->read(largest_picture_file), request);
} catch (const InputError& error) {
  if (problem_of(error) == Problem::unpacks_too_far) throw;
  return std::nullopt;
}

Items first_items(const PictureSet& set, const PictureSplit& split, std::size_t most) {
  Items items;
  for (const std::size_t index : std::span(split.pictures).first(std::min(most, split.pictures.size())))
    items.push_back(set.files[index].item);
  return items;
}

// The size that most of them have, or for photographs of all sizes a small square.
Images common_size(const std::string& source, const PictureSet& set, const Control& control) {
  const Items items = first_items(set, set.layout.train, 500);
  std::map<std::pair<std::int64_t, std::int64_t>, std::size_t> sizes;
  std::vector<std::int64_t> short_sides;
  visit_items(items, control, [&](std::size_t /*index*/, const Opener& open) {
    if (const auto picture = picture_in(open, {.size_only = true})) {
      ++sizes[{picture->image.height, picture->image.width}];
      short_sides.push_back(std::min(picture->image.height, picture->image.width));
    }
  });
  if (sizes.empty())
    refuse("No picture in {data} can be read; {example} is one of them.", source, items.front().name());
  const auto commonest = std::ranges::max_element(sizes, {}, [](const auto& size) { return size.second; });
  Images images{0, commonest->first.first, commonest->first.second};
  if (2 * commonest->second < short_sides.size()) {
    std::ranges::sort(short_sides);
    images.height = images.width = std::min<std::int64_t>(short_sides[short_sides.size() / 2], 64);
  }
  const auto longer = [&] { return std::max(images.height, images.width); };
  const std::int64_t count = std::ssize(set.layout.train.pictures);
  while (longer() > 256 || (longer() > 32 && 3 * images.image_bytes() * count > 2'000'000'000)) {
    for (std::int64_t* side : {&images.height, &images.width}) *side = (*side + 1) / 2;
  }
  return images;
}

// Reads the splits of a set, all at one size and with one range of values.
class SplitReader {
 public:
  SplitReader(std::string source, const PictureSet& set, const Control& control)
      : source_(std::move(source)), set_(set), control_(control), size_(common_size(source_, set, control)) {}

  Dataset read(const PictureSplit& split, std::size_t most) {
    const Items items = first_items(set_, split, most);
    Dataset data{.train = {std::ssize(items), size_.height, size_.width}};
    Tally tally = decode_all(items, data.train);
    // The range of 16-bit values is known only once all have been seen.
    if (!white_ && tally.brightest_deep > 0 && tally.brightest_deep <= deepest_white / 2) {
      white_ = tally.brightest_deep;
      tally = decode_all(items, data.train);
      data.reading.push_back(Note("Pixels run from 0 to {white}, and were scaled to 255.", *white_));
    }
    white_ = white_.value_or(deepest_white);
    label(drop_damaged(split, tally.whole, data), data);
    if (tally.scaled > 0)
      data.reading.push_back(
          Note("{pictures:#picture} had another size, and were cropped and scaled to {height}×{width}.",
               tally.scaled, size_.height, size_.width));
    if (tally.turned > 0)
      data.reading.push_back(
          Note("Turned {pictures:#picture} upright, by the orientation in EXIF.", tally.turned));
    if (tally.drawn_in_alpha > 0)
      data.reading.push_back(
          Note("In {pictures:#picture} only the transparency holds the drawing, so it was laid on black, "
               "with dark ink as white.",
               tally.drawn_in_alpha));
    return data;
  }

 private:
  struct Tally {
    std::vector<bool> whole;
    std::int64_t scaled = 0;
    std::int64_t turned = 0;
    std::int64_t drawn_in_alpha = 0;
    int brightest_deep = 0;
  };

  void make_room(Images& images, std::int64_t channels) const {
    check_data_size(foreign(source_),
                    static_cast<double>(images.count * channels * size_.height * size_.width));
    if (channels > images.channels)
      images = refitted(images, {0, size_.height, size_.width, 0, channels}, control_);
    images.pixels.resize(images.count * images.image_bytes());
  }

  Tally decode_all(const Items& items, Images& images) const {
    make_room(images, images.channels);
    const PictureRequest request{.enough = 2 * std::max(size_.height, size_.width),
                                 .white = white_.value_or(deepest_white)};
    Tally tally{std::vector<bool>(items.size())};
    std::int64_t done = 0;
    visit_items(items, control_, [&](std::size_t index, const Opener& open) {
      if (done++ % 256 == 0)
        control_.report({Note("Reading {pictures:#picture}", images.count),
                         static_cast<double>(done) / static_cast<double>(images.count)});
      const auto picture = picture_in(open, request);
      if (!picture) return;
      const Images& image = picture->image;
      if (image.channels > images.channels) make_room(images, image.channels);
      fit_picture(image, std::span(images.pixels).subspan(index * images.image_bytes()), images);
      tally.whole[index] = true;
      tally.scaled += image.height != size_.height || image.width != size_.width ? 1 : 0;
      tally.turned += picture->turned ? 1 : 0;
      tally.drawn_in_alpha += picture->drawn_in_alpha ? 1 : 0;
      tally.brightest_deep = std::max(tally.brightest_deep, picture->brightest_deep);
    });
    return tally;
  }

  // Returns the labels of those that are left.
  Names drop_damaged(const PictureSplit& split, const std::vector<bool>& whole, Dataset& data) const {
    Images& images = data.train;
    Names labels;
    Names damaged;
    std::int64_t kept = 0;
    for (std::int64_t i = 0; i < images.count; ++i) {
      if (!whole[i]) {
        if (damaged.size() < 5) damaged.push_back(valid_utf8(set_.files[split.pictures[i]].way));
        continue;
      }
      if (kept < i) std::ranges::copy(images.image(i), &images.pixels[kept * images.image_bytes()]);
      if (!split.labels.empty()) labels.push_back(split.labels[i]);
      ++kept;
    }
    if (kept == 0)
      refuse("No picture in {data} can be read; {example} is one of them.", source_,
             set_.files[split.pictures.front()].item.name());
    if (kept < images.count) data.doubts.push_back(coded("picture:damaged", images.count - kept, damaged));
    images.count = kept;
    images.pixels.resize(kept * images.image_bytes());
    return labels;
  }

  void label(const Names& labels, Dataset& data) const {
    if (labels.empty()) return;
    if (set_.layout.numbered || !set_.layout.class_order.empty()) {
      number_classes(labels, set_.layout.class_order, data);
    } else {
      name_classes(source_, labels, data);
    }
    const bool in_codes =
        std::ranges::any_of(data.class_names, [](const std::string& name) { return contains(name, "%X"); });
    if (in_codes && set_.layout.from != PictureLayout::Labels::table)
      data.doubts.push_back(coded("picture:names-not-utf8"));
  }

  std::string source_;
  const PictureSet& set_;
  const Control& control_;
  Images size_;
  std::optional<int> white_;  // of 16-bit values, as the first split has it
};

// A model cannot be asked for a class that it has never seen.
PictureSplit in_known_classes(const PictureSplit& split, const Dataset& data) {
  if (data.class_names.empty() || split.labels.empty()) return split;
  std::set<std::string> known;
  for (const std::string& name : data.class_names) known.insert(folded(name));
  PictureSplit kept;
  for (std::size_t i = 0; i < split.pictures.size() && std::ssize(kept.pictures) < most_held_out; ++i) {
    if (!known.contains(folded(split.labels[i]))) continue;
    kept.pictures.push_back(split.pictures[i]);
    kept.labels.push_back(split.labels[i]);
  }
  if (kept.pictures.empty()) refuse("its labels are missing or do not match.");
  return kept;
}

// Training does not need it, so its faults are reported and not refused.
void add_held_out_pictures(Dataset& data, SplitReader& reader, const PictureSplit& split,
                           const Control& control) try {
  if (split.labels.empty() && !data.train.labels.empty()) refuse("its pictures have no labels.");
  const PictureSplit known = in_known_classes(split, data);
  const std::size_t unknown =
      std::ssize(known.pictures) < most_held_out ? split.pictures.size() - known.pictures.size() : 0;
  Dataset test = reader.read(known, most_held_out);
  if (data.train.labels.empty()) {
    test.train.labels.clear();
    test.class_names.clear();
  }
  renumber_for(data, test);
  data.held_out = refitted(test.train, data.shape(), control);
  data.reading.push_back(
      Note("{pictures:#held-out picture} from {split}.", data.held_out.count, split.origin));
  if (unknown > 0)
    data.reading.push_back(
        Note("Left out {pictures:#test picture} of classes that no training picture has.", unknown));
  for (const Note& doubt : test.doubts) add_once(data.doubts, doubt);
} catch (const InputError& error) {
  data.reading.push_back(Note("Nothing is held out from {split}: {cause}", split.origin, error.note()));
}

Note note_on_labels(const PictureLayout& layout, std::int64_t count) {
  switch (layout.from) {
    case PictureLayout::Labels::folders:
      return Note("{pictures:#picture}, with the class of each from its folder.", count);
    case PictureLayout::Labels::file_names:
      return Note("{pictures:#picture}, with the class of each from its file's name.", count);
    case PictureLayout::Labels::table:
      return Note("{pictures:#picture}, with the class of each from {table}.", count, layout.train.origin);
    case PictureLayout::Labels::none: break;
  }
  return Note("{pictures:#picture} without labels: no folders, file names or table give their classes.",
              count);
}

}  // namespace

Dataset read_pictures(const std::string& source, const PictureSet& set, const Control& control) {
  const PictureLayout& layout = set.layout;
  SplitReader reader(source, set, control);
  Dataset data = reader.read(layout.train, layout.train.pictures.size());
  data.reading.insert(data.reading.begin(), layout.reading.begin(), layout.reading.end());
  data.reading.insert(data.reading.begin(), note_on_labels(layout, data.train.count));
  data.doubts.insert(data.doubts.end(), layout.doubts.begin(), layout.doubts.end());
  if (!layout.held_out.pictures.empty()) add_held_out_pictures(data, reader, layout.held_out, control);
  return data;
}

}  // namespace breakeven
