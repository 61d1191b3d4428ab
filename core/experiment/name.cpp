#include "core/experiment/name.h"
#include "core/basics/stored.h"

namespace breakeven {

namespace {

Note detail_of(const ContenderSetting& setting, const Contender& contender) {
  const std::string value = setting.get(contender);
  const bool is_number = setting.kind == SettingKind::integer;
  const std::string word = is_number || setting.kind == SettingKind::flag ? setting.key : value;
  const std::string code = "detail:" + word;
  if (!stored_row(code) || value == "off") return foreign(setting.key + "=" + value);
  return is_number ? Note::with_code(code, parse_integer(value).value_or(0)) : Note::with_code(code);
}

Name name_of_contender(const Contender& contender, const DeviceList& list, bool show_threads,
                       bool show_index) {
  const DeviceInfo* device = list.find(contender.devices.front());
  const std::size_t count = contender.devices.size();
  const std::string index =
      show_index && count == 1 ? fmt::format(" {}", contender.devices.front().index) : "";
  NameKind kind = NameKind::other;
  Note stem;
  Notes details;
  if (contender.type() == DeviceType::cpu) {
    if (count == 1) kind = NameKind::cpu;
    stem = count > 1 ? coded("name:cpus", count) : coded("name:cpu");
    const bool has_default_threads = count == 1 && !contender.threads && contender.recipe == Recipe::textbook;
    if (show_threads && has_default_threads && device != nullptr && device->threads)
      details.push_back(coded("detail:threads", *device->threads));
  } else if (device == nullptr && contender.type() == DeviceType::gpu) {
    kind = NameKind::gpu;
    stem = coded("name:gpu", "");
  } else if (device == nullptr) {
    stem = foreign(to_string(contender.devices.front().at_home()));
  } else if (device->gpu) {
    if (count == 1) kind = NameKind::gpu;
    stem = count > 1 ? coded("name:gpus", count) : coded("name:gpu", index);
    details.push_back(foreign(device->route));
  } else {
    stem = coded("name:on-cpu", device->route, index);
    if (count > 1) details.push_back(coded("detail:devices", count));
  }
  if (contender.is_far()) {
    kind = NameKind::other;
    stem = on_hosts(stem, contender);
  }
  for (const auto& setting : contender_settings()) {
    if (states(contender, setting) && setting.concern != Concern::site)
      details.push_back(detail_of(setting, contender));
  }
  if (!contender.moves.empty()) details.push_back(coded("script:patched"));
  return {kind, stem, details};
}

}  // namespace

Note computer_name(const Site& site) {
  return site.is_far() ? foreign(site.name()) : coded("memory:computer");
}

Note on_hosts(const Note& device, const Contender& contender) {
  Notes hosts;
  for (const Site& site : contender.sites()) hosts.push_back(computer_name(site));
  return coded("name:on-hosts", device, hosts);
}

Name::Name(NameKind its_kind, const Note& its_stem, const Notes& its_details)
    : Note(its_details.empty() ? its_stem : coded("name:detailed", its_stem, its_details)),
      kind(its_kind),
      stem(its_stem),
      details(its_details) {}

ContenderNames contender_names(const std::vector<Contender>& contenders, const DeviceList& list) {
  const bool show_threads = std::ranges::any_of(
      contenders, [](const Contender& c) { return c.type() == DeviceType::cpu && c.threads; });
  const bool show_index =
      std::ranges::any_of(contenders, [](const Contender& c) { return c.devices[0].index > 0; });
  ContenderNames plain;
  ContenderNames names;
  for (const Contender& contender : contenders) {
    const Name name = name_of_contender(contender, list, show_threads, show_index);
    plain.push_back(name);
    const auto occurrence = std::ranges::count(plain, name);
    names.push_back(occurrence == 1 ? name : Name(coded("name:numbered", name, occurrence)));
  }
  return names;
}

Notes short_names(const ContenderNames& names) {
  Notes shortest;
  for (const Name& name : names) {
    const auto alike = std::ranges::count(names, name.stem, &Name::stem);
    if (alike == 1) {
      shortest.push_back(name.stem);
    } else if (alike == std::ssize(names) && !name.details.empty()) {
      shortest.push_back(listed(name.details));
    } else {
      shortest.push_back(name);
    }
  }
  return shortest;
}

bool is_cpu_against_gpu(const ContenderNames& names) {
  return names.size() == 2 && std::ranges::count(names, NameKind::cpu, &Name::kind) == 1 &&
         std::ranges::count(names, NameKind::gpu, &Name::kind) == 1;
}

Note everyday_name(const ContenderNames& names, std::size_t index) {
  if (!is_cpu_against_gpu(names)) return names.at(index);
  return names.at(index).kind == NameKind::gpu ? Note("The GPU") : Note("The CPU");
}

}  // namespace breakeven
