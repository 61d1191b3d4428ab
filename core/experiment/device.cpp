#include "core/experiment/device.h"

#include <set>
#include "core/experiment/engine_choice.h"

namespace breakeven {
// Drivers agree on a card's name and list equal cards in the same order, so the nth is the nth.
void link_routes(DeviceList& list) {
  std::set<std::pair<DeviceType, std::string>> linked;
  for (DeviceInfo& device : list.devices) {
    if (is_native(device) || !device.gpu || device.same_as) continue;
    for (const DeviceInfo& other : list.devices) {
      const bool better =
          is_native(other) || (device.id.type == DeviceType::dml && other.id.type == DeviceType::opencl);
      if (better && other.gpu && !other.same_as && lower(other.name) == lower(device.name) &&
          linked.emplace(device.id.type, to_string(other.id)).second) {
        device.same_as = other.id;
        break;
      }
    }
  }
}

Contender resolve_devices(Contender contender, DeviceList list) {
  const EngineKind engine = engine_of(contender);
  const Abilities abilities = abilities_of(engine, list);
  if (!abilities.trains_on(contender.type())) {
    refuse("PyTorch has no {route} device. Use engine=libtorch for {device}.", contender.kind().route,
           to_string(contender.devices.front()));
  }
  std::erase_if(list.devices, [&](const DeviceInfo& device) {
    return engine == EngineKind::python ? !abilities.trains_on(device.id.type) : device.python_only;
  });
  for (DeviceId& id : contender.devices) {
    if (const DeviceInfo* best = list.best_gpu(id.site); id.type == DeviceType::gpu && best != nullptr)
      id = best->id;
    if (list.find(id) != nullptr) continue;
    Names present;
    for (const DeviceInfo& device : list.devices) {
      if (device.id.site == id.site) present.push_back(to_string(device.id));
    }
    if (const DeviceInfo* cpu = list.find(id.cpu()); id.site.is_far()) {
      if (cpu == nullptr)
        refuse("{device} is on another computer, which cannot be used here.", to_string(id));
      list.notes = {Note("Those are the devices of the PyTorch in {python}.", cpu->facts.at("Python"))};
    }
    refuse("The device {device} is not available; choose {present:or}. {reasons}", to_string(id), present,
           list.notes);
  }
  check_parallel(contender);  // `gpu` may have become a kind that cannot do what the keys ask
  for (const DeviceId& id : contender.devices) {
    const auto card = [&](const DeviceId& each) { return list.card_of(each); };
    if (const DeviceId first = *std::ranges::find(contender.devices, card(id), card); first != id)
      refuse("{device} and {other} are one card, listed by two drivers. Join different cards.",
             to_string(first), to_string(id));
  }
  return contender;
}

std::vector<Contender> default_contenders(const DeviceList& list) {
  if (const DeviceInfo* gpu = list.best_gpu()) return {Contender{}, contender_on({gpu->id})};
  Contender all;
  // LibTorch takes one thread for each core, which on one core with two threads would race one against one.
  if (const DeviceInfo* cpu = list.find({});
      cpu != nullptr && cpu->threads == 1 && cpu->facts.contains("threads")) {
    if (const auto threads = parse_integer(cpu->facts.at("threads")); threads > 1) all.threads = threads;
  }
  return {all, Contender{{.threads = 1}}};
}

std::vector<Contender> portable(std::vector<Contender> contenders, const DeviceList& list) {
  if (contenders == default_contenders(list)) return {};
  for (Contender& contender : contenders) {
    if (const DeviceInfo* best = list.best_gpu();
        best != nullptr && contender.devices == std::vector{best->id})
      contender.devices = {DeviceId{DeviceType::gpu}};
  }
  return contenders;
}

std::vector<Contender> fitted(const std::vector<Contender>& contenders, const DeviceList& list) {
  std::vector<Contender> here = contenders;
  for (Contender& contender : here) {
    // PyTorch may have a card that this build has not.
    const bool unlisted = contender.engine == EngineKind::python && list.best_gpu() != nullptr &&
                          contender.type() == DeviceType::cuda;
    if (unlisted || contender.is_far() ||
        std::ranges::all_of(contender.devices, [&](const DeviceId& id) { return list.find(id) != nullptr; }))
      continue;
    if (list.best_gpu() == nullptr) return {};
    contender.devices = {list.best_gpu()->id};
  }
  for (std::size_t i = 0; i < here.size(); ++i) {
    if (std::ranges::count(here, here[i]) != std::ranges::count(contenders, contenders[i])) return {};
  }
  return here;
}

}  // namespace breakeven
