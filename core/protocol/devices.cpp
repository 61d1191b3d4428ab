#include "core/protocol/devices.h"

#include <tuple>

namespace breakeven {

DeviceId parse_device(std::string_view text) {
  DeviceId id;
  if (const std::size_t at = text.find('@'); at != std::string_view::npos) {
    id.site.host = checked_host(text.substr(at + 1));
    text = text.substr(0, at);
  }
  const std::size_t colon = text.find(':');
  id.type = parse_name<DeviceType>(text.substr(0, colon), Note("A device"));
  if (colon == std::string_view::npos) return id;
  const auto index = parse_integer(text.substr(colon + 1));
  if (!kind_of(id.type).numbered && index != 0)
    refuse("{type} has no number. Write just '{type}'.", name_of(id.type));
  if (!index || *index < 0 || *index > 127) {
    refuse("{text:quoted} needs a device number from 0 to 127, as in {type}:0.", text, name_of(id.type));
  }
  id.index = static_cast<int>(*index);
  return id;
}

std::string to_string(const DeviceId& id) {
  const std::string device =
      kind_of(id.type).numbered ? fmt::format("{}:{}", name_of(id.type), id.index) : name_of(id.type);
  return id.site.is_far() ? device + "@" + id.site.host : device;
}

const DeviceInfo* DeviceList::find(const DeviceId& id) const {
  const auto found = std::ranges::find(devices, id, &DeviceInfo::id);
  return found == devices.end() ? nullptr : &*found;
}

DeviceId DeviceList::card_of(DeviceId id) const {
  for (std::size_t hops = 0; hops < devices.size() && find(id) != nullptr; ++hops)
    id = find(id)->same_as.value_or(id);
  return id;
}

const DeviceInfo* DeviceList::best_gpu(const Site& site) const {
  const auto rank = [&](const DeviceInfo& device) {
    return std::tuple(device.id.site == site, device.gpu, is_native(device),
                      device.id.type == DeviceType::opencl, !device.is_twin(), !device.shares_memory,
                      device.memory_bytes.value_or(0));
  };
  const auto best = std::ranges::max_element(devices, {}, rank);
  return best != devices.end() && best->gpu && best->id.site == site ? &*best : nullptr;
}

std::vector<DeviceId> DeviceList::all_gpus() const {
  std::vector<DeviceId> ids;
  const DeviceInfo* best = best_gpu();
  for (const DeviceInfo& device : devices) {
    if (best != nullptr && device.gpu && device.id.type == best->id.type && !device.id.site.is_far() &&
        !device.is_twin())
      ids.push_back(device.id);
  }
  return ids;
}

}  // namespace breakeven
