#include "ui/widgets/device_choices.h"

#include "core/experiment/name.h"
#include "ui/theme/qt_text.h"
#include "ui/widgets/contender_editor.h"

namespace breakeven::ui {
namespace {

DeviceChoice with_ddp(const std::vector<DeviceId>& ids, const DeviceList& list) {
  Contender contender = contender_on(ids);
  contender.parallel = Parallel::ddp;
  return {qt(contender_names({contender}, list).front()), contender};
}

QString title_together(const std::vector<DeviceId>& ids, const DeviceList& list) {
  const DeviceInfo& device = *list.find(ids.front());
  if (device.id.site.is_far()) return qt(contender_names({contender_on(ids)}, list).front());
  return device.gpu ? ContenderEditor::tr("All GPUs together (%1)").arg(qt(device.route))
                    : ContenderEditor::tr("All %1 devices on the CPU together").arg(qt(device.route));
}

// A SPEC has one python, folder and launch for all its hosts.
std::vector<std::vector<DeviceId>> groups_across_hosts(const DeviceList& list) {
  std::map<Site, std::vector<DeviceId>> alike;
  for (const DeviceInfo& device : list.devices) {
    Site keys = device.id.site;
    keys.host.clear();
    if (device.id.site.is_far() && device.id.type == DeviceType::cuda) alike[keys].push_back(device.id);
  }
  std::vector<std::vector<DeviceId>> groups;
  for (const auto& [keys, ids] : alike) {
    if (contender_on(ids).sites().size() > 1) groups.push_back(ids);
  }
  return groups;
}

}  // namespace

QList<DeviceChoice> device_choices(const DeviceList& list) {
  QList<DeviceChoice> choices;
  std::map<std::tuple<Site, DeviceType, bool>, std::vector<DeviceId>> kinds;
  for (const DeviceInfo& device : list.devices) {
    const Contender alone = contender_on({device.id});
    const QString kind = device.same_as ? ContenderEditor::tr("The same GPU by %1").arg(qt(device.route))
                                        : qt(contender_names({alone}, list).front());
    choices << DeviceChoice{kind + " · " + qt(device.name), alone};
    if (!device.is_twin()) kinds[{device.id.site, device.id.type, device.gpu}].push_back(device.id);
  }
  for (const auto& [kind, ids] : kinds) {
    if (ids.front().type == DeviceType::cpu) choices << with_ddp({ids.front(), ids.front()}, list);
    if (ids.size() < 2) continue;
    choices << DeviceChoice{title_together(ids, list), contender_on(ids)};
    if (kind_of(ids.front().type).distributes) choices << with_ddp(ids, list);
  }
  for (const std::vector<DeviceId>& ids : groups_across_hosts(list)) choices << with_ddp(ids, list);
  return choices;
}

}  // namespace breakeven::ui
