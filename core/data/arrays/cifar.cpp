#include "core/data/arrays/cifar.h"

#include "core/data/bytes/content.h"

namespace breakeven {
namespace {

constexpr std::size_t cifar_pixels = 3072;

bool labels_fit(std::string_view records, std::size_t label_bytes) {
  for (std::size_t at = 0; at + label_bytes <= records.size(); at += label_bytes + cifar_pixels) {
    const auto first = static_cast<unsigned char>(records[at]);
    const auto last = static_cast<unsigned char>(records[at + label_bytes - 1]);
    if (label_bytes == 1 ? first >= 10 : first >= 20 || last >= 100) return false;
  }
  return true;
}

Images read_records(ByteSource& source) {
  const std::size_t label_bytes = cifar_label_bytes(source);
  if (label_bytes == 0) refuse("{file} changed while it was read.", source.name());
  Images images{.height = 32, .width = 32, .channels = 3};
  check_data_size(foreign(source.name()), static_cast<double>(source.size().value_or(0)));
  images.pixels.reserve(source.size().value_or(0));
  for (std::string_view record; !(record = source.read(label_bytes + cifar_pixels)).empty(); ++images.count) {
    if (record.size() < label_bytes + cifar_pixels)
      refuse("{file} is cut off in CIFAR record {record:count}. Download or copy it again.", source.name(),
             images.count + 1);
    if (!labels_fit(record, label_bytes))
      refuse("{file}, record {record:count}: the label is not one of CIFAR's. The file is probably damaged.",
             source.name(), images.count + 1);
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(record.data());
    images.labels.push_back(bytes[label_bytes - 1]);
    images.pixels.insert(images.pixels.end(), bytes + label_bytes, bytes + record.size());
    if (images.count % 65'536 == 0)
      check_data_size(foreign(source.name()), static_cast<double>(images.pixels.size()));
  }
  return images;
}

}  // namespace

// A file that is cut off has only its name to go by.
int cifar_label_bytes(ByteSource& source) {
  const std::string_view start = source.peek(std::size_t{1} << 17U);
  const bool named = contains(lower(Item{source.name()}.file_name()), ".bin");
  if (start.empty() || (looks_like_idx(start) && !contains(lower(source.name()), "_batch"))) return 0;
  for (const bool whole : {true, false}) {
    for (const int bytes : {1, 2}) {
      const bool sized = source.size().value_or(1) % static_cast<std::int64_t>(bytes + cifar_pixels) == 0;
      if ((whole ? sized : named && start.size() > cifar_pixels) && labels_fit(start, bytes)) return bytes;
    }
  }
  return 0;
}

Dataset read_cifar(const Items& files, const Control& control) {
  std::vector<Images> parts(files.size());
  double done = 0;
  std::size_t bytes = 0;
  visit_items(files, control, [&](std::size_t index, const Opener& open) {
    control.report(
        {Note("Reading {file}", files[index].file_name()), done++ / static_cast<double>(files.size())});
    parts[index] = read_records(*open());
    check_data_size(foreign(files[index].name()), static_cast<double>(bytes += parts[index].pixels.size()));
  });
  Dataset data{.train = std::move(parts.front())};
  data.train.pixels.reserve(bytes);
  for (Images& next : std::span(parts).subspan(1)) {
    const Images part = std::move(next);
    data.train.count += part.count;
    data.train.pixels.insert(data.train.pixels.end(), part.pixels.begin(), part.pixels.end());
    data.train.labels.insert(data.train.labels.end(), part.labels.begin(), part.labels.end());
  }
  return data;
}

}  // namespace breakeven
